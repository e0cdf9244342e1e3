//! The boards of games on hypergraphs, which say more than a drawing of the sets would.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use mbd_graphs::{Graph, Spec};

use crate::svg::{Point, distance};

/// The distance between the middles of two rows of hexagons.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
const SQUARE: [Point; 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];

/// What the vertices of a hypergraph are, on its board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Board {
    /// Cells that tile it.
    Cells {
        /// The corners of each cell, from its point.
        outline: Vec<Point>,
        /// In Hex, a line along each of the two sides that Maker has to connect.
        sides: Vec<Vec<Point>>,
    },
    /// The edges of a complete graph. Each one's point lies on it.
    Edges {
        /// The complete graph's vertices, which are called 1, 2 and so on.
        corners: Vec<Point>,
        /// The two corners of each edge.
        ends: Vec<(usize, usize)>,
    },
}

/// A column and a row.
type Cell = (i32, i32);

/// The points and the board of `graph`, if it has one.
pub fn place(spec: Option<&Spec>, graph: &Graph) -> Option<(Vec<Point>, Board)> {
    graph.hyperedges().filter(|_| graph.order() > 0)?;
    let is_positional = |spec: &Spec| spec.to_string().to_lowercase().ends_with(".pg");
    match spec.map(Spec::family) {
        Some("progressions") => Some(row(graph.order())),
        Some("cliques") => Some(complete(*spec?.params().first()? as usize)),
        Some("kinarow") => Some(squares(&cells(graph)?)),
        Some("hex") => Some(hexagons(&cells(graph)?, 1, true)),
        _ if spec.is_none_or(is_positional) => {
            let cells = cells(graph)?;
            let hex = [(1, true), (1, false), (-1, true), (-1, false)]
                .into_iter()
                .find(|&(slant, downwards)| is_hex(graph, &cells, slant, downwards));
            match hex {
                Some((slant, downwards)) => Some(hexagons(&cells, slant, downwards)),
                // Without a name, `v1, v2, v3` are no column of a board.
                None => (spec.is_some() || last(&cells).0 > 1).then(|| squares(&cells)),
            }
        }
        _ => None,
    }
}

/// The cells that labels such as `c2` and `aa1` spell, from the first column and row that are used.
fn cells(graph: &Graph) -> Option<Vec<Cell>> {
    let cell = |label: &String| {
        let (letters, row) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
        let digits =
            letters.bytes().map(|letter| i32::from(letter.to_ascii_lowercase() - b'a') + 1);
        let column = digits.take(3).reduce(|high, low| 26 * high + low)?;
        Some((column, i32::from(row.parse::<u16>().ok()?))).filter(|_| letters.len() < 3)
    };
    let cells: Vec<Cell> = graph.labels().iter().map(cell).collect::<Option<_>>()?;
    let first = (cells.iter().map(|c| c.0).min()?, cells.iter().map(|c| c.1).min()?);
    let cells = cells.iter().map(|c| (c.0 - first.0, c.1 - first.1)).collect_vec();
    let (columns, rows) = last(&cells);
    (cells.iter().all_unique() && ((columns + rows) as usize) < cells.len() + 8).then_some(cells)
}

fn last(cells: &[Cell]) -> Cell {
    cells.iter().fold((0, 0), |most, cell| (most.0.max(cell.0), most.1.max(cell.1)))
}

fn squares(cells: &[Cell]) -> (Vec<Point>, Board) {
    let points = cells.iter().map(|&(column, row)| (column.into(), row.into())).collect();
    (points, Board::Cells { outline: SQUARE.to_vec(), sides: Vec::new() })
}

/// A long row is broken into lines, as text is.
fn row(length: usize) -> (Vec<Point>, Board) {
    let width = if (17..=100).contains(&length) { 10 } else { 20 };
    let points = (0..length).map(|v| ((v % width) as f64, 1.25 * (v / width) as f64)).collect();
    (points, Board::Cells { outline: SQUARE.to_vec(), sides: Vec::new() })
}

