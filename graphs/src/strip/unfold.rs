//! From a strip's data to its graph with so many columns.

use std::collections::{HashSet, VecDeque};
use std::iter::repeat;
use std::ops::Range;

use itertools::iproduct;
use mbd_certificate::theorem::{Point, Strip};

use crate::{Graph, Mark};

/// Where a vertex lies in a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Counted from 0. A fixed vertex lies beyond the end that it hangs from, as far out as it is
    /// from the columns.
    pub column: usize,
    /// It has the same meaning for every n. Only a fixed vertex may lie below the strip's rows.
    pub row: usize,
}

/// One graph of a strip that is given as data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unfolded {
    /// Its fixed vertices come first, and then the columns one after another.
    pub graph: Graph,
    /// The place of each vertex.
    pub places: Vec<Place>,
    /// The places' columns that are the strip's own.
    pub columns: Range<usize>,
    /// Those of them before which there is a seam that is clear of the ends and of every point.
    pub seams: Range<usize>,
}

impl Unfolded {
    /// The graph with so many columns, of any order.
    ///
    /// # Panics
    /// If the data name a row or a fixed vertex that they lack. The checker refuses such data.
    pub fn new(strip: &Strip, columns: usize) -> Self {
        let beside = beside_ends(strip);
        let start = beside.iter().filter(|spot| !spot.0).map(|spot| spot.1).max().unwrap_or(0);
        let fixed = beside.iter().map(|&(is_right, out, row)| Place {
            column: if is_right { start + columns + out - 1 } else { start - out },
            row,
        });
        let cells = iproduct!(start..start + columns, 0..strip.rows.len());
        let places = fixed.chain(cells.map(|(column, row)| Place { column, row })).collect();
        let [before, after] = margins(strip);
        let seams = start + before..start + (columns + 1).saturating_sub(after);
        Self { graph: graph(strip, columns), places, columns: start..start + columns, seams }
    }
}

/// The fewest columns that a clear seam has on its left, and on its right.
fn margins(strip: &Strip) -> [usize; 2] {
    let reach = strip.reach();
    let joined = strip.edges.iter().flat_map(|(a, b)| [a, b]).chain(&strip.dominated);
    let claimed = strip.dominator.iter().chain(&strip.staller);
    let mut margins = [(2 * reach).max(1); 2];
    for (point, gap) in joined.zip(repeat(reach)).chain(claimed.zip(repeat(2 * reach))) {
        if let Point::Left(x, _) | Point::Right(x, _) = *point {
            let margin = &mut margins[usize::from(matches!(point, Point::Right(..)))];
            *margin = (*margin).max(usize::from(x) + 1 + gap);
        }
    }
    margins
}

pub(super) fn graph(strip: &Strip, columns: usize) -> Graph {
    let fixed = strip.fixed.iter().map(|label| label.at(columns));
    let labels = fixed.chain(iproduct!(0..columns, &strip.rows).map(|(x, row)| row.plus(x)));
    let links = strip.links.iter().flat_map(|&(y, next, d)| {
        let d = usize::from(d);
        (d..columns).map(move |x| (cell(strip, x - d, y), cell(strip, x, next)))
    });
    let end = |point| vertices(strip, columns, point).next();
    let edges = strip.edges.iter().filter_map(|&(a, b)| end(a).zip(end(b)));
    let mut graph = Graph::new(labels, links.chain(edges).filter(|(a, b)| a != b));
    for mark in Mark::ALL {
        let marked = points(strip, mark).iter().flat_map(|&point| vertices(strip, columns, point));
        marked.for_each(|vertex| graph.set(mark, vertex));
    }
    graph
}

pub(super) fn points(strip: &Strip, mark: Mark) -> &Vec<Point> {
    [&strip.dominator, &strip.staller, &strip.dominated][mark as usize]
}

fn cell(strip: &Strip, column: usize, row: u8) -> usize {
    strip.fixed.len() + column * strip.rows.len() + usize::from(row)
}

/// The vertices at a point: none if its column is missing, and several only for a row.
pub(super) fn vertices(strip: &Strip, columns: usize, point: Point) -> impl Iterator<Item = usize> {
    let only = |x: Option<usize>| x.filter(|&x| x < columns).map_or(0..0, |x| x..x + 1);
    let (fixed, range, row) = match point {
        Point::Fixed(vertex) => (Some(vertex.into()), 0..0, 0),
        Point::Left(x, row) => (None, only(Some(x.into())), row),
        Point::Right(x, row) => (None, only(columns.checked_sub(usize::from(x) + 1)), row),
        Point::Row(row) => (None, 0..columns, row),
    };
    fixed.into_iter().chain(range.map(move |x| cell(strip, x, row)))
}

/// Whether a vertex is beyond the right end or the left, by how many columns, and its row.
type Spot = (bool, usize, usize);

/// Lays the fixed vertices out breadth first, each in its parent's row or in the first free one.
fn beside_ends(strip: &Strip) -> Vec<Spot> {
    let mut around = vec![Vec::new(); strip.fixed.len()];
    let mut queue = VecDeque::new();
    for (from, to) in strip.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        let Point::Fixed(to) = to else { continue };
        match from {
            Point::Fixed(from) => around[usize::from(from)].push(usize::from(to)),
            Point::Right(_, row) => queue.push_back((to.into(), (true, 1, row.into()))),
            Point::Left(_, row) | Point::Row(row) => {
                queue.push_back((to.into(), (false, 1, row.into())));
            }
        }
    }
    let (mut spots, mut taken) = (vec![None; strip.fixed.len()], HashSet::<Spot>::new());
    let apart =
        |spots: &[Option<Spot>]| Some((spots.iter().position(Option::is_none)?, (false, 1, 0)));
    while let Some((vertex, (is_right, out, row))) = queue.pop_front().or_else(|| apart(&spots)) {
        if spots[vertex].is_none() {
            let rows = [row].into_iter().chain(0..strip.fixed.len());
            spots[vertex] = rows.map(|row| (is_right, out, row)).find(|&spot| taken.insert(spot));
            let row = spots[vertex].map_or(row, |spot| spot.2);
            queue.extend(around[vertex].iter().map(|&next| (next, (is_right, out + 1, row))));
        }
    }
    spots.into_iter().flatten().collect()
}
