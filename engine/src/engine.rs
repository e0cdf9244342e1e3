//! Solving, analysing and certifying problems.

use mbd_core::{Bounds, Control, Limits, Value};
use mbd_solver::{Outcome, Solver};

use crate::{Advice, Error, Explanation, Problem, State};

/// Solves problems. What it proves about one speeds up the next, so keep it for a whole series.
///
/// For several threads, another method or a table on disk, make it from a [`Solver`].
pub struct Engine(Solver);

impl From<Solver> for Engine {
    fn from(solver: Solver) -> Self {
        Self(solver)
    }
}

impl Engine {
    /// An engine that searches on the calling thread, with a table of at most `memory` bytes.
    pub fn new(memory: usize) -> Self {
        Self(Solver::inline(memory))
    }

    /// The solver beneath it.
    pub fn solver(&self) -> &Solver {
        &self.0
    }

    /// Tells at once whether [`Engine::solve`] would refuse a problem.
    ///
    /// # Errors
    /// If the rules make no game on its graph, or the method cannot hold it.
    pub fn admit(&self, problem: &Problem) -> Result<(), Error> {
        Ok(self.0.admit(&problem.position()?, problem.variant.rules)?)
    }

    /// The value and a best first turn or, if `control` stops it first, the bounds so far.
    pub fn solve(&self, problem: &Problem, control: &Control) -> Result<Outcome, Error> {
        Ok(self.0.solve(&problem.position()?, problem.variant.rules, problem.first, control)?)
    }

    /// The value of a game in progress, and a best turn in it.
    pub fn advise(&self, state: &State, control: &Control) -> Result<Advice, Error> {
        let (rest, best) = match state.winner() {
            Some(winner) if winner == state.rules().minimiser() => (Value::Finite(0).into(), None),
            Some(_) => (Value::Infinite.into(), None),
            None if control.is_stopped() => (Bounds::UNKNOWN, None),
            None => {
                let found =
                    self.0.solve(state.position(), state.rules(), state.mover(), control)?;
                (found.bounds, found.bounds.exact().and(found.best_move))
            }
        };
        Ok(Advice { bounds: state.total(rest), best: best.map(|turn| state.completed(turn)) })
    }

    /// The value of every opening, and a line of best play, as far as `limits` allow.
    pub fn analyse(&self, problem: &Problem, limits: &Limits) -> Result<Explanation, Error> {
        let advise = |state: &State, _: &str| self.advise(state, &Control::within(limits.clone()));
        Explanation::of(&problem.start()?, advise)
    }
}
