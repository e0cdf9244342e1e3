//! A strip as data: its graph at each n, and why an open case is that graph for every n.

use std::collections::BTreeSet;

use mbd_certificate::theorem::{Point, Strip};
use mbd_core::Game;

use super::cases::{Lie, Start};
use super::family::Place;
use crate::names::{Graph, Room, Vertex};
use crate::rejection::{Rejection, Result, need, reject};
use crate::sets::{Set, containing_none};

/// Columns and rows, shifted so that the first column is 0.
type Cells = BTreeSet<(usize, usize)>;

fn marks(strip: &Strip) -> [&[Point]; 3] {
    [&strip.dominator, &strip.staller, &strip.dominated]
}

fn ends_of_edges(strip: &Strip) -> impl Iterator<Item = &Point> {
    strip.edges.iter().flat_map(|(a, b)| [a, b])
}

/// Requires that every row and fixed vertex that is named exist.
pub fn well_formed(strip: &Strip) -> Result {
    need!(!strip.rows.is_empty(), "the strip has no row");
    let is_row = |y: u8| usize::from(y) < strip.rows.len();
    need!(strip.links.iter().all(|link| is_row(link.0) && is_row(link.1)), "a link has no row");
    need!(!ends_of_edges(strip).any(|end| matches!(end, Point::Row(_))), "an edge ends in a row");
    let exists = |point: &Point| match *point {
        Point::Left(_, y) | Point::Right(_, y) | Point::Row(y) => is_row(y),
        Point::Fixed(v) => usize::from(v) < strip.fixed.len(),
    };
    let mut points = ends_of_edges(strip).chain(marks(strip).into_iter().flatten());
    need!(points.all(exists), "a point is in no row, or is no fixed vertex");
    Ok(())
}

pub fn order(strip: &Strip, columns: usize) -> usize {
    strip.fixed.len() + columns * strip.rows.len()
}

/// The vertices that are Dominator's, Staller's and dominated.
type Marked = [BTreeSet<usize>; 3];

/// The graph with so many columns, its places and its marks. The fixed vertices come first.
pub fn unfolded(
    strip: &Strip,
    room: Room,
    columns: usize,
) -> Result<(Graph, Vec<Place>, Marked), &'static str> {
    room.admit(order(strip, columns))?;
    let (rows, fixed) = (strip.rows.len(), strip.fixed.len());
    let at = |x: usize, y: u8| fixed + x * rows + usize::from(y);
    let vertices = |point: Point| -> Vec<usize> {
        match point {
            Point::Fixed(v) => vec![v.into()],
            Point::Left(x, y) => (0..columns).nth(x.into()).map(|x| at(x, y)).into_iter().collect(),
            Point::Right(x, y) => {
                (0..columns).nth_back(x.into()).map(|x| at(x, y)).into_iter().collect()
            }
            Point::Row(y) => (0..columns).map(|x| at(x, y)).collect(),
        }
    };
    let links = strip.links.iter().flat_map(|&(y, z, distance)| {
        (usize::from(distance)..columns).enumerate().map(move |(x, to)| (at(x, y), at(to, z)))
    });
    let edges = strip.edges.iter().flat_map(|&(a, b)| vertices(a).into_iter().zip(vertices(b)));

    let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| Place { column, row }));
    let labels = strip.fixed.iter().map(|label| label.at(columns));
    let labels = labels.chain(cells.clone().map(|cell| strip.rows[cell.row].plus(cell.column)));
    let graph = Graph::with_edges(labels.map(Vertex::free).collect(), links.chain(edges));
    let places = (rows..rows + fixed).map(|row| Place { column: 0, row }).chain(cells).collect();
    Ok((graph, places, marks(strip).map(|kind| kind.iter().flat_map(|&p| vertices(p)).collect())))
}

