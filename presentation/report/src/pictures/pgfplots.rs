//! The charts as pgfplots pictures, which are as wide as the line that they stand in.

use std::collections::BTreeSet;

use itertools::Itertools;
use mbd_drawing::latex;
use mbd_engine::Value;
use mbd_runner::Series;
use mbd_runner::percolation::{Row, name};

use super::chart::{Scale, excess, notes, points, stretches};
use crate::grid::breakable;
use crate::wording;

/// The plot's height, and its width in an article, in points. They only space the ticks.
const HEIGHT: f64 = 150.0;
const WIDTH: f64 = 290.0;
/// The room for a digit, and for a line of text.
const DIGIT: f64 = 4.5;
const LINE: f64 = 12.0;
/// A longer word, such as a path, may be broken in the legend.
const LONGEST: usize = 24;

const AXIS: &str = r"\begin{tikzpicture}
\begin{axis}[scale only axis, font=\footnotesize, axis x line*=bottom, axis y line*=left,
  xlabel near ticks, ylabel near ticks, tick align=outside, grid style={black!12}, clip=false,
  scaled ticks=false, /pgf/number format/1000 sep={},";
const END: &str = "\\end{axis}\n\\end{tikzpicture}\n";
const LEGEND: &str = r"  legend style={at={(0,0)}, anchor=north west, yshift=-32pt, draw=none, inner sep=0pt,
    cells={anchor=west},
    nodes={text width=0.72\linewidth, text depth=, align=flush left, inner sep=1.5pt}}]";

/// Value − n against n. The coordinates are the true ones, so that an author can restyle them.
pub fn values(all: &[Series]) -> String {
    let ends = || points(all).flat_map(|(n, b)| [excess(n, b.lower), excess(n, b.upper)]);
    let x = Scale::new(points(all).map(|(n, _)| n as i64), 0.0, WIDTH);
    let y = Scale::new(ends().flatten(), 0.0, HEIGHT);
    let gap = (y.most - y.least) / 5 + 1;
    let infinity = ends().any(|end| end.is_none()).then_some(y.most + gap);
    let spare = gap as f64 / 2.0;
    let (bottom, top) = (y.least as f64 - spare, infinity.unwrap_or(y.most) as f64 + spare);

    let mut lines = vec![
        AXIS.to_owned(),
        format!(
            r"  width=0.85\linewidth, height={HEIGHT}pt, xlabel={{$n$}}, ylabel={{value${{}}-n$}},"
        ),
        format!("  xmin={}, xmax={},", x.least as f64 - 0.5, x.most as f64 + 0.5),
        format!("  xtick={{{}}},", x.ticks(width(&x.most.to_string())).join(",")),
        format!("  ymin={bottom}, ymax={top}, ymajorgrids,"),
    ];
    let levels = y.ticks(1.5 * LINE).filter(|_| ends().any(|end| end.is_some()));
    let levels = levels.map(|level| (level, format!("${level}$")));
    let (ticks, labels): (Vec<_>, Vec<_>) =
        levels.chain(infinity.map(|level| (level, r"$\infty$".to_owned()))).unzip();
    let (ticks, labels) = (ticks.iter().join(","), labels.join(","));
    lines.push(format!("  ytick={{{ticks}}}, yticklabels={{{labels}}},"));
    lines.push(LEGEND.to_owned());

    for (index, series) in all.iter().enumerate() {
        lines.push(format!(r"\addlegendimage{{{}}}", style(index)));
        let title = breakable(&wording::title(&series.title), LONGEST, LONGEST);
        lines.push(format!(r"\addlegendentry{{{title}}}"));
    }
    for note in notes(all) {
        let note = latex(&wording::title(note));
        lines.push(format!(r"\addlegendimage{{empty legend}}\addlegendentry{{{note}}}"));
    }
    let mut free_from = 0.0;
    for (m, n) in all.iter().flat_map(Series::changes).collect::<BTreeSet<_>>() {
        let (at, label) = ((m as f64).midpoint(n as f64), format!("{m}/{n}"));
        let (middle, half) = (x.at(m as i64).midpoint(x.at(n as i64)), width(&label) / 2.0);
        let has_room = free_from == 0.0 || free_from <= middle - half;
        let node = if has_room { format!(" node[above] {{{label}}}") } else { String::new() };
        if has_room {
            free_from = middle + half;
        }
        lines
            .push(format!(r"\draw[dotted] (axis cs:{at},{bottom}) -- (axis cs:{at},{top}){node};"));
    }
    // Series are drawn a little apart, or one would hide another that has the same values.
    let apart = (0.5 * HEIGHT / (top - bottom) / all.len() as f64).min(5.0);
    let level = |n: u64, value: Value| excess(n, value).or(infinity).unwrap_or_default();
    let at = |n: u64, value: Value| format!("({n},{})", level(n, value));
    for (index, series) in all.iter().enumerate() {
        let shift = (index as f64 - (all.len() - 1) as f64 / 2.0) * apart;
        let mut plot = |kind: &str, coordinates: String| {
            let options = format!("{}, {kind}={shift:.1}pt", style(index));
            lines.push(format!("\\addplot[{options}]\n  coordinates {{{coordinates}}};"));
        };
        for stretch in stretches(series).iter().filter(|stretch| stretch.len() > 1) {
            let levels = stretch.iter().map(|&(n, bounds)| (n as f64, level(n, bounds.lower)));
            let steps = levels.tuple_windows().filter(|((_, a), (_, b))| a != b);
            let corners =
                steps.map(|((m, a), (n, b))| format!(" ({0},{a}) ({0},{b})", m.midpoint(n)));
            let [from, to] = [0, stretch.len() - 1].map(|i| at(stretch[i].0, stretch[i].1.lower));
            plot("mark=none, yshift", format!("{from}{} {to}", String::from_iter(corners)));
        }
        let mut solved = Vec::new();
        for (&n, bounds) in &series.points {
            match bounds.exact() {
                Some(value) => solved.push(at(n, value)),
                None => {
                    plot("mark=-, xshift", [at(n, bounds.lower), at(n, bounds.upper)].join(" "))
                }
            }
        }
        if !solved.is_empty() {
            plot("only marks, yshift", solved.join(" "));
        }
    }
    lines.push(END.to_owned());
    lines.join("\n")
}

