//! A figure as SVG.

use mbd_engine::Player;

use super::Board;
use super::figure::{Figure, IN_CELL, Panel, RADIUS, Vertex, label_angles, on_arc};
use super::sheet::{Frame, Sheet};
use super::svg::{Anchor, Pen, Point, Svg, text_width};

impl Figure<'_> {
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
                    let (bend, p, q) = (layout.bend((a, b)) * sheet.unit, points[a], points[b]);
                    let path = match bend {
                        0.0 => vec![p, q],
                        _ => (0..=24).map(|i| on_arc(p, q, bend, f64::from(i) / 24.0)).collect(),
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

/// The players differ in shape as well as in colour, for the sake of print.
fn draw(svg: &mut Svg, (x, y): Point, vertex: &Vertex) {
    if vertex.ringed {
        svg.circle((x, y), RADIUS + 5.0, "#ddd", Pen::solid("black", 1.0));
    }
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
