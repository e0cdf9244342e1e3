//! A game on the lattice as SVG. Maker's edges are drawn as they lie, and Breaker's as the dual
//! edges that cross them, so that his walls look like walls.

use itertools::iproduct;
use mbd_drawing::svg::{Anchor, Pen, Point, Svg, text_width};
use mbd_percolation::Edge;
use mbd_percolation::shapes::Rect;
use mbd_percolation::strategy::Position;

const MARGIN: f64 = 20.0;
/// The room above the board, for the captions and the key.
const HEAD: f64 = 110.0;
/// Maker's and Breaker's colours, from the first third of the rounds to the last.
const SHADES: [[&str; 3]; 2] =
    [["#00325c", "#0a72c4", "#5db4f0"], ["#6b2000", "#c94f00", "#f5a03c"]];

/// How the game ended, in words.
pub fn result(game: &Position) -> String {
    let ending = game.ending().map_or("unfinished".into(), |ending| ending.to_string());
    format!("{ending} in round {}", game.rounds().len())
}

pub fn draw(game: &Position, title: &str) -> Svg {
    let rounds = game.rounds();
    let claimed = rounds.iter().flat_map(|round| round.maker.iter().chain(round.breaker.iter()));
    let least = game.arena().map_or(Rect { min: (-1, -1), max: (1, 1) }, |arena| arena.bounds);
    let view = claimed.map(|&edge| Rect::from(edge)).fold(least, Rect::join);
    let (across, down) = (f64::from(view.max.0 - view.min.0), f64::from(view.max.1 - view.min.1));
    let unit = (600.0 / across.max(down)).clamp(6.0, 40.0);
    let place = |(x, y): Point| {
        (MARGIN + (x - f64::from(view.min.0)) * unit, HEAD + (f64::from(view.max.1) - y) * unit)
    };
    let along = |edge: Edge| edge.ends().map(|(x, y)| place((x.into(), y.into())));
    let crossing = |edge: Edge| {
        let [(x, y), (u, v)] = along(edge);
        let (dx, dy) = ((v - y) / 2.0, (u - x) / 2.0);
        [-1.0, 1.0].map(|side| (x.midpoint(u) + side * dx, y.midpoint(v) + side * dy))
    };

    let width = (across * unit).max(text_width(title)).max(480.0);
    let mut svg = Svg::new((width + 2.0 * MARGIN, HEAD + down * unit + MARGIN), title);
    svg.text((MARGIN, 18.0), Anchor::Start, title);
    svg.text((MARGIN, 38.0), Anchor::Start, &format!("{}.", result(game)));
    let faint = Pen::solid(if game.arena().is_some() { "#b5b5b5" } else { "#e2e2e2" }, 1.0);
    if let Some(arena) = game.arena() {
        let (xs, ys) = (view.min.0..=view.max.0, view.min.1..=view.max.1);
        let edges =
            iproduct!(xs, ys, [false, true]).map(|(x, y, vertical)| Edge { x, y, vertical });
        for edge in edges.filter(|&e| view.contains(e.ends()[1]) && arena.board.is_open(e)) {
            svg.line(&along(edge), faint);
        }
    } else {
        let mut rule = |ends: [(i32, i32); 2]| {
            svg.line(&ends.map(|(x, y)| place((x.into(), y.into()))), faint);
        };
        (view.min.0..=view.max.0).for_each(|x| rule([(x, view.min.1), (x, view.max.1)]));
        (view.min.1..=view.max.1).for_each(|y| rule([(view.min.0, y), (view.max.0, y)]));
    }

    let thick = (unit / 3.5).min(5.0);
    let length = rounds.len().div_ceil(3).max(1);
    for (stage, part) in rounds.chunks(length).enumerate() {
        let maker = Pen::solid(SHADES[0][stage], thick);
        let breaker = Pen::solid(SHADES[1][stage], thick * 0.6);
        for round in part {
            round.maker.iter().for_each(|&edge| svg.line(&along(edge), maker));
            round.breaker.iter().for_each(|&edge| svg.line(&crossing(edge), breaker));
        }
        let (first, last) = (stage * length + 1, stage * length + part.len());
        let label = if first == last {
            format!("round {first}")
        } else {
            format!("rounds {first}–{last}")
        };
        let x = MARGIN + 65.0 + 145.0 * stage as f64;
        for (y, pen) in [(64.0, maker), (84.0, breaker)] {
            svg.line(&[(x, y), (x + 18.0, y)], pen);
            svg.text((x + 24.0, y), Anchor::Start, &label);
        }
    }
    svg.text((MARGIN, 64.0), Anchor::Start, "Maker");
    svg.text((MARGIN, 84.0), Anchor::Start, "Breaker");
    svg.circle(place((0.0, 0.0)), thick + 0.5, "white", Pen::solid("black", 1.5));
    svg
}
