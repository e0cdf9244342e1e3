//! `explain --why`: each player's strategy, as `mbd-reasons` finds it. `names` calls the sets by the
//! graph's labels, `telling` puts an argument into paragraphs, and `text`, `json` and `pictures`
//! are the formats.

pub mod json;
mod names;
pub mod pictures;
mod telling;
pub mod text;

use std::rc::Rc;

use itertools::Itertools;
use mbd_engine::{Explanation, Player, Position, Rules, Skip, State, Value};
use mbd_reasons::{Argument, Goal, MAX_SETS, Oracle, argue};
use mbd_runner::Error;
use mbd_runner::analysis::Analyst;

use crate::output::Notation;

/// Why one game has its value: the minimiser's argument if there is a win to show, and the other
/// player's if there is a delay or a win. Both are missing if the value is not known.
pub type Reasons = Vec<Rc<Argument>>;

/// Refuses a game that no argument is about.
pub fn admit(position: &Position, rules: Rules) -> Result<(), Error> {
    let sets = position.sets().len();
    let cause = match rules.skip {
        Skip::Must => "--why cannot take --skip must: pairings and sums fail while a pass is owed",
        _ if sets > MAX_SETS => {
            &format!("--why takes at most {MAX_SETS} sets, and there are {sets}")
        }
        _ => return Ok(()),
    };
    Err(Error::Input(cause.to_owned()))
}

pub fn find(
    analyst: &mut Analyst,
    notation: &Notation,
    Explanation { start, bounds, .. }: &Explanation,
    depth: usize,
) -> Result<Reasons, Error> {
    let Some(bound) = bounds.exact().filter(|_| start.winner().is_none()) else {
        return Ok(Vec::new());
    };
    let (rules, mover) = (start.rules(), start.mover());
    let title = format!("{}, reasons", notation.title(mover));
    let mut oracle = Asker { analyst, rules, title, failure: None };
    let edges = notation.board.graph.edges().collect_vec();
    let heroes =
        [(rules.minimiser(), Value::Infinite), (rules.minimiser().opponent(), Value::Finite(0))];
    let reasons = (heroes.into_iter().filter(|&(_, trivial)| bound != trivial))
        .map(|(hero, _)| Goal { hero, bound, mover })
        .map(|goal| argue((start.position(), &edges), rules, goal, depth, &mut oracle))
        .collect();
    oracle.failure.map_or(Ok(reasons), Err)
}

/// The solver as an oracle. An error stops it, and is kept.
struct Asker<'a, 'b> {
    analyst: &'a mut Analyst<'b>,
    rules: Rules,
    title: String,
    failure: Option<Error>,
}

impl Oracle for Asker<'_, '_> {
    fn solve(&mut self, position: Position, mover: Player) -> Option<(Value, Vec<usize>)> {
        if self.is_stopped() {
            return None;
        }
        let advice = self.analyst.advise(&State::new(position, self.rules, mover), &self.title);
        let advice = advice.map_err(|error| self.failure = Some(error)).ok()?;
        advice.bounds.exact().zip(advice.best)
    }

    fn is_stopped(&self) -> bool {
        self.failure.is_some() || self.analyst.stop().is_some()
    }
}
