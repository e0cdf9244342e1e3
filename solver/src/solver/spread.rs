//! The solver's side of spreading one position over many machines.
//!
//! One machine calls [`Solver::seed`] and [`Solver::split`]. Others [`Solver::attempt`] the tasks, each
//! from a copy of its table. Their tables are merged back, and it splits again until the bounds meet.

use mbd_certificate::Lemma;
use parking_lot::Mutex;

use super::Solver;
use crate::hypergraph::{is_wide, with_board};
use crate::proof::{Lemmas, Prover, first_of};
use crate::pruning::Switches;
use crate::range::Range;
use crate::split::{self, Split, Task};
use crate::turn::Turn;
use crate::{Control, Error, Player, Position, Rules};

impl Solver {
    /// Solves the smaller boards within a position, until they are done or `control` is stopped.
    pub fn seed(&self, position: &Position, rules: Rules, first: Player, control: &Control) {
        if is_wide(position) {
            return;
        }
        let turn = Turn::first(first, rules);
        with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| split::seed(worker, turn))
        });
    }

    /// Closes the branches that the table now decides above the `earlier` tasks, and splits what is
    /// left into at least `wanted` tasks if there are that many.
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn split(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        earlier: &[Task],
        wanted: usize,
        control: &Control,
    ) -> Result<Split, Error> {
        admit(position)?;
        let turn = Turn::first(first, rules);
        let (range, tasks) = self.on_one_thread(control, |thread| {
            with_board!(position, |board| {
                self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                    split::split(worker, turn, earlier, wanted)
                })
            })
        });
        self.consistent(range).map(|()| Split { bounds: range.into(), tasks })
    }

    /// Decides a task, and leaves the answer in the table. Returns whether it came out as the split
    /// expected, or `None` if `control` was stopped first.
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn attempt(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        control: &Control,
    ) -> Result<Option<bool>, Error> {
        admit(position)?;
        let winners = with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| task.decide(worker)?.1)
        });
        self.consistent(Range::UNKNOWN)?;
        Ok(winners.into_iter().flatten().next().map(|winner| winner == task.goal))
    }

    /// Gives `sink` the lemmas that prove a task's answer, as [`Solver::prove`] does for a value.
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn prove_task(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<()>, Error> {
        admit(position)?;
        let sink = &Mutex::new(sink);
        first_of(with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| {
                Prover { worker, lemmas, sink }.task(task)
            })
        }))
    }
}

fn admit(position: &Position) -> Result<(), Error> {
    if is_wide(position) { Err(Error::Wide("splitting one position into units")) } else { Ok(()) }
}
