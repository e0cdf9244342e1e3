//! Places a strip by its columns and rows: along a line if it is open, and otherwise round a loop.

use super::points::{fold, on_ring};
use super::svg::Point;

/// A column, from 0, and a row.
pub type Place = (usize, usize);

/// A ring with more columns would be mostly its hole.
const MAX_RING: usize = 32;

/// How a strip's columns are joined.
#[derive(Clone, Copy)]
pub struct Build {
    pub rows: usize,
    pub is_closed: bool,
    /// The most columns that an edge goes on.
    pub reach: usize,
}

impl Build {
    /// What the edges show of it.
    pub fn of(places: &[Place], edges: &[(usize, usize)]) -> Self {
        let columns = count(places, |place| place.0);
        let spans = || edges.iter().map(|&(a, b)| places[a].0.abs_diff(places[b].0));
        Self {
            rows: count(places, |place| place.1),
            is_closed: spans().any(|span| 2 * span > columns),
            reach: spans().map(|span| span.min(columns - span)).max().unwrap_or(0),
        }
    }

    /// Whether less than a column is missing, and the longest edges are all along the strip.
    pub fn is_even(self, places: &[Place], edges: &[(usize, usize)]) -> bool {
        let columns = count(places, |place| place.0);
        let spans = edges.iter().map(|&(a, b)| places[a].0.abs_diff(places[b].0));
        let longest = spans.filter(|&span| span.min(columns - span) == self.reach).count();
        places.len() + self.rows > columns * self.rows && longest + self.reach >= columns
    }
}

fn count(places: &[Place], part: fn(&Place) -> usize) -> usize {
    places.iter().map(|place| part(place) + 1).max().unwrap_or(0)
}

/// The points, and the edges in the direction in which they should bend. If `is_narrow`, a long
/// loop runs along and back.
pub fn place(
    places: &[Place],
    edges: impl Iterator<Item = (usize, usize)>,
    Build { rows, is_closed, reach }: Build,
    is_narrow: bool,
) -> (Vec<Point>, Vec<(usize, usize)>) {
    let columns = count(places, |place| place.0);
    let point = |&(column, row): &Place| match is_closed {
        true if is_narrow && columns > MAX_RING => along_and_back((column, row), (columns, rows)),
        true if columns >= 3 => on_ring((column, row), (columns, rows)),
        // A single row zigzags, or its longer edges would all run through vertices.
        _ if rows == 1 && reach > 1 => (0.6 * column as f64, (column % 2) as f64),
        _ => (column as f64, row as f64),
    };
    let placed = Vec::from_iter(places.iter().map(point));
    let low = fold(&placed, f64::min);
    // An edge bends to its right, so one that runs clockwise bends into the circle.
    let clockwise = |(a, b): (usize, usize)| {
        let ahead = (columns + places[b].0 - places[a].0) % columns;
        if is_closed && 2 * ahead > columns { (b, a) } else { (a, b) }
    };
    (placed.iter().map(|(x, y)| (x - low.0, y - low.1)).collect(), edges.map(clockwise).collect())
}

/// The rows are rectangles within one another, with a column across each corner.
fn along_and_back((column, row): Place, (columns, rows): (usize, usize)) -> Point {
    let (out, outwards) = (columns.div_ceil(2), (rows - 1 - row) as f64);
    let (steps, last, side) = if column < out {
        (column, out - 1, -1.0)
    } else {
        (columns - 1 - column, columns - 1 - out, 1.0)
    };
    let x = match steps {
        0 => -outwards,
        _ if steps == last => (out - 1) as f64 + outwards,
        _ => (steps * (out - 1)) as f64 / last as f64,
    };
    // The two innermost rows have their labels between them.
    (x, side * (1.5 + outwards))
}
