//! An explanation as text and as JSON. Scripts rely on the fields: only ever append.

use itertools::Itertools;
use mbd_runner::analysis::{Explanation, MAX_TURNS, Opening};
use mbd_solver::{Bounds, Count, Value};
use serde_json::{Value as Json, json};

use super::words::{Words, name};
use crate::output::{interval, limits};

pub fn optimal(explanation: &Explanation) -> impl Iterator<Item = &Opening> {
    explanation.openings.iter().flatten().filter(|opening| opening.optimal == Some(true))
}

pub fn headline(words: &Words, explanation: &Explanation) -> String {
    format!("{}: {}.", words.title(explanation.start.mover()), words.verdict(explanation.bounds))
}

pub fn text(words: &Words, explanation: &Explanation) -> String {
    let Explanation { start, openings, end, .. } = explanation;
    let mut lines = vec![headline(words, explanation)];
    match openings {
        _ if start.winner().is_some() => {
            return format!("{}\nThe game is over before the first move.\n", lines[0]);
        }
        None => lines.push(format!("There are over {MAX_TURNS} openings: too many to value each.")),
        Some(openings) => {
            let turns = |list: &[&Opening]| list.iter().map(|one| words.turn(&one.turn)).join(" ");
            let best: Vec<_> = optimal(explanation).collect();
            let settled = openings.iter().all(|opening| opening.optimal.is_some());
            if !best.is_empty() {
                let so_far = if settled { "" } else { " found so far" };
                lines.push(format!("Optimal openings{so_far}: {}", turns(&best)));
            }
            lines.extend([String::new(), format!("{:<9}  openings", "value")]);
            let sorted = openings.iter().sorted_by_key(|one| (one.bounds.upper, one.bounds.lower));
            let mut groups: Vec<_> = (sorted.chunk_by(|opening| opening.bounds).into_iter())
                .map(|(bounds, group)| (value(words, bounds), turns(&group.collect_vec())))
                .map(|(value, turns)| format!("{value:<9}  {turns}"))
                .collect();
            if start.mover() != words.rules.minimiser() {
                groups.reverse();
            }
            lines.extend(groups);
        }
    }
    if !end.history().is_empty() {
        let rest = if end.winner().is_some() { "" } else { ", ..." };
        lines.push(format!("\nBest play: {}{rest}", words.line(end)));
    }
    lines.join("\n") + "\n"
}

/// The value or, where nothing is counted, the winner.
fn value(words: &Words, bounds: Bounds) -> String {
    match words.rules.count {
        Count::None => words.winner(bounds).map_or("unknown", name).to_owned(),
        _ => interval(bounds),
    }
}

/// The same in a character or two.
pub fn short_value(words: &Words, bounds: Bounds) -> String {
    match bounds.exact() {
        None => "?".to_owned(),
        Some(_) if words.rules.count == Count::None => value(words, bounds)[..1].to_owned(),
        Some(Value::Infinite) => "∞".to_owned(),
        Some(finite) => finite.to_string(),
    }
}

pub fn json(words: &Words, explanation: &Explanation) -> Json {
    let (graph, rules) = (&words.board.graph, words.variant().words());
    let with_value = |mut object: Json, bounds: Bounds| {
        let counted = words.rules.count != Count::None;
        let (lower, upper) = if counted { limits(bounds) } else { Default::default() };
        object["status"] = json!(if bounds.exact().is_some() { "solved" } else { "bounded" });
        object["winner"] = json!(words.winner(bounds));
        object["value"] = json!(bounds.exact().map(|_| &lower));
        (object["lower"], object["upper"]) = (lower, upper);
        object
    };
    let mut object = json!({ "graph": words.board.spec.to_string(), "order": graph.order() });
    for (key, word) in rules {
        object[key] = json!(word);
    }
    object["dominator"] = json!(words.labels(graph.dominator()));
    object["staller"] = json!(words.labels(graph.staller()));
    object["dominated"] = json!(words.labels(graph.dominated()));
    object["first"] = json!(explanation.start.mover());
    let mut object = with_value(object, explanation.bounds);

    let openings = explanation.openings.as_ref();
    let valued = |one: &Opening| {
        with_value(json!({ "move": words.labels(&one.turn), "optimal": one.optimal }), one.bounds)
    };
    let best = optimal(explanation).map(|opening| words.labels(&opening.turn));
    let line = (explanation.end.history().iter())
        .map(|(player, turn)| json!({ "player": player, "move": words.labels(turn) }));
    object["moves"] = json!(openings.map(|all| all.iter().map(valued).collect_vec()));
    object["optimal"] = json!(openings.map(|_| best.collect_vec()));
    object["line"] = line.collect();
    object["complete"] = json!(explanation.is_complete());
    object["version"] = json!(env!("CARGO_PKG_VERSION"));
    object
}
