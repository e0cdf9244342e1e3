//! An explanation as text and as JSON. Scripts rely on the fields: only ever append.

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::{Bounds, Count, Explanation, MAX_TURNS, Opening, State};
use mbd_prose::phrases::one_line;
use serde_json::{Value as Json, json};

use super::fields::{joined, outcome, start};
use super::notation::interval;

fn optimal(explanation: &Explanation) -> impl Iterator<Item = &Opening> {
    explanation.openings.iter().flatten().filter(|opening| opening.optimal == Some(true))
}

pub fn text(notation: &Notation, explanation: &Explanation) -> String {
    let Explanation { start, openings, end, .. } = explanation;
    let mut lines = vec![notation.headline(explanation)];
    match openings {
        _ if start.winner().is_some() => {
            return format!("{}\nThe game is over before the first move.\n", lines[0]);
        }
        None => lines.push(format!("There are over {MAX_TURNS} openings: too many to value each.")),
        Some(openings) => {
            let best = optimal(explanation).map(|one| notation.turn(&one.turn)).collect_vec();
            let settled = openings.iter().all(|opening| opening.optimal.is_some());
            if !best.is_empty() {
                let so_far = if settled { "" } else { " found so far" };
                lines.push(format!("Optimal openings{so_far}: {}", best.join(" ")));
            }
            lines.extend([String::new(), table(notation, start, openings, "openings")]);
        }
    }
    if !end.history().is_empty() {
        let rest = if end.winner().is_some() { "" } else { ", ..." };
        lines.push(format!("\nBest play: {}{rest}", notation.line(end)));
    }
    lines.join("\n") + "\n"
}

/// The `turns` that the mover has in `state`, in a row for each value, with the best first.
pub fn table(notation: &Notation, state: &State, turns: &[Opening], heading: &str) -> String {
    let sorted = turns.iter().sorted_by_key(|one| (one.bounds.upper, one.bounds.lower));
    let mut rows = Vec::new();
    for (bounds, group) in &sorted.chunk_by(|one| one.bounds) {
        let turns = group.map(|one| notation.turn(&one.turn)).join(" ");
        rows.push(format!("{:<9}  {}", value(notation, bounds), one_line(&turns)));
    }
    if state.mover() != notation.rules().minimiser() {
        rows.reverse();
    }
    format!("{:<9}  {heading}\n{}", "value", rows.join("\n"))
}

/// The value or, where nothing is counted, the winner.
fn value(notation: &Notation, bounds: Bounds) -> String {
    match notation.rules().count {
        Count::None => {
            bounds.winner(notation.rules()).map_or("unknown", |who| notation.name(who)).to_owned()
        }
        _ => interval(bounds),
    }
}

pub fn json(notation: &Notation, explanation: &Explanation) -> Json {
    let (graph, rules) = (notation.graph(), notation.rules());
    let name = json!({ "graph": notation.graph_name(), "order": graph.order() });
    let marks = [graph.dominator(), graph.staller(), graph.dominated()];
    let marks = marks.map(|vertices| json!(notation.labels(vertices)));
    let start = start(notation.variant(), marks, explanation.start.mover());
    let mut object = joined([name, start, outcome(rules, explanation.bounds)]);

    let openings = explanation.openings.as_ref();
    let valued = |one: &Opening| {
        let opening = json!({ "move": notation.labels(&one.turn), "optimal": one.optimal });
        joined([opening, outcome(rules, one.bounds)])
    };
    let best = optimal(explanation).map(|opening| notation.labels(&opening.turn));
    let line = (explanation.end.history().iter())
        .map(|(player, turn)| json!({ "player": player, "move": notation.labels(turn) }));
    object["moves"] = json!(openings.map(|all| all.iter().map(valued).collect_vec()));
    object["optimal"] = json!(openings.map(|_| best.collect_vec()));
    object["line"] = line.collect();
    object["complete"] = json!(explanation.is_complete());
    object["version"] = json!(env!("CARGO_PKG_VERSION"));
    object
}
