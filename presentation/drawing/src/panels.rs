//! What a figure shows for each first player: the openings' values, and a line of best play.

use itertools::Itertools;
use mbd_engine::{Bounds, Explanation, Opening, Player, State};

use crate::{Figure, Notation, Panel, Vertex};

impl<'a> Figure<'a> {
    /// For each explanation, the values of the openings and a line of best play.
    pub fn explaining(notation: &'a Notation, all: &[Explanation]) -> Self {
        let mut panels = Vec::new();
        for explanation in all {
            let Explanation { start, openings, end, .. } = explanation;
            let valued = openings.iter().filter(|all| !all.is_empty());
            let mut own = valued.map(|all| Panel::of_state(notation, start, all)).collect_vec();
            if own.is_empty() || !end.history().is_empty() {
                own.push(Panel::of_line(notation, explanation));
            }
            own[0].caption.insert(0, notation.headline(explanation));
            panels.extend(own);
        }
        Self::new(notation, panels)
    }
}

impl Panel {
    /// The board in `state`, with the values of the mover's `turns`, of which there may be none.
    pub fn of_state(notation: &Notation, state: &State, turns: &[Opening]) -> Self {
        let blank = |status| Vertex { status, note: String::new(), bold: false, ringed: false };
        let vertices = notation.statuses(state).into_iter().map(blank).collect();
        let mut panel = Self { caption: Vec::new(), vertices, bands: Vec::new() };
        if !turns.is_empty() {
            write_values(&mut panel, notation, state, turns);
        }
        panel
    }

    /// The board with the explanation's line of best play, numbered by turn.
    pub fn of_line(notation: &Notation, explanation: &Explanation) -> Self {
        let mut panel = Self::of_state(notation, &explanation.start, &[]);
        let (Self { caption, vertices, .. }, name) = (&mut panel, |player| notation.name(player));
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
        panel
    }
}

/// Under a bias, a vertex shows the best of the turns that hold it.
fn write_values(panel: &mut Panel, notation: &Notation, state: &State, openings: &[Opening]) {
    let Panel { caption, vertices, .. } = panel;
    let minimises = state.mover() == notation.variant().rules.minimiser();
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let holding = || openings.iter().filter(|opening| opening.turn.contains(&index));
        let bounds = holding().map(|opening| opening.bounds);
        let pick = if minimises { Ord::min } else { Ord::max };
        let best = bounds
            .reduce(|a, b| Bounds { lower: pick(a.lower, b.lower), upper: pick(a.upper, b.upper) });
        vertex.note = best.map(|bounds| notation.short_value(bounds)).unwrap_or_default();
        vertex.bold = holding().any(|opening| opening.optimal == Some(true));
    }
    let noun = if state.history().is_empty() { "opening" } else { "turn" };
    caption.push(match state.width() {
        1 => format!("The value of each {noun}; bold if optimal."),
        _ => format!("The best {noun} that holds each vertex; bold if optimal."),
    });
    let pass = openings.iter().find(|opening| opening.turn.is_empty());
    caption.extend(pass.map(|pass| format!("After a pass, {}.", notation.verdict(pass.bounds))));
}
