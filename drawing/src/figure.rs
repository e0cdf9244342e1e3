//! A figure for a paper: copies of one board, one below the other, each with its own caption and
//! with a note in each vertex. This file arranges them, and writes SVG.

use std::f64::consts::TAU;

use mbd_engine::Player;

use super::svg::{Anchor, Pen, Point, Svg, distance, text_width};
use super::{Layout, Notation, Status};

pub(super) const RADIUS: f64 = 13.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;
/// How far the middle of a bent edge lies from the straight one, in edge lengths.
pub(super) const BEND: f64 = 0.36;

/// How one vertex looks in a panel.
pub struct Vertex {
    /// Its owner, and whether it is dominated.
    pub status: Status,
    /// A few characters, written inside it.
    pub note: String,
    /// Whether its outline is heavy.
    pub bold: bool,
}

/// One copy of the board.
pub struct Panel {
    /// The lines above the board.
    pub caption: Vec<String>,
    /// Every vertex, in order.
    pub vertices: Vec<Vertex>,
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

    fn label_width(&self) -> f64 {
        self.labels.iter().map(|label| text_width(label)).fold(0.0, f64::max)
    }

    /// The pixels of one edge length, which leave room for the labels.
    pub(super) fn unit(&self) -> f64 {
        (self.label_width() + 36.0).clamp(56.0, 140.0)
    }

    /// For each panel, the height at which it begins and the pixels of its points; and the size.
    pub(super) fn arranged(&self) -> (Vec<(f64, Vec<Point>)>, Point) {
        let (unit, margin) = (self.unit(), (self.label_width() + RADIUS + 12.0, RADIUS + 28.0));
        let mut size = (self.layout.size.0 * unit + 2.0 * margin.0, LINE);
        let mut places = Vec::new();
        for panel in &self.panels {
            let top = size.1 + (panel.caption.len() as f64 - 0.5) * LINE + margin.1;
            let pixels = |&(x, y): &Point| (margin.0 + x * unit, top + y * unit);
            places.push((size.1, self.layout.points.iter().map(pixels).collect()));
            size.0 =
                panel.caption.iter().map(|line| text_width(line) + LINE).fold(size.0, f64::max);
            size.1 = top + self.layout.size.1 * unit + margin.1 + LINE;
        }
        (places, (size.0, size.1 - LINE))
    }

    /// For each vertex, the direction of its label: the one farthest from its edges.
    pub(super) fn label_angles(&self) -> Vec<f64> {
        let Layout { points, edges, .. } = &self.layout;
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

    /// The figure as a whole SVG file.
    pub fn svg(&self) -> String {
        let ((places, size), angles) = (self.arranged(), self.label_angles());
        let mut svg = Svg::new(size, self.title);
        for (panel, (top, points)) in self.panels.iter().zip(places) {
            for (index, line) in panel.caption.iter().enumerate() {
                svg.text((LINE / 2.0, top + index as f64 * LINE), Anchor::Start, line);
            }
            for &(a, b) in &self.layout.edges {
                let path = match self.layout.is_blocked((a, b)) {
                    true => arc(points[a], points[b], BEND * self.unit()),
                    false => vec![points[a], points[b]],
                };
                svg.line(&path, Pen::solid("#555", 1.1));
            }
            for &hub in &points[self.labels.len()..] {
                svg.circle(hub, 3.5, "black", Pen::solid("black", 1.0));
            }
            for (index, vertex) in panel.vertices.iter().enumerate() {
                let ((x, y), label) = (points[index], &self.labels[index]);
                draw(&mut svg, (x, y), vertex);
                let (sin, cos) = angles[index].sin_cos();
                let reach = (RADIUS + 6.0 + text_width(label) / 2.0, RADIUS + 12.0);
                svg.text((x + cos * reach.0, y + sin * reach.1), Anchor::Middle, label);
            }
        }
        svg.to_string()
    }
}

/// The players differ in shape as well as in colour, for the sake of print.
fn draw(svg: &mut Svg, (x, y): Point, vertex: &Vertex) {
    let mut pen = Pen::solid("black", if vertex.bold { 3.0 } else { 1.0 });
    if vertex.status.dominated {
        pen.dashes = "3 2";
    }
    match vertex.status.owner {
        None => svg.circle((x, y), RADIUS, "white", pen),
        Some(Player::Dominator) => svg.circle((x, y), RADIUS, "#8fbce6", pen),
        Some(Player::Staller) => {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = corners.map(|(dx, dy)| (x + dx * 0.9 * RADIUS, y + dy * 0.9 * RADIUS));
            svg.shape("polygon", &corners, "#fbd9b5", pen);
        }
    }
    if !vertex.note.is_empty() {
        svg.text((x, y), Anchor::Middle, &vertex.note);
    }
}

/// The point at the fraction `t` of a parabola from `a` to `b` that swings out by `bend`.
pub(super) fn on_arc(a: Point, b: Point, bend: f64, t: f64) -> Point {
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let out = 4.0 * t * (1.0 - t) * bend / distance(a, b);
    (a.0 + t * dx - out * dy, a.1 + t * dy + out * dx)
}

fn arc(a: Point, b: Point, bend: f64) -> Vec<Point> {
    (0..=24).map(|step| on_arc(a, b, bend, f64::from(step) / 24.0)).collect()
}
