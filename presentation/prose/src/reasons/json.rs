//! The reasons as JSON. Scripts rely on the fields: only ever append.

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::{Count, State, Value};
use serde_json::{Value as Json, json};

use super::Reasons;
use super::telling::{set_names, tell};
use super::text::numbering;
use crate::reasons::finding::{Argument, Case, Part, Reply, Step};

/// An object for each argument.
pub fn of(notation: &Notation, start: &State, reasons: &Reasons) -> Json {
    let writer = Writer { notation, sets: set_names(notation, start) };
    let one = |argument: &Argument| {
        let telling = tell(notation, start, argument);
        let text = telling.paragraphs.iter().map(|one| numbering(one) + &one.text).collect_vec();
        json!({
            "player": argument.goal.hero,
            "statement": telling.statement,
            "complete": argument.is_complete(),
            "text": text,
            "argument": writer.argument(argument),
        })
    };
    reasons.iter().map(|argument| one(argument)).collect()
}

struct Writer<'a> {
    notation: &'a Notation,
    sets: Vec<String>,
}

impl Writer<'_> {
    fn argument(&self, Argument { goal, step }: &Argument) -> Json {
        let labels = |vertices: &[usize]| self.notation.labels(vertices);
        let lists = |lists: &[Vec<usize>]| lists.iter().map(|list| labels(list)).collect_vec();
        let sets = |sets: &[usize]| sets.iter().map(|&set| &self.sets[set]).collect_vec();
        let mut object = match step {
            Step::Won => json!({ "step": "won" }),
            Step::Reached => json!({ "step": "reached" }),
            Step::Claim => json!({ "step": "claim" }),
            Step::Pairing(groups) => json!({ "step": "pairing", "groups": lists(groups) }),
            Step::Packing(packed) => json!({ "step": "packing", "sets": sets(packed) }),
            Step::Traps(traps) => json!({ "step": "traps", "sets": sets(traps) }),
            Step::Transversal(size) => json!({ "step": "transversal", "size": size }),
            Step::Smallest(size) => json!({ "step": "smallest", "size": size }),
            Step::Potential(sizes) => json!({ "step": "potential", "sizes": sizes }),
            Step::Move(turn, then) => {
                json!({ "step": "move", "move": labels(turn), "then": self.argument(then) })
            }
            &Step::Forced { vertex, set, ref then } => json!({
                "step": "forced",
                "move": labels(&[vertex]),
                "set": self.sets[set],
                "then": self.argument(then),
            }),
            Step::Parts(parts) => {
                let part = |part: &Part| {
                    let (vertices, then) = (labels(&part.vertices), self.argument(&part.argument));
                    json!({ "vertices": vertices, "sets": sets(&part.sets), "then": then })
                };
                json!({ "step": "parts", "parts": parts.iter().map(part).collect_vec() })
            }
            Step::Replies { cases, inferior } => {
                let reply = |Reply { turn, symmetric, symmetries }: &Reply| {
                    json!({
                        "move": labels(turn),
                        "symmetric": lists(symmetric),
                        "symmetries": symmetries.iter().map(|cycles| lists(cycles)).collect_vec(),
                    })
                };
                let case = |Case { replies, then }: &Case| {
                    let replies = replies.iter().map(reply).collect_vec();
                    json!({ "replies": replies, "then": self.argument(then) })
                };
                let inferior = inferior.iter().map(|&(vertex, better)| labels(&[vertex, better]));
                let (cases, inferior) =
                    (cases.iter().map(case).collect_vec(), inferior.collect_vec());
                json!({ "step": "replies", "cases": cases, "inferior": inferior })
            }
        };
        object["mover"] = json!(goal.mover);
        object["bound"] = match goal.bound {
            Value::Finite(turns) if self.notation.rules().count != Count::None => json!(turns),
            _ => Json::Null,
        };
        object
    }
}