/// Whether each set, with Maker's stones, connects the first row to the last (or else the first
/// column), when each row lies half a cell to the right (1) or left (-1) of the one above.
fn is_hex(graph: &Graph, cells: &[Cell], slant: i32, downwards: bool) -> bool {
    let depth = |cell: Cell| if downwards { cell.1 } else { cell.0 };
    let touch = |a: Cell, b: Cell| {
        let step = (slant * (a.0 - b.0), a.1 - b.1);
        step.0.abs().max(step.1.abs()).max((step.0 + step.1).abs()) == 1
    };
    let far = last(cells);
    let connects = |set: &Vec<usize>| {
        let own = set.iter().chain(graph.staller()).map(|&vertex| cells[vertex]);
        let (mut reached, mut rest): (Vec<_>, Vec<_>) = own.partition(|&cell| depth(cell) == 0);
        while let Some(cell) = reached.pop() {
            if depth(cell) == depth(far) {
                return true;
            }
            reached.extend(rest.extract_if(.., |other| touch(cell, *other)));
        }
        false
    };
    let sets = graph.hyperedges().unwrap_or_default();
    far.0.min(far.1) > 0 && !sets.is_empty() && sets.iter().all(connects)
}

fn hexagons(cells: &[Cell], slant: i32, downwards: bool) -> (Vec<Point>, Board) {
    let far = last(cells);
    let centre = |(column, row): Cell| {
        let shift = if slant > 0 { row } else { far.1 - row };
        (f64::from(column) + f64::from(shift) / 2.0, HEX_ROW * f64::from(row))
    };
    // The corners go clockwise from the top.
    let outline = (0..6).map(|corner| on_circle(0.5 / HEX_ROW, corner, 6)).collect_vec();
    let side = |(at, corners): (i32, [usize; 3])| {
        let along = 0..=if downwards { far.0 } else { far.1 };
        let centres = along.map(|step| centre(if downwards { (step, at) } else { (at, step) }));
        let edge = |(x, y): Point| corners.map(|c| (x + outline[c].0, y + outline[c].1));
        centres.flat_map(edge).collect()
    };
    let sides = match (downwards, slant > 0) {
        (true, _) => [(0, [5, 0, 1]), (far.1, [4, 3, 2])],
        (false, true) => [(0, [5, 4, 3]), (far.0, [0, 1, 2])],
        (false, false) => [(0, [0, 5, 4]), (far.0, [1, 2, 3])],
    };
    let sides = sides.map(side).to_vec();
    (cells.iter().map(|&cell| centre(cell)).collect(), Board::Cells { outline, sides })
}

/// One of `count` points that go clockwise from the top.
pub fn on_circle(radius: f64, index: usize, count: usize) -> Point {
    let angle = TAU * index as f64 / count as f64;
    (radius * angle.sin(), -radius * angle.cos())
}

/// Each edge's point is where on it the other edges, their points and the corners are farthest.
fn complete(order: usize) -> (Vec<Point>, Board) {
    let radius = 0.5 / (PI / order as f64).sin();
    let corners = (0..order).map(|corner| on_circle(radius, corner, order)).collect_vec();
    let ends = (0..order).flat_map(|b| (0..b).map(move |a| (a, b))).collect_vec();
    let mut taken = corners.clone();
    for &edge in &ends {
        let (a, b) = (corners[edge.0], corners[edge.1]);
        let room = |&r: &Point| {
            let from_line = |&(p, q): &(usize, usize)| {
                let (p, q) = (corners[p], corners[q]);
                ((r.0 - p.0) * (q.1 - p.1) - (r.1 - p.1) * (q.0 - p.0)).abs() / distance(p, q)
            };
            let lines = ends.iter().filter(|&&other| other != edge).map(|e| 2.0 * from_line(e));
            lines.chain(taken.iter().map(|&point| distance(point, r))).fold(1.0, f64::min)
        };
        let at = |step| f64::from(step) / 60.0;
        let along = (6..55).map(at).map(|t| (a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1)));
        let best = along.map(|point| (room(&point), point)).max_by(|p, q| p.0.total_cmp(&q.0));
        taken.extend(best.map(|(_, point)| point));
    }
    let scale = (0.7 / crate::points::closest(&taken)).clamp(2.2, 30.0);
    let top = (corners.iter().map(|corner| corner.0).fold(0.0, f64::min), -radius);
    let mut corners =
        taken.iter().map(|p| (scale * (p.0 - top.0), scale * (p.1 - top.1))).collect_vec();
    (corners.split_off(order), Board::Edges { corners, ends })
}
