//! The reasons for a value, from a solver that has a store and limits.

use mbd_drawing::Notation;
use mbd_engine::{Explanation, Player, Position, Rules, State, Value};
use mbd_prose::reasons::finding::Oracle;
use mbd_prose::reasons::{self, Reasons};
use mbd_runner::Error;
use mbd_runner::analysis::Analyst;

pub fn find(
    analyst: &mut Analyst,
    notation: &Notation,
    explanation: &Explanation,
    depth: usize,
) -> Result<Reasons, Error> {
    let title = format!("{}, reasons", notation.title(explanation.start.mover()));
    let mut oracle = Asker { analyst, rules: notation.rules(), title, failure: None };
    let reasons = reasons::find(&mut oracle, notation, explanation, depth);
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
