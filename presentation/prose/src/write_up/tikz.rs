//! A picture in TikZ. A set is a coloured line with a dot in each of its vertices, and sets that
//! share a vertex run side by side. The styles and the colours are in `preamble.tex`.

use itertools::Itertools;
use mbd_drawing::svg::Point;

use super::picture::{Picture, Slot, Spot, letter, spanning_tree};

const COLOURS: usize = 7;
/// In centimetres: the room for a picture, and the least distance between its columns or rows.
const ROOM: (f64, f64) = (15.5, 12.0);
const PITCH: f64 = 0.85;
/// The width of a character of a column's number.
const CHARACTER: f64 = 0.17;
/// The most by which a set's line is moved from the centres of its vertices.
const SHIFT: f64 = 0.12;

pub fn colour(set: usize) -> String {
    format!("set{}", set % COLOURS)
}

/// `math` writes mathematics in LaTeX.
pub fn picture(picture: &Picture, math: fn(&str) -> String) -> String {
    let Picture { rows, run_rows, slots, vertices, runs, sets, .. } = picture;
    let widest = slots.iter().map(|slot| slot.number().chars().count()).max().unwrap_or(0);
    let pitch = PITCH.max(CHARACTER * widest as f64 + 0.2);
    let point = |(slot, row): Spot| (slot as f64 * pitch, -PITCH * row as f64);
    let (width, depth) = (pitch * (slots.len() + 2) as f64, PITCH * (rows - 1) as f64);
    let lanes = picture.lanes(|a, b| a.iter().any(|spot| b.contains(spot)));
    let last = lanes.iter().copied().max().unwrap_or(0) as f64;
    // Many sets in one vertex need a larger picture, but no larger letters.
    let scale = (ROOM.0 / width).min(ROOM.1 / (depth + 2.0)).min((last / 2.5).clamp(1.1, 2.0));
    let letters = if scale < 1.0 { ",transform shape" } else { "" };

    let mut lines = vec![format!("\\begin{{tikzpicture}}[scale={scale:.3}{letters}]")];
    let mut node = |style: &str, place: Point, text: &str| {
        lines.push(format!("\\node[{style}] at {} {{{text}}};", at(place)));
    };
    (0..*rows)
        .for_each(|row| node("", (-1.0, point((0, row)).1), &format!("${}$", math(&letter(row)))));
    for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| **slot != Slot::Gap) {
        let x = point((index, 0)).0;
        match slot {
            Slot::Dots => (0..*run_rows).for_each(|row| node("", point((index, row)), r"$\cdots$")),
            _ => {
                let tight = math(&slot.number()).replace('+', "{+}").replace('-', "{-}");
                node("number", (x, 0.5), &format!("${tight}$"));
            }
        }
    }
    let mut shades = Vec::new();
    for (span, length) in runs {
        let [left, right] = [span.start(), span.end()].map(|&slot| point((slot, 0)).0);
        let columns = format!("${}$ columns", math(&length.to_string()));
        node("number", (f64::midpoint(left, right), -depth - 0.7), &columns);
        let corners =
            [(left - 0.36, 0.36), (right + 0.36, point((0, run_rows - 1)).1 - 0.36)].map(at);
        shades.push(format!("\\path[run] {};", corners.join(" rectangle ")));
    }
    lines.splice(1..1, shades);
    let circles = vertices.iter().map(|&spot| format!("{} circle (.24)", at(point(spot))));
    lines.push(format!("\\path[vertex] {};", { circles }.join(" ")));

    for (index, (set, &lane)) in
        sets.iter().zip(&lanes).enumerate().filter(|(_, (set, _))| !set.is_empty())
    {
        let shift = (2.0 * lane as f64 - last) * SHIFT / last.max(2.0);
        let shifted = |spot: Spot| (point(spot).0 + shift, point(spot).1 + shift);
        let paths = drawn_set(picture, set, &shifted);
        lines.extend(paths.iter().map(|path| path.replace('#', &colour(index))));
    }
    lines.push("\\end{tikzpicture}".to_owned());
    lines.join("\n")
}

/// The commands that draw a set, with `#` for its colour. One that has vertices on both sides of
/// some dots goes round the back of a ring, and leaves the picture at either side.
fn drawn_set(picture: &Picture, set: &[Spot], point: &dyn Fn(Spot) -> Point) -> Vec<String> {
    let parts = picture.stretches(set);
    let edge = |(a, b): (Spot, Spot)| {
        let is_short = a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        let joint = if is_short { "--" } else { "to[bend left=18]" };
        format!("{} {joint} {}", at(point(a)), at(point(b)))
    };
    let edges = parts.iter().flat_map(|part| spanning_tree(part)).map(edge).join(" ");
    let stub = |spot: Spot, way: f64| format!("{} -- +({:.2},0)", at(point(spot)), 0.6 * way);
    let stubs = match parts[..] {
        [left, .., right] => {
            format!("{} {}", stub(left[0], -1.0), stub(right[right.len() - 1], 1.0))
        }
        _ => String::new(),
    };
    let dots = set.iter().map(|&spot| format!("{} circle (.047)", at(point(spot)))).join(" ");
    let paths = [("draw[set,#]", edges), ("draw[set,#,densely dotted]", stubs), ("fill[#]", dots)];
    let paths = paths.into_iter().filter(|path| !path.1.is_empty());
    paths.map(|(how, path)| format!("\\{how} {path};")).collect()
}

fn at((x, y): Point) -> String {
    format!("({x:.2},{y:.2})")
}
