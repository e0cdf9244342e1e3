//! A figure as TikZ with named styles, which needs no library. It is one `tikzpicture` if it fits a
//! page, and otherwise one for each row of panels.

use itertools::Itertools;

use super::figure::{Figure, IN_CELL, Panel, Vertex, label_angles, on_arc};
use super::sheet::{Frame, Sheet};
use super::svg::Point;
use super::{Board, latex};

/// One unit is a pixel of the SVG, so the same room is left for text.
const OPENING: &str = r"\begin{tikzpicture}[x=0.6pt, y=-0.6pt, font=\scriptsize,
  vertex/.style={circle, draw, fill=white, inner sep=0pt, minimum size=15pt},
  dominator/.style={fill=blue!35}, staller/.style={rectangle, fill=orange!25, minimum size=14pt},
  dominated/.style={densely dashed}, optimal/.style={line width=1.6pt},
  set/.style={circle, fill, inner sep=1.5pt}, name label/.style={inner sep=2pt},
  link/.style={black!65}, cell label/.style={font=\tiny, black!70, inner sep=0pt},
  side/.style={orange!90!black, line width=2.4pt, line join=round},
  corner/.style={circle, fill=black!13, inner sep=0pt, minimum size=12pt},
  band/.style={green!60!black!35, line width=7pt},
  dominator link/.style={blue!60, line width=2pt},
  staller link/.style={orange!90!black, line width=2pt, dashed},";

impl Figure<'_> {
    /// The figure as LaTeX that fits an article's page, for a document that loads TikZ.
    pub fn tikz(&self) -> String {
        let sheet = Sheet::for_page(self);
        // Only TeX knows the width of the text, and of the line.
        let width = format!(r"{:.4}\width", sheet.scale);
        let fitted = format!(r"\ifdim{width}>\linewidth\linewidth\else{width}\fi");
        let picture = |(frames, size): (Vec<Frame>, Point)| {
            let mut lines = vec![
                format!(r"\noindent\resizebox{{{fitted}}}{{!}}{{%"),
                OPENING.to_owned(),
                format!(
                    "  caption/.style={{anchor=west, inner sep=0pt, scale={:.3}}}]",
                    1.0 / sheet.scale
                ),
                format!(r"\path (0,0) rectangle {};", at(size)),
            ];
            frames.iter().for_each(|frame| self.write_panel(&mut lines, &sheet, frame));
            lines.join("\n") + "\n\\end{tikzpicture}}%\n"
        };
        sheet.pieces().into_iter().map(picture).join("\\par\n")
    }

    fn write_panel(&self, lines: &mut Vec<String>, sheet: &Sheet, frame: &Frame) {
        let (layout, panel) = (&sheet.layout, &self.panels[frame.panel]);
        let (points, angles) = (frame.vertices(layout), label_angles(layout));
        for (start, line) in &frame.caption {
            lines.push(format!(r"\node[caption] at {} {{{}}};", at(*start), latex(line)));
        }
        if let Some(board) = &layout.board {
            self.write_board(lines, board, frame, panel);
        }
        for (index, &point) in points.iter().enumerate() {
            let Some(vertex) = panel.vertices.get(index) else {
                lines.push(format!(r"\node[set] (n{index}) at {} {{}};", at(point)));
                continue;
            };
            let style = if vertex.has_outline(layout) { style(vertex) } else { String::new() };
            let note = latex(&vertex.note);
            lines.push(format!(r"\node[{style}] (n{index}) at {} {{{note}}};", at(point)));
            if layout.board.is_none() {
                let degrees = 360.0 - angles[index].to_degrees();
                lines.push(format!(
                    r"\node[name label, anchor={:.0}] at (n{index}.{degrees:.0}) {{{}}};",
                    (degrees + 180.0) % 360.0,
                    latex(&self.labels[index]),
                ));
            }
        }
        let bands = panel.bands.iter().map(|band| ("band", band));
        for (style, &(a, b)) in bands.chain(layout.edges.iter().map(|edge| ("link", edge))) {
            let bend = layout.bend((a, b)) * sheet.unit;
            // These two control points make the cubic curve the SVG's parabola.
            let control = |t| at(on_arc(points[a], points[b], 1.5 * bend, t));
            let path = match bend {
                0.0 => "--".to_owned(),
                _ => format!(".. controls {} and {} ..", control(1. / 3.), control(2. / 3.)),
            };
            lines.push(format!(r"\draw[{style}] (n{a}) {path} (n{b});"));
        }
    }

    fn write_board(&self, lines: &mut Vec<String>, board: &Board, frame: &Frame, panel: &Panel) {
        let path = |points: Vec<Point>| points.into_iter().map(at).join(" -- ");
        match board {
            Board::Cells { outline, sides } => {
                for (&(x, y), label) in self.layout.points.iter().zip(self.labels) {
                    let cell = outline.iter().map(|corner| (x + corner.0, y + corner.1));
                    lines.push(format!(r"\draw[link] {} -- cycle;", path(frame.all(cell))));
                    let (x, y) = frame.at((x, y));
                    let place = at((x, y - IN_CELL.0));
                    lines.push(format!(r"\node[cell label] at {place} {{{}}};", latex(label)));
                }
                for side in sides {
                    lines.push(format!(r"\draw[side] {};", path(frame.all(side.iter().copied()))));
                }
            }
            Board::Edges { corners, ends } => {
                for (&(a, b), vertex) in ends.iter().zip(&panel.vertices) {
                    let owner = vertex.status.owner.map(|player| format!("{player} "));
                    let (owner, edge) = (owner.unwrap_or_default(), [corners[a], corners[b]]);
                    lines.push(format!(r"\draw[{owner}link] {};", path(frame.all(edge))));
                }
                for (&corner, number) in corners.iter().zip(1..) {
                    lines.push(format!(r"\node[corner] at {} {{{number}}};", at(frame.at(corner))));
                }
            }
        }
    }
}

fn at((x, y): Point) -> String {
    format!("({x:.1},{y:.1})")
}

fn style(vertex: &Vertex) -> String {
    let owner = vertex.status.owner.map(|player| player.to_string());
    let dominated = vertex.status.dominated.then_some("dominated");
    let bold = vertex.bold.then_some("optimal");
    let ring = vertex.ringed.then_some("double, double distance=2pt");
    let styles = [Some("vertex"), owner.as_deref(), dominated, bold, ring];
    styles.into_iter().flatten().join(", ")
}
