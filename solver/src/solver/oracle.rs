//! The solver as an oracle: many small questions, each answered on the thread that asks it.

use mbd_certificate::{Lemma, Vertices};
use mbd_core::{Bounds, Control, Error, Player, Position, Rules, Value};
use parking_lot::Mutex;
use rayon::prelude::*;

use super::Solver;
use crate::hypergraph::{is_wide, with_board};
use crate::proof::{Lemmas, Prover, first_of};
use crate::pruning::Switches;
use crate::range::narrow;
use crate::search::{Question, ThreadState};
use crate::turn::Turn;

/// A position, its rules and who is to move.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    /// The sets.
    pub position: &'a Position,
    /// The rules.
    pub rules: Rules,
    /// Who starts.
    pub mover: Player,
}

impl Solver {
    /// Applies `job` to each item, on all the solver's threads, which have the stack that it needs.
    pub fn map<T: Sync, U: Send>(&self, items: &[T], job: impl Fn(&T) -> U + Sync) -> Vec<U> {
        match &self.pool {
            Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&job).collect()),
            None => items.iter().map(job).collect(),
        }
    }

    /// The bounds that are proven within about `work` positions. If a player and a bound are given,
    /// it stops once they tell whether that player can enforce it. It proves nothing of over 256 sets.
    pub fn estimate(
        &self,
        query: Query,
        goal: Option<(Player, Value)>,
        work: u64,
        control: &Control,
    ) -> Bounds {
        let Query { position, rules, mover } = query;
        if is_wide(position) {
            return Bounds::UNKNOWN;
        }
        let thread = ThreadState::single(control);
        with_board!(position, |board| {
            self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                let mut root = worker.eval.probe(board.start, Turn::first(mover, rules));
                let question = goal.map(|(hero, bound)| Question {
                    k: i32::from(narrow(bound)) - i32::from(hero != rules.minimiser()),
                    expected: hero,
                });
                match question {
                    Some(question) if root.total().decides(question.k) => {}
                    Some(question) => worker.decide(&mut root, question, work),
                    None => worker.settle(&mut root, work),
                }
                root.total().into()
            })
        })
    }

    /// Lemmas that, side by side, prove that a player can enforce a bound in a position with no
    /// empty set: the number and the map of each. Otherwise it is like [`Solver::prove`].
    ///
    /// # Errors
    /// [`Error::Contradiction`] if the bound is false; or if there are over 256 sets.
    pub fn prove_bound(
        &self,
        query: Query,
        (hero, bound): (Player, Value),
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<Vec<(u64, Vertices)>>, Error> {
        let Query { position, rules, mover } = query;
        if is_wide(position) {
            return Err(Error::Wide("a proof of one bound"));
        }
        let (thread, sink) = (ThreadState::single(control), &Mutex::new(sink));
        first_of(vec![with_board!(position, |board| {
            self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                let turn = Turn::first(mover, rules);
                Prover { worker, lemmas, sink }.one_side(turn, hero, narrow(bound))
            })
        })])
    }
}
