//! A picture in SVG, drawn as in `tikz`. It is part of a page, whose style sheet gives the colours.

use itertools::Itertools;
use mbd_drawing::svg::Point;

use super::picture::{Picture, Slot, Spot, letter, spanning_tree};

const COLOURS: usize = 7;
/// In pixels: the distance between columns or rows, and the room above and left of the first.
const PITCH: f64 = 50.0;
const MARGIN: f64 = 52.0;
/// The most by which a set's line is moved from the centres of its vertices.
const SHIFT: f64 = 7.5;

/// The attributes of whatever shows a set.
pub fn marks(set: usize) -> String {
    format!(r#"class="set set{}" data-set="{set}""#, set % COLOURS)
}

fn point((slot, row): Spot) -> Point {
    (MARGIN + PITCH * slot as f64, MARGIN + PITCH * row as f64)
}

/// Only our own letters and numbers are written, so nothing needs escaping.
fn text((x, y): Point, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}">{}</text>"#, text.replace('-', "−"))
}

fn circle((x, y): Point, radius: f64) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#)
}

pub fn picture(picture: &Picture) -> String {
    let Picture { rows, run_rows, slots, vertices, runs, sets, .. } = picture;
    let (width, height) = point((slots.len(), *rows));
    let mut parts = Vec::new();
    for (span, length) in runs {
        let ((left, top), (right, bottom)) =
            (point((*span.start(), 0)), point((*span.end(), run_rows - 1)));
        let (x, y, wide, high) =
            (left - 22.0, top - 22.0, right - left + 44.0, bottom - top + 44.0);
        parts.push(format!(r#"<rect x="{x}" y="{y}" width="{wide}" height="{high}" rx="8"/>"#));
        parts.push(text((left.midpoint(right), bottom + 36.0), &format!("{length} columns")));
    }
    parts.extend((0..*rows).map(|row| text((10.0, point((0, row)).1), &letter(row))));
    for (index, slot) in slots.iter().enumerate() {
        match slot {
            Slot::Column(_) => parts.push(text((point((index, 0)).0, 16.0), &slot.number())),
            Slot::Dots => {
                parts.extend((0..*run_rows).map(|row| text(point((index, row)), "· · ·")))
            }
            Slot::Gap => {}
        }
    }
    parts.extend(vertices.iter().map(|&spot| circle(point(spot), 15.0)));

    let lanes = picture.lanes(|a, b| a.iter().any(|spot| b.contains(spot)));
    let last = lanes.iter().copied().max().unwrap_or(0) as f64;
    for (index, (set, lane)) in sets.iter().zip(lanes).enumerate() {
        let shift = (2.0 * lane as f64 - last) * SHIFT / last.max(2.0);
        let shifted = |spot: Spot| (point(spot).0 + shift, point(spot).1 + shift);
        parts.push(format!("<g {}>{}</g>", marks(index), drawn_set(picture, set, &shifted)));
    }
    let size = format!(r#"width="{width}" viewBox="0 0 {width} {height}""#);
    format!(r#"<svg {size} role="img" aria-label="The sets listed below">{}</svg>"#, parts.join(""))
}

/// A set with vertices on both sides of some dots leaves the picture at either side.
fn drawn_set(picture: &Picture, set: &[Spot], point: &dyn Fn(Spot) -> Point) -> String {
    let parts = picture.stretches(set);
    let edge = |(a, b): (Spot, Spot)| {
        let ((x, y), (u, v)) = (point(a), point(b));
        let bend = if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 { 0.0 } else { 0.18 };
        let (p, q) = (x.midpoint(u) + bend * (v - y), y.midpoint(v) - bend * (u - x));
        format!("M{x:.1} {y:.1}Q{p:.1} {q:.1} {u:.1} {v:.1}")
    };
    let edges = parts.iter().flat_map(|part| spanning_tree(part)).map(edge).join("");
    let stub = |(x, y): Point, length: i32| format!("M{x:.1} {y:.1}h{length}");
    let stubs = match parts[..] {
        [left, .., right] => stub(point(left[0]), -30) + &stub(point(right[right.len() - 1]), 30),
        _ => String::new(),
    };
    let dots = set.iter().map(|&spot| circle(point(spot), 3.0)).join("");
    format!(r#"<path d="{edges}"/><path d="{stubs}" stroke-dasharray="1 4"/>{dots}"#)
}