/// One line to a percolation game, with a marker at its value or a bar over its interval.
pub fn rounds(rows: &[Row]) -> String {
    let last = rows.iter().map(|row| row.upper.unwrap_or(row.lower)).fold(8, u32::max);
    let scale = Scale::new([1, last.into()].into_iter(), 0.0, 0.6 * WIDTH);
    let ticks = scale.ticks(width(&last.to_string())).join(",");
    let infinity = last + last.div_ceil(10);
    let names = rows.iter().map(|row| format!("{{{}}}", latex(&name(row.game)))).join(",");
    let (count, levels) = (rows.len(), (1..=rows.len()).join(","));
    // Many lines move closer, to stay on the page.
    let height = (LINE * (count + 1) as f64).min(500.0);
    let mut lines = vec![
        AXIS.to_owned(),
        format!(
            r"  width=0.6\linewidth, height={height}pt, xlabel={{round in which Breaker wins}},"
        ),
        format!("  xmin=0, xmax={infinity}.5, xmajorgrids,"),
        format!(r"  xtick={{{ticks},{infinity}}}, xticklabels={{{ticks},$\infty$}},"),
        format!("  y dir=reverse, ymin=0, ymax={}, ytick={{{levels}}},", count + 1),
        format!("  yticklabels={{{names}}}]"),
    ];
    for (line, row) in (1..).zip(rows) {
        let (lower, upper, style) = (row.lower, row.upper.unwrap_or(infinity), style(0));
        lines.push(match row.value() {
            Some(_) => format!(r"\addplot[{style}] coordinates {{({lower},{line})}};"),
            None => format!(
                r"\addplot[{style}, mark=|] coordinates {{({lower},{line}) ({upper},{line})}};"
            ),
        });
    }
    lines.push(END.to_owned());
    lines.join("\n")
}

/// The room for a label of digits, with a gap.
fn width(label: &str) -> f64 {
    DIGIT * (label.len() + 1) as f64
}

/// The look of one series. As in SVG, marker and dashes tell it apart without colour.
fn style(index: usize) -> String {
    const COLOURS: [&str; 6] =
        ["blue!70!black", "orange!80!black", "green!45!black", "violet", "black", "brown"];
    const MARKS: [&str; 6] = ["*", "square*", "triangle*", "diamond*", "pentagon*", "otimes*"];
    const DASHES: [&str; 5] = ["solid", "dashed", "densely dotted", "dashdotted", "loosely dashed"];
    let (colour, mark, dashes) = (COLOURS[index % 6], MARKS[index % 6], DASHES[index % 5]);
    let fill = if (index + index / 6).is_multiple_of(2) { colour } else { "white" };
    format!("{colour}, {dashes}, mark={mark}, mark size=1.7pt, mark options={{solid, fill={fill}}}")
}
