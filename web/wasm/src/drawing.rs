//! A graph's layout, as the page's board takes it.

use mbd_drawing::svg::{Point, distance};
use mbd_drawing::{Board, Layout, label_angles};
use serde::Serialize;

use crate::Result;
use crate::source::Source;

#[derive(Serialize)]
pub struct Drawing {
    labels: Vec<String>,
    /// The usual placement and, for a long graph, one that stands on end.
    placements: Vec<Placement>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Placement {
    size: Point,
    /// The vertices, and then the hubs of a hypergraph's sets.
    points: Vec<Point>,
    label_angles: Vec<f64>,
    /// The two ends, and the control point of a parabola between them.
    edges: Vec<(usize, usize, Point)>,
    /// On a board of cells, the outline of one, and the sides that Maker has to connect.
    cell: Vec<Point>,
    sides: Vec<Vec<Point>>,
    /// On a complete graph whose edges are claimed, its corners, and the two of each edge.
    corners: Vec<Point>,
    ends: Vec<(usize, usize)>,
}

pub fn draw(source: Source) -> Result<Drawing> {
    let problem = source.problem()?;
    Ok(Drawing::new(problem.graph.labels(), &Layout::of(&problem)))
}

impl Drawing {
    pub fn new(labels: &[String], layout: &Layout) -> Self {
        let turned = layout.on_end();
        let placements = [layout].into_iter().chain(&turned).map(Placement::of).collect();
        Self { labels: labels.to_vec(), placements }
    }
}

impl Placement {
    fn of(layout: &Layout) -> Self {
        let curve = |&(a, b): &(usize, usize)| {
            let (p, q) = (layout.points[a], layout.points[b]);
            let out = 2.0 * layout.bend((a, b)) / distance(p, q).max(f64::EPSILON);
            (a, b, (p.0.midpoint(q.0) - out * (q.1 - p.1), p.1.midpoint(q.1) + out * (q.0 - p.0)))
        };
        let plain = Self {
            size: layout.size,
            points: layout.points.clone(),
            label_angles: label_angles(layout),
            edges: layout.edges.iter().map(curve).collect(),
            ..Self::default()
        };
        match layout.board.clone() {
            Some(Board::Cells { outline, sides }) => Self { cell: outline, sides, ..plain },
            Some(Board::Edges { corners, ends }) => Self { corners, ends, ..plain },
            _ => plain,
        }
    }
}
