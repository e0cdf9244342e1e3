//! A row's fields in JSON and CSV. Scripts rely on them: only ever append.

use mbd_runner::{Method, Row};
use mbd_solver::{Bounds, Count, Value};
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
    let Row { question, answer, new_nodes } = row;
    let counted = question.rules.count != Count::None;
    let (lower, upper) = if counted { limits(answer.bounds) } else { Default::default() };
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
        "status": if row.value().is_some() { "solved" } else { "bounded" },
        "winner": row.winner(),
        "value": row.value().filter(|_| counted).map(number),
        "lower": lower,
        "upper": upper,
        "verified": verified,
        "best_move": row.best_move(),
        "nodes": answer.nodes,
        "seconds": (answer.seconds * 1e6).round() / 1e6,
        "new_nodes": new_nodes,
        "version": answer.version,
    })
}

/// The fields `lower` and `upper`. `"inf"` is kept for a proven loss, so a missing bound is null.
pub fn limits(Bounds { lower, upper }: Bounds) -> (Json, Json) {
    let unknown = upper == Value::Infinite && lower != upper;
    (number(lower), if unknown { Json::Null } else { number(upper) })
}

fn number(value: Value) -> Json {
    match value {
        Value::Finite(moves) => json!(moves),
        Value::Infinite => json!("inf"),
    }
}