/// Requires that every instance of an open case be the strip's game. The case has so many columns.
pub fn open_case(strip: &Strip, game: Game, columns: usize, start: &Start, lie: &Lie) -> Result {
    let (position, reach) = (&start.position, strip.reach());
    let (motif, track) = (&position.motif, &position.tracks[0]);
    let rows = strip.rows.len();
    let is_whole = motif.rows == rows && lie.rows.iter().all(|&row| row < rows);
    need!(is_whole, "the track is not whole columns of the strip");

    let (first, margin) = (lie.seam - motif.span, motif.span.max(2 * reach));
    let seams = margin..(position.length(0) + 1).saturating_sub(margin);
    let clear = Vec::from_iter(seams.filter(|seam| is_clear(strip, columns, first + seam)));
    need!(!clear.is_empty(), "the track has no clear seam");
    if position.fixed.contains(&Set::EMPTY) {
        return Ok(());
    }

    let generic = Vec::from_iter((0..=u8::MAX).take(rows).filter_map(|y| generic(strip, game, y)));
    let place = |cell: u8| (usize::from(cell) / rows, lie.rows[usize::from(cell) % rows]);
    let stated = Vec::from_iter(motif.sets().map(|set| Cells::from_iter(set.iter().map(place))));
    need!(stated.iter().all(|set| generic.contains(set)), "a set of the motif is not generic");
    let holds = |set: &Cells, part: &Cells| {
        (0..=2 * reach).any(|shift| part.iter().all(|&(x, y)| set.contains(&(x + shift, y))))
    };
    let is_stated = |set| stated.iter().any(|part| holds(set, part));
    need!(generic.iter().all(is_stated), "a generic set contains none of the motif");

    let all = Vec::from_iter(start.sets.iter().map(|&(_, set)| set));
    if let Some(set) = containing_none(&position.base(), &all) {
        reject!("the instance's set {set} contains none of the graph");
    }
    let unexplained = |&seam: &usize| {
        let inner = motif.columns(track, seam - reach..seam + reach);
        let outer = start.sets.iter().filter(|(v, _)| !inner.contains(v)).map(|&(_, set)| set);
        let mut lasting = position.fixed.clone();
        motif.carried(track, |on| on.end <= seam || on.start >= seam, &mut lasting);
        containing_none(&Vec::from_iter(outer), &lasting)
    };
    let at_each: Option<Vec<Set>> = clear.iter().map(unexplained).collect();
    at_each.map_or(Ok(()), |sets| {
        let why = "contains none of the instance once the track is stretched";
        Err(Rejection::new(format_args!("the graph's set {} {why}", sets[0])))
    })
}

/// Whether the points keep their distance from the seam that has so many columns before it.
fn is_clear(strip: &Strip, columns: usize, seam: usize) -> bool {
    let keeps = |distance: usize| {
        move |point: &Point| match *point {
            Point::Left(x, _) => usize::from(x) + distance < seam,
            Point::Right(x, _) => usize::from(x) + distance < columns - seam,
            Point::Fixed(_) | Point::Row(_) => true,
        }
    };
    ends_of_edges(strip).chain(&strip.dominated).all(keeps(strip.reach()))
        && strip.dominator.iter().chain(&strip.staller).all(keeps(2 * strip.reach()))
}

/// The set of a vertex in this row that is far from both ends, if it has one.
fn generic(strip: &Strip, game: Game, row: u8) -> Option<Cells> {
    let centre = (strip.reach(), row);
    let mut around = BTreeSet::new();
    for &(y, z, distance) in &strip.links {
        around.extend((y == row).then(|| (centre.0 + usize::from(distance), z)));
        around.extend((z == row).then(|| (centre.0 - usize::from(distance), y)));
    }
    if game == Game::Domination {
        around.insert(centre)
    } else {
        around.remove(&centre)
    };
    let is_hit = around.iter().any(|cell| strip.dominator.contains(&Point::Row(cell.1)));
    around.retain(|cell| !strip.staller.contains(&Point::Row(cell.1)));
    let first = around.first().map_or(0, |cell| cell.0);
    let cells = around.iter().map(|&(x, y)| (x - first, y.into()));
    (!is_hit && !strip.dominated.contains(&Point::Row(row))).then(|| cells.collect())
}
