//! A row's fields in JSON and CSV. Scripts rely on them: only ever append.

use mbd_engine::{Bounds, Count, Method, Player, Rules, Value, Variant};
use mbd_runner::{Question, Row};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

#[rustfmt::skip]
pub const NAMES: [&str; 23] = [
    "graph", "family", "params", "order",
    "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "status", "winner", "value", "lower", "upper", "verified", "best_move",
    "nodes", "seconds", "new_nodes", "version",
];

/// The value of one field. It borrows, since a census writes millions of rows.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Null,
    Number(u64),
    Infinite,
    Seconds(f64),
    Text(&'a str),
    Numbers(&'a [u64]),
    Labels(&'a [String]),
    /// The labels of vertices that are called by their numbers.
    Vertices(&'a [usize]),
}

/// What a row's fields are made from, wherever it was solved.
pub struct Record<'a> {
    pub graph: &'a str,
    pub family: &'a str,
    pub params: &'a [u64],
    pub order: usize,
    /// The [`Variant::words`] of the game and its rules.
    pub words: &'a [(&'static str, String); 4],
    pub marks: [&'a [String]; 3],
    pub first: Player,
    pub outcome: Outcome,
    pub verified: Option<&'static str>,
    pub best_move: Field<'a>,
    pub nodes: u64,
    pub seconds: f64,
    pub new_nodes: u64,
    pub version: &'a str,
}

impl<'a> Record<'a> {
    /// The values of [`NAMES`].
#[rustfmt::skip]
#[inline]
    pub fn fields(self) -> [Field<'a>; NAMES.len()] {
        use Field::{Infinite, Labels, Null, Number, Numbers, Seconds, Text};
        let player = |who| Text(word(who));
        let number = |value| match value {
            None => Null,
            Some(Value::Finite(moves)) => Number(moves.into()),
            Some(Value::Infinite) => Infinite,
        };
        let [game, count, bias, skip] = self.words.each_ref().map(|(_, word)| Text(word));
        let [his, hers, dominated] = self.marks.map(Labels);
        let Outcome { status, winner, value, lower, upper } = self.outcome;
        [
            Text(self.graph), Text(self.family), Numbers(self.params), Number(self.order as u64),
            game, count, bias, skip, his, hers, dominated, player(self.first),
            Text(status), winner.map_or(Null, player), number(value), number(lower), number(upper),
            self.verified.map_or(Null, Text), self.best_move,
            Number(self.nodes), Seconds(self.seconds), Number(self.new_nodes), Text(self.version),
        ]
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => to.serialize_none(),
            Self::Number(number) => to.serialize_u64(number),
            Self::Infinite => to.serialize_str("inf"),
            Self::Seconds(seconds) => to.serialize_f64(seconds),
            Self::Text(text) => to.serialize_str(text),
            Self::Numbers(numbers) => to.collect_seq(numbers),
            Self::Labels(labels) => to.collect_seq(labels),
            Self::Vertices(vertices) => to.collect_seq(vertices.iter().map(usize::to_string)),
        }
    }
}

/// A player as a field's value.
pub(crate) fn word(player: Player) -> &'static str {
    if player == Player::Dominator { "dominator" } else { "staller" }
}

/// The row as an object with the keys [`NAMES`].
pub fn row_fields(row: &Row) -> Json {
    let Row { question, answer, new_nodes, .. } = row;
    let Question { graph, family, params, order, marks, first, .. } = question;
    let best_move =
        row.best_move().map(|labels| Vec::from_iter(labels.into_iter().map(Into::into)));
    let record = Record {
        graph,
        family,
        params,
        order: *order,
        words: &question.played().words(),
        marks: [&marks.dominator, &marks.staller, &marks.dominated],
        first: *first,
        outcome: Outcome::new(question.rules, answer.bounds),
        verified: verified(answer.proof.is_some(), answer.methods.contains(&Method::Retrograde)),
        best_move: best_move.as_deref().map_or(Field::Null, Field::Labels),
        nodes: answer.nodes,
        seconds: (answer.seconds * 1e6).round() / 1e6,
        new_nodes: *new_nodes,
        version: &answer.version,
    };
    NAMES.into_iter().zip(record.fields().map(|field| json!(field))).collect()
}

/// The field that says what has confirmed a value.
pub(crate) fn verified(is_certified: bool, is_retrograde: bool) -> Option<&'static str> {
    is_certified.then_some("certificate").or(is_retrograde.then_some("retrograde"))
}

/// One object with the fields of several, in their order.
pub fn joined(objects: impl IntoIterator<Item = Json>) -> Json {
    let fields = |mut one: Json| one.as_object_mut().map(std::mem::take);
    objects.into_iter().filter_map(fields).flatten().collect()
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
