//! A row's fields in JSON and CSV. Scripts rely on them: only ever append.

use mbd_runner::{Method, Row};
use mbd_solver::{Bounds, Count, Player, Rules, Value};
use serde_json::{Value as Json, json};

use super::notation::winner;

#[rustfmt::skip]
pub const NAMES: [&str; 23] = [
    "graph", "family", "params", "order",
    "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "status", "winner", "value", "lower", "upper", "verified", "best_move",
    "nodes", "seconds", "new_nodes", "version",
];

/// The row as an object with the keys [`NAMES`].
pub fn of(row: &Row) -> Json {
    let Row { question, answer, new_nodes } = row;
    let outcome = Outcome::new(question.rules, answer.bounds);
    let [game, count, bias, skip] = question.played().words().map(|(_, word)| word);
    let verified = match answer.proof {
        Some(_) => Some("certificate"),
        None => answer.methods.contains(&Method::Retrograde).then_some("retrograde"),
    };
    json!({
        "graph": question.graph,
        "family": question.family,
        "params": question.params,
        "order": question.order,
        "game": game,
        "count": count,
        "bias": bias,
        "skip": skip,
        "dominator": question.marks.dominator,
        "staller": question.marks.staller,
        "dominated": question.marks.dominated,
        "first": question.first,
        "status": outcome.status,
        "winner": outcome.winner,
        "value": outcome.value.map(number),
        "lower": outcome.lower.map(number),
        "upper": outcome.upper.map(number),
        "verified": verified,
        "best_move": row.best_move(),
        "nodes": answer.nodes,
        "seconds": (answer.seconds * 1e6).round() / 1e6,
        "new_nodes": new_nodes,
        "version": answer.version,
    })
}

/// The fields that follow from the bounds on a value. No number is given if no moves are counted.
pub struct Outcome {
    pub status: &'static str,
    pub winner: Option<Player>,
    pub value: Option<Value>,
    pub lower: Option<Value>,
    pub upper: Option<Value>,
}

impl Outcome {
    pub fn new(rules: Rules, bounds: Bounds) -> Self {
        let counted = (rules.count != Count::None).then_some(bounds);
        Self {
            status: if bounds.exact().is_some() { "solved" } else { "bounded" },
            winner: winner(rules, bounds),
            value: counted.and_then(|bounds| bounds.exact()),
            lower: counted.map(|bounds| bounds.lower),
            upper: counted.and_then(known_upper),
        }
    }
}

/// `"inf"` is kept for a proven loss, so a missing upper bound is null.
fn known_upper(bounds: Bounds) -> Option<Value> {
    Some(bounds.upper).filter(|&upper| upper != Value::Infinite).or(bounds.exact())
}

/// The fields `lower` and `upper`.
pub fn limits(bounds: Bounds) -> (Json, Json) {
    (number(bounds.lower), json!(known_upper(bounds).map(number)))
}

pub fn number(value: Value) -> Json {
    match value {
        Value::Finite(moves) => json!(moves),
        Value::Infinite => json!("inf"),
    }
}
