//! The chart of the rounds in which Breaker wins the percolation game.

use mbd_drawing::svg::{Anchor, Pen, Style, Svg, text_width};
use mbd_runner::percolation::{Row, name};

/// One line to a game, with a marker at its value or a bar over its interval.
pub fn chart(rows: &[Row]) -> Svg {
    const TITLE: &str = "round in which Breaker wins";
    const STEP: f64 = 24.0;
    let left = 30.0 + rows.iter().map(|row| text_width(&name(row.game))).fold(0.0, f64::max);
    // The place after the last round stands for infinity.
    let last = rows.iter().map(|row| row.upper.unwrap_or(row.lower)).fold(8, u32::max);
    let x = |round: u32| left + STEP * f64::from(round);
    let bottom = STEP * (rows.len() + 1) as f64;
    let mut svg = Svg::new((x(last + 2), bottom + 2.5 * STEP), TITLE);
    for round in 1..=last + 1 {
        let label = if round > last { "∞".to_owned() } else { round.to_string() };
        svg.line(&[(x(round), STEP / 2.0), (x(round), bottom)], Pen::solid("#ddd", 1.0));
        svg.text((x(round), bottom + STEP / 2.0), Anchor::Middle, &label);
    }
    svg.text((x(1).midpoint(x(last + 1)), bottom + 1.5 * STEP), Anchor::Middle, TITLE);
    for (line, row) in (1..).zip(rows) {
        let (y, style) = (STEP * f64::from(line), Style(0));
        svg.text((left, y), Anchor::End, &name(row.game));
        let ends = [row.lower, row.upper.unwrap_or(last + 1)].map(x);
        if row.value().is_some() {
            svg.marker((ends[0], y), style);
            continue;
        }
        svg.line(&ends.map(|x| (x, y)), style.pen());
        for x in ends {
            svg.line(&[(x, y - 4.0), (x, y + 4.0)], style.pen());
        }
    }
    svg
}
