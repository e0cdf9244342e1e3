//! `explain --why`: each player's strategy, as [`finding`] finds it. `telling` puts an argument
//! into paragraphs, and `text`, `json` and `pictures` are the formats.

pub mod finding;
pub mod json;
pub mod pictures;
mod telling;
pub mod text;

use std::rc::Rc;

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::{Explanation, Position, Rules, Skip, Value};

use crate::reasons::finding::{Argument, Goal, MAX_SETS, Oracle, argue};
pub(crate) use crate::reasons::telling::{Telling, tell};
pub(crate) use crate::reasons::text::numbering;

/// Why one game has its value: the minimiser's argument if there is a win to show, and the other
/// player's if there is a delay or a win. Both are missing if the value is not known.
pub type Reasons = Vec<Rc<Argument>>;

/// Refuses a game that no argument is about.
pub fn admit(position: &Position, rules: Rules) -> Result<(), String> {
    let sets = position.sets().len();
    let cause = match rules.skip {
        Skip::Must => "--why cannot take --skip must: pairings and sums fail while a pass is owed",
        _ if sets > MAX_SETS => {
            &format!("--why takes at most {MAX_SETS} sets, and there are {sets}")
        }
        _ => return Ok(()),
    };
    Err(cause.to_owned())
}

/// The reasons for an explanation's value, with at most `depth` case distinctions within one another.
pub fn find(
    oracle: &mut impl Oracle,
    notation: &Notation,
    Explanation { start, bounds, .. }: &Explanation,
    depth: usize,
) -> Reasons {
    let Some(bound) = bounds.exact().filter(|_| start.winner().is_none()) else {
        return Vec::new();
    };
    let (rules, mover) = (start.rules(), start.mover());
    let edges = notation.graph().edges().collect_vec();
    let heroes =
        [(rules.minimiser(), Value::Infinite), (rules.minimiser().opponent(), Value::Finite(0))];
    (heroes.into_iter().filter(|&(_, trivial)| bound != trivial))
        .map(|(hero, _)| Goal { hero, bound, mover })
        .map(|goal| argue((start.position(), &edges), rules, goal, depth, oracle))
        .collect()
}
