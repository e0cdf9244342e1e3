//! A row's fields in JSON and CSV. Scripts rely on them: only ever append.

use mbd_engine::{Bounds, Count, Player, Rules, Value, Variant};
use mbd_runner::{Method, Question, Row};
use serde_json::{Value as Json, json};

#[rustfmt::skip]
pub const NAMES: [&str; 23] = [
    "graph", "family", "params", "order",
    "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "status", "winner", "value", "lower", "upper", "verified", "best_move",
    "nodes", "seconds", "new_nodes", "version",
];

/// The row as an object with the keys [`NAMES`].
pub fn of(row: &Row) -> Json {
    let Row { question, answer, new_nodes, .. } = row;
    let verified = match answer.proof {
        Some(_) => Some("certificate"),
        None => answer.methods.contains(&Method::Retrograde).then_some("retrograde"),
    };
    let Question { graph, family, params, order, marks, .. } = question;
    let name = json!({ "graph": graph, "family": family, "params": params, "order": order });
    let marks = [&marks.dominator, &marks.staller, &marks.dominated].map(|labels| json!(labels));
    let work = json!({
        "verified": verified, "best_move": row.best_move(), "nodes": answer.nodes,
        "seconds": (answer.seconds * 1e6).round() / 1e6, "new_nodes": new_nodes, "version": answer.version,
    });
    let start = start(question.played(), marks, question.first);
    joined([name, start, outcome(question.rules, answer.bounds), work])
}

/// One object with the fields of several, in their order.
pub fn joined(objects: impl IntoIterator<Item = Json>) -> Json {
    objects
        .into_iter()
        .flat_map(|mut one| one.as_object_mut().map(std::mem::take))
        .flatten()
        .collect()
}

/// The fields that say what is played, and from where.
pub fn start(variant: Variant, [his, hers, dominated]: [Json; 3], first: Player) -> Json {
    let rest = json!({ "dominator": his, "staller": hers, "dominated": dominated, "first": first });
    joined([Json::from_iter(variant.words()), rest])
}

/// The fields of an [`Outcome`].
pub fn outcome(rules: Rules, bounds: Bounds) -> Json {
    let Outcome { status, winner, value, lower, upper } = Outcome::new(rules, bounds);
    let [value, lower, upper] = [value, lower, upper].map(|value| value.map(number));
    json!({ "status": status, "winner": winner, "value": value, "lower": lower, "upper": upper })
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
            winner: bounds.winner(rules),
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
