//! A figure for a paper: copies of one board, each with its own caption and with a note in each
//! vertex.

use std::f64::consts::TAU;

use super::svg::{Point, distance};
use super::{Board, Layout, Notation, Status};

pub(super) const RADIUS: f64 = 13.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;
/// How far a cell's label stands above its middle, and its disc or square below.
pub(super) const IN_CELL: (f64, f64) = (15.0, 6.0);

/// How one vertex looks in a panel.
pub struct Vertex {
    /// Its owner, and whether it is dominated.
    pub status: Status,
    /// A few characters, written inside it.
    pub note: String,
    /// Whether its outline is heavy.
    pub bold: bool,
    /// Whether it has a second outline, which the caption explains.
    pub ringed: bool,
}

/// One copy of the board.
pub struct Panel {
    /// The lines above the board.
    pub caption: Vec<String>,
    /// Every vertex, in order.
    pub vertices: Vec<Vertex>,
    /// Pairs of vertices that a broad stroke joins, whether or not an edge does.
    pub bands: Vec<(usize, usize)>,
}

/// Panels of one board.
pub struct Figure<'a> {
    pub(crate) title: &'a str,
    pub(crate) labels: &'a [String],
    pub(crate) layout: Layout,
    pub(crate) panels: Vec<Panel>,
}

impl<'a> Figure<'a> {
    /// These panels of the notation's board.
    pub fn new(notation: &'a Notation, panels: Vec<Panel>) -> Self {
        let (title, labels) = (notation.graph_name(), notation.graph().labels());
        Self { title, labels, layout: notation.layout(), panels }
    }
}

impl Vertex {
    /// On a board, a vertex has a disc or a square only when that says something.
    pub(super) fn has_outline(&self, layout: &Layout) -> bool {
        let is_marked = self.status.owner.is_some() || self.bold || self.ringed;
        match layout.board {
            None => true,
            Some(Board::Cells { .. }) => is_marked,
            Some(Board::Edges { .. }) => is_marked || !self.note.is_empty(),
        }
    }
}

/// For each vertex, the direction of its label: the one farthest from its edges.
pub fn label_angles(layout: &Layout) -> Vec<f64> {
    let Layout { points, edges, .. } = layout;
    let mut taken = vec![Vec::new(); points.len()];
    for (a, b) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        taken[a].push((points[b].1 - points[a].1).atan2(points[b].0 - points[a].0));
    }
    let best = |taken: &Vec<f64>| {
        // Any direction at a right angle to all edges will do. Up, then down, is preferred.
        let crowding = |angle: f64| {
            taken.iter().map(|edge| ((edge - angle).cos() * 100.0) as i32).fold(0, i32::max)
        };
        let angles = [6, 2, 4, 0, 7, 5, 1, 3].map(|eighth| TAU * f64::from(eighth) / 8.0);
        angles.into_iter().min_by_key(|&angle| crowding(angle)).unwrap_or_default()
    };
    taken.iter().map(best).collect()
}

/// The point at the fraction `t` of a parabola from `a` to `b` that swings out by `bend`.
pub(super) fn on_arc(a: Point, b: Point, bend: f64, t: f64) -> Point {
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let out = 4.0 * t * (1.0 - t) * bend / distance(a, b);
    (a.0 + t * dx - out * dy, a.1 + t * dy + out * dx)
}
