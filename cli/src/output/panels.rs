//! What a figure shows for each first player: the openings' values, and a line of best play.

use itertools::Itertools;
use mbd_engine::{Bounds, Explanation, Player};

use super::explanation::{headline, short_value};
use super::notation::Notation;
use crate::drawing::figure::{Figure, Panel, Vertex};
use crate::drawing::{Layout, statuses};
use crate::wording::name;

pub fn figure<'a>(notation: &'a Notation, all: &[Explanation]) -> Figure<'a> {
    let graph = &notation.board.graph;
    let mut panels = Vec::new();
    for explanation in all {
        let mut own: Vec<_> = openings(notation, explanation).into_iter().collect();
        if own.is_empty() || !explanation.end.history().is_empty() {
            own.push(line(notation, explanation));
        }
        own[0].caption.insert(0, headline(notation, explanation));
        panels.extend(own);
    }
    let title = notation.board.spec.to_string();
    Figure {
        title,
        labels: graph.labels(),
        layout: Layout::new(&notation.board.spec, graph),
        panels,
    }
}

/// The board before play, with nothing written on it.
fn blank(notation: &Notation, explanation: &Explanation) -> Vec<Vertex> {
    let statuses = statuses(&notation.board, &explanation.start).into_iter();
    statuses.map(|status| Vertex { status, note: String::new(), bold: false }).collect()
}

/// Under a bias, a vertex shows the best of the turns that hold it.
fn openings(notation: &Notation, explanation: &Explanation) -> Option<Panel> {
    let openings = explanation.openings.as_ref().filter(|all| !all.is_empty())?;
    let minimises = explanation.start.mover() == notation.rules.minimiser();
    let mut vertices = blank(notation, explanation);
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let holding = || openings.iter().filter(|opening| opening.turn.contains(&index));
        let bounds = holding().map(|opening| opening.bounds);
        let pick = if minimises { Ord::min } else { Ord::max };
        let best = bounds
            .reduce(|a, b| Bounds { lower: pick(a.lower, b.lower), upper: pick(a.upper, b.upper) });
        vertex.note = best.map(|bounds| short_value(notation, bounds)).unwrap_or_default();
        vertex.bold = holding().any(|opening| opening.optimal == Some(true));
    }
    let mut caption = vec![match explanation.start.width() {
        1 => "The value of each opening; bold if optimal.".to_owned(),
        _ => "The best opening that holds each vertex; bold if optimal.".to_owned(),
    }];
    let pass = openings.iter().find(|opening| opening.turn.is_empty());
    caption.extend(pass.map(|pass| format!("After a pass, {}.", notation.verdict(pass.bounds))));
    Some(Panel { caption, vertices })
}

fn line(notation: &Notation, explanation: &Explanation) -> Panel {
    let (mut vertices, mut caption) = (blank(notation, explanation), Vec::new());
    let turns = explanation.end.history().iter().zip(1..).collect_vec();
    if !turns.is_empty() {
        let [him, her] = [Player::Dominator, Player::Staller].map(name);
        caption.push(format!("Best play, by turn: {him}'s discs, {her}'s squares."));
    }
    for ((player, turn), number) in turns {
        if turn.is_empty() {
            caption.push(format!("{} passes at turn {number}.", name(*player)));
        }
        for &vertex in turn {
            vertices[vertex].status.owner = Some(*player);
            vertices[vertex].note = format!("{number}");
        }
    }
    Panel { caption, vertices }
}
