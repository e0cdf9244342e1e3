//! A figure as a `tikzpicture` with named styles, which needs no TikZ library.

use super::figure::{BEND, Figure, LINE, Vertex, on_arc};
use super::latex;
use super::svg::Point;

/// One unit is a pixel of the SVG, so the same room is left for text.
const OPENING: &str = r"\begin{tikzpicture}[x=0.6pt, y=-0.6pt, font=\scriptsize,
  vertex/.style={circle, draw, fill=white, inner sep=0pt, minimum size=15pt},
  dominator/.style={fill=blue!35}, staller/.style={rectangle, fill=orange!25, minimum size=14pt},
  dominated/.style={densely dashed}, optimal/.style={line width=1.6pt},
  set/.style={circle, fill, inner sep=1.5pt}, name label/.style={inner sep=2pt},
  link/.style={black!65}]";

impl Figure<'_> {
    /// The figure as LaTeX, for a document that loads TikZ.
    pub fn tikz(&self) -> String {
        let at = |(x, y): Point| format!("({x:.1},{y:.1})");
        let (mut lines, angles) = (vec![OPENING.to_owned()], self.label_angles());
        for (panel, (top, points)) in self.panels.iter().zip(self.arranged().0) {
            for (index, line) in panel.caption.iter().enumerate() {
                let place = at((0.0, top + index as f64 * LINE));
                lines.push(format!(r"\node[anchor=west] at {place} {{{}}};", latex(line)));
            }
            for (index, &point) in points.iter().enumerate() {
                let Some(vertex) = panel.vertices.get(index) else {
                    lines.push(format!(r"\node[set] (n{index}) at {} {{}};", at(point)));
                    continue;
                };
                let (style, note) = (style(vertex), latex(&vertex.note));
                lines.push(format!(r"\node[{style}] (n{index}) at {} {{{note}}};", at(point)));
                let degrees = 360.0 - angles[index].to_degrees();
                lines.push(format!(
                    r"\node[name label, anchor={:.0}] at (n{index}.{degrees:.0}) {{{}}};",
                    (degrees + 180.0) % 360.0,
                    latex(&self.labels[index]),
                ));
            }
            for &(a, b) in &self.layout.edges {
                // These two control points make the cubic curve the SVG's parabola.
                let control = |t| at(on_arc(points[a], points[b], 1.5 * BEND * self.unit(), t));
                let path = match self.layout.is_blocked((a, b)) {
                    true => format!(".. controls {} and {} ..", control(1. / 3.), control(2. / 3.)),
                    false => "--".to_owned(),
                };
                lines.push(format!(r"\draw[link] (n{a}) {path} (n{b});"));
            }
        }
        lines.join("\n") + "\n\\end{tikzpicture}\n"
    }
}

fn style(vertex: &Vertex) -> String {
    let owner = vertex.status.owner.map(|player| player.to_string());
    let dominated = vertex.status.dominated.then_some("dominated");
    let styles = [Some("vertex"), owner.as_deref(), dominated, vertex.bold.then_some("optimal")];
    styles.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
