//! A figure for a paper: copies of one board, each with its own caption and with a note in each
//! vertex. This file writes it as SVG.

use std::f64::consts::TAU;

use mbd_engine::Player;

use super::sheet::{Frame, Sheet};
use super::svg::{Anchor, Pen, Point, Svg, distance, text_width};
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

    /// The figure as a whole SVG file.
    pub fn svg(&self) -> String {
        let sheet = Sheet::for_screen(self);
        let (frames, size) = sheet.pieces().remove(0);
        let (layout, mut svg) = (&sheet.layout, Svg::new(size, self.title));
        let angles = label_angles(layout);
        for frame in &frames {
            let (panel, points) = (&self.panels[frame.panel], frame.vertices(layout));
            for (start, line) in &frame.caption {
                svg.text(*start, Anchor::Start, line);
            }
            if let Some(board) = &layout.board {
                self.draw_board(&mut svg, board, frame, panel);
            }
            let pens = [Pen::solid("#a9dcb0", 12.0), Pen::solid("#555", 1.1)];
            for (links, pen) in [&panel.bands, &layout.edges].into_iter().zip(pens) {
                for &(a, b) in links {
                    let path = match layout.bend((a, b)) {
                        0.0 => vec![points[a], points[b]],
                        bend => arc(points[a], points[b], bend * sheet.unit),
                    };
                    svg.line(&path, pen);
                }
            }
            for &hub in &points[self.labels.len()..] {
                svg.circle(hub, 3.5, "black", Pen::solid("black", 1.0));
            }
            for (index, vertex) in panel.vertices.iter().enumerate() {
                let ((x, y), label) = (points[index], &self.labels[index]);
                if vertex.has_outline(layout) {
                    draw(&mut svg, (x, y), vertex);
                }
                if !vertex.note.is_empty() {
                    svg.text((x, y), Anchor::Middle, &vertex.note);
                }
                if layout.board.is_none() {
                    let (sin, cos) = angles[index].sin_cos();
                    let reach = (RADIUS + 6.0 + text_width(label) / 2.0, RADIUS + 12.0);
                    svg.text((x + cos * reach.0, y + sin * reach.1), Anchor::Middle, label);
                }
            }
        }
        svg.to_string()
    }

    fn draw_board(&self, svg: &mut Svg, board: &Board, frame: &Frame, panel: &Panel) {
        let thin = Pen::solid("#555", 1.1);
        match board {
            Board::Cells { outline, sides } => {
                for (&(x, y), label) in self.layout.points.iter().zip(self.labels) {
                    let cell = outline.iter().map(|corner| (x + corner.0, y + corner.1));
                    svg.shape("polygon", &frame.all(cell), "none", thin);
                    let (x, y) = frame.at((x, y));
                    svg.faint_text((x, y - IN_CELL.0), label);
                }
                for side in sides {
                    svg.line(&frame.all(side.iter().copied()), Pen::solid("#d9730d", 4.0));
                }
            }
            Board::Edges { corners, ends } => {
                for (&(a, b), vertex) in ends.iter().zip(&panel.vertices) {
                    let pen = match vertex.status.owner {
                        None => thin,
                        Some(Player::Dominator) => Pen::solid("#3c82c4", 3.5),
                        Some(Player::Staller) => {
                            Pen { dashes: "8 3", ..Pen::solid("#d9730d", 3.5) }
                        }
                    };
                    svg.line(&frame.all([corners[a], corners[b]]), pen);
                }
                for (&corner, number) in corners.iter().zip(1..) {
                    svg.circle(frame.at(corner), 10.0, "#ddd", Pen::solid("none", 0.0));
                    svg.text(frame.at(corner), Anchor::Middle, &format!("{number}"));
                }
            }
        }
    }
}

impl Vertex {
    /// On a board, a vertex has a disc or a square only when that says something.
    pub(super) fn has_outline(&self, layout: &Layout) -> bool {
        let is_marked = self.status.owner.is_some() || self.bold;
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
