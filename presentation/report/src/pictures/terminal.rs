//! A board in characters: a picture where one can be read, and otherwise a list.

use itertools::Itertools;
use mbd_drawing::{Board, Layout, Notation, Status};
use mbd_engine::{Graph, Player};
use mbd_prose::phrases::{count, one_line};

use crate::wording;

/// The most columns and rows of a picture.
const SCREEN: (usize, usize) = (130, 48);

pub fn legend(notation: &Notation) -> String {
    let [him, her] = [Player::Dominator, Player::Staller].map(|player| notation.name(player));
    if notation.has_domination() {
        format!("[x] is {him}'s, <x> is {her}'s, and x* is dominated.")
    } else {
        format!("[x] is {him}'s, and <x> is {her}'s.")
    }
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
            let cells = board(layout, &names, widest).unwrap_or_else(|| names.join(" "));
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

/// A hypergraph's vertices, on its board if it has one. `None` if that is too wide.
fn board(layout: &Layout, names: &[String], widest: usize) -> Option<String> {
    // The column of each name, in halves of a cell, and its row. A complete graph's edges make a
    // triangle, with a row for each greater end.
    let spot = |p: &(f64, f64)| ((2.0 * p.0).round() as usize, (8.0 * p.1) as i64);
    let spots: Vec<(usize, i64)> = match &layout.board {
        Some(Board::Edges { ends, .. }) => ends.iter().map(|&(a, b)| (2 * a, b as i64)).collect(),
        _ => layout.points.iter().map(spot).collect(),
    };
    let (half, sides) = (widest.div_ceil(2), sides(layout));
    let rows = spots.iter().zip(names).sorted_by_key(|((x, y), _)| (y, x));
    let mut lines = Vec::new();
    for (_, row) in &rows.chunk_by(|((_, y), _)| *y) {
        lines.push(row.fold(String::new(), |line, ((x, _), name)| {
            format!("{line:0$}{name:^1$}", x * half, 2 * half)
        }));
    }
    let indent = |line: &String| line.len() - line.trim_start().len();
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    match sides {
        Some(Sides::Rows) => {
            let rule =
                |line: &String| " ".repeat(indent(line)) + &"=".repeat(line.len() - indent(line));
            lines.insert(0, rule(lines.first()?));
            lines.push(rule(lines.last()?));
        }
        Some(Sides::Columns) => lines.iter_mut().for_each(|line| {
            *line = format!("{}= {} =", " ".repeat(indent(line)), line.trim_start());
        }),
        None => {}
    }
    let maker = wording::name(Player::Staller);
    lines.extend(sides.map(|_| format!("{maker} has to connect the sides that are marked =.")));
    lines.iter().all(|line| line.chars().count() <= SCREEN.0).then(|| lines.join("\n"))
}

/// What Maker has to connect in Hex.
#[derive(Clone, Copy)]
enum Sides {
    Rows,
    Columns,
}

fn sides(layout: &Layout) -> Option<Sides> {
    let Some(Board::Cells { sides, .. }) = &layout.board else { return None };
    let (start, end) = (sides.first()?.first()?, sides.first()?.last()?);
    Some(if (start.1 - end.1).abs() < 0.5 { Sides::Rows } else { Sides::Columns })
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
