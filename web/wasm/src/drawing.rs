//! A graph's layout, as the page's board takes it.

use mbd_drawing::svg::distance;
use mbd_drawing::{Board, Layout, label_angles};
use serde_json::{Value as Json, json};

use crate::Result;
use crate::source::Source;

pub fn draw(source: Source) -> Result<Json> {
    let problem = source.problem()?;
    Ok(drawing(problem.graph.labels(), &Layout::of(&problem)))
}

pub fn drawing(labels: &[String], layout: &Layout) -> Json {
    let turned = layout.on_end();
    let placements: Json = [layout].into_iter().chain(&turned).map(placement).collect();
    json!({ "labels": labels, "placements": placements })
}

fn placement(layout: &Layout) -> Json {
    let curve = |&(a, b): &(usize, usize)| {
        let (p, q) = (layout.points[a], layout.points[b]);
        let out = 2.0 * layout.bend((a, b)) / distance(p, q).max(f64::EPSILON);
        (a, b, (p.0.midpoint(q.0) - out * (q.1 - p.1), p.1.midpoint(q.1) + out * (q.0 - p.0)))
    };
    let (cell, sides, corners, ends) = match layout.board.clone() {
        Some(Board::Cells { outline, sides }) => (outline, sides, Vec::new(), Vec::new()),
        Some(Board::Edges { corners, ends }) => (Vec::new(), Vec::new(), corners, ends),
        _ => Default::default(),
    };
    json!({
        "size": layout.size,
        "points": layout.points,
        "labelAngles": label_angles(layout),
        "edges": Vec::from_iter(layout.edges.iter().map(curve)),
        "cell": cell, "sides": sides, "corners": corners, "ends": ends,
    })
}
