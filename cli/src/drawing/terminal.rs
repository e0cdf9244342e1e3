//! A board in characters: a picture where one can be read, and otherwise a list.

use itertools::Itertools;
use mbd_engine::{Graph, Player};

use super::{Layout, Status};
use crate::message::{count, one_line};
use crate::wording;

/// The most columns and rows of a picture.
const SCREEN: (usize, usize) = (130, 48);

pub fn legend() -> String {
    let [him, her] = [Player::Dominator, Player::Staller].map(wording::name);
    format!("[x] is {him}'s, <x> is {her}'s, and x* is dominated.")
}

pub fn draw(graph: &Graph, layout: &Layout, statuses: &[Status]) -> String {
    let name = |(label, status): (&String, &Status)| {
        let (label, star) = (one_line(label), if status.dominated { "*" } else { "" });
        match status.owner {
            None => format!("{label}{star}"),
            Some(Player::Dominator) => format!("[{label}]{star}"),
            Some(Player::Staller) => format!("<{label}>{star}"),
        }
    };
    let names: Vec<_> = graph.labels().iter().zip(statuses).map(name).collect();
    let list = |vertices: &[usize]| vertices.iter().map(|&vertex| &names[vertex]).join(" ");
    let widest = graph.labels().iter().map(|label| label.chars().count() + 3).max().unwrap_or(0);
    if let Some(sets) = graph.hyperedges() {
        if layout.omits_sets {
            let cells = picture(layout, &names, widest).unwrap_or_else(|| names.join(" "));
            return format!("{cells}\n({}, not shown)", count(sets.len(), "set"));
        }
        let sets = sets.iter().map(|set| format!("  {{ {} }}", list(set))).join("\n");
        return format!("  {}\nSets:\n{sets}", names.join(" "));
    }
    picture(layout, &names, widest).unwrap_or_else(|| {
        let line = |v: usize| format!("  {:>widest$} : {}", names[v], list(graph.neighbours(v)));
        (0..graph.order()).map(line).join("\n")
    })
}

/// `None` if the graph is too large or too tangled.
fn picture(layout: &Layout, names: &[String], widest: usize) -> Option<String> {
    let Layout { points, edges, size, .. } = layout;
    let level = |&(a, b): &(usize, usize)| points[a].0 == points[b].0 || points[a].1 == points[b].1;
    let scale = match edges.iter().all(level) {
        true => (widest as f64 + 1.0, 2.0),
        false if edges.len() <= 2 * points.len() => ((widest as f64 * 1.7).max(10.0), 4.0),
        false => return None,
    };
    let (width, height) =
        ((size.0 * scale.0) as usize + widest + 3, (size.1 * scale.1) as usize + 2);
    if width > SCREEN.0 || height > SCREEN.1 || edges.iter().any(|&edge| layout.is_blocked(edge)) {
        return None;
    }
    let spot = |vertex: usize| {
        let (x, y) = points[vertex];
        ((x * scale.0).round() + (widest / 2 + 1) as f64, (y * scale.1).round())
    };
    let mut rows = vec![vec![' '; width]; height];
    for &(a, b) in edges {
        let ((x, y), end) = (spot(a), spot(b));
        let (dx, dy) = (end.0 - x, end.1 - y);
        let stroke = match (dx == 0.0, dy == 0.0) {
            (true, _) => '|',
            (_, true) => '-',
            _ => '.',
        };
        let steps = if dy == 0.0 { dx.abs() } else { dy.abs().max((dx.abs() / 2.0).ceil()) };
        for t in (1..steps as usize).map(|step| step as f64 / steps) {
            rows[(y + t * dy).round() as usize][(x + t * dx).round() as usize] = stroke;
        }
    }
    for (vertex, name) in names.iter().enumerate() {
        let (x, y) = spot(vertex);
        let left = x as usize - name.trim_end_matches('*').chars().count() / 2;
        rows[y as usize][left..].iter_mut().zip(name.chars()).for_each(|(cell, c)| *cell = c);
    }
    let text = rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).join("\n");
    Some(text.trim_end().to_owned())
}
