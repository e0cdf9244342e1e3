//! The solver's side of spreading one position over many machines.
//!
//! One machine calls [`Solver::seed`] and [`Solver::split`]. Others [`Solver::attempt`] the tasks, each
//! from a copy of its table. Their tables are merged back, and it splits again until the bounds meet.

use mbd_certificate::Lemma;
use parking_lot::Mutex;

use super::Solver;
use crate::direct::{self, with_direct};
use crate::hypergraph::{is_wide, with_board};
use crate::proof::{Lemmas, Prover, first_of};
use crate::pruning::Switches;
use crate::range::Range;
use crate::split::{self, Split, Task, rounds};
use crate::turn::Turn;
use crate::{Control, Error, Player, Position, Rules};

/// The direct search's nodes in a seed. They settle the questions that are not worth a round.
const SEED_NODES: u64 = 20_000;

impl Solver {
    /// Solves the smaller boards within a position, until they are done or `control` is stopped.
    /// One that suits the direct search gets its cheapest questions answered instead.
    pub fn seed(&self, position: &Position, rules: Rules, first: Player, control: &Control) {
        if is_wide(position) {
            return;
        } else if direct::suits(position, rules) {
            self.seed_directly(position, rules, first, control);
            return;
        }
        let turn = Turn::first(first, rules);
        with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| split::seed(worker, turn))
        });
    }

    /// Works the first rounds. An error is left for the next split to meet.
    fn seed_directly(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        control: &Control,
    ) -> Option<()> {
        let (mut tasks, limit) = (Vec::new(), control.nodes() + SEED_NODES);
        loop {
            tasks = self.split(position, rules, first, &tasks, 1, control).ok()?.tasks;
            tasks.first()?;
            for task in &tasks {
                self.attempt(position, rules, task, control).ok()??;
                if control.nodes() > limit {
                    return Some(());
                }
            }
        }
    }

    /// Closes the branches that the table now decides above the `earlier` tasks, and splits what is
    /// left into about `wanted` tasks if there are that many.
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
        // A split goes on with the search that it began with.
        let is_direct =
            earlier.first().map_or_else(|| direct::suits(position, rules), |t| t.budget.is_some());
        let (range, tasks) = self.on_one_thread(control, |thread| {
            with_board!(position, |board| {
                self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                    let split = if is_direct { rounds::next } else { split::split };
                    split(worker, turn, earlier, wanted)
                })
            })
        });
        self.consistent(range).map(|()| Split { bounds: range.into(), tasks })
    }

    /// Decides a task, and leaves the answer in the table. Returns `false` if it came out against the
    /// split's expectation, or `None` if `control` was stopped first. A task that proves too large is
    /// left for the next split to divide.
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
        if let Some(budget) = task.budget {
            let answer = self.attempt_directly(position, rules, task, budget, control);
            return self.consistent(Range::UNKNOWN).map(|()| answer);
        }
        let winners = with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| task.decide(worker)?.1)
        });
        self.consistent(Range::UNKNOWN)?;
        Ok(winners.into_iter().flatten().next().map(|winner| winner == task.goal))
    }

    fn attempt_directly(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        budget: u64,
        control: &Control,
    ) -> Option<bool> {
        let (board, turn, question) = with_board!(position, |main| task.posed(main, rules))?;
        let threads = self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads);
        let answers = self.on_every_thread(control, |thread| {
            with_direct!(board, (&board, rules, &self.direct_table, thread), |direct| {
                direct.answer(turn, question, budget / threads as u64)
            })
        });
        let Some((range, rest)) = answers.into_iter().flatten().max_by_key(|found| found.1.len())
        else {
            return (!control.is_stopped()).then_some(true);
        };
        // Under a stop, a key may come out differently.
        self.on_one_thread(&Control::default(), |thread| {
            with_board!(position, |main| {
                self.with_worker(main, rules, Switches::ALL, thread, |worker| {
                    rounds::record(worker, task, range, &rest);
                })
            })
        });
        Some(question.winner(rules.minimiser(), range) == Some(task.goal))
    }

    /// Gives `sink` the lemmas that prove a task's answer, as [`Solver::prove`] does for a value. A task
    /// of the direct search gives none, since that search's proofs cannot take them up.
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
        if task.budget.is_some() {
            return Ok(Some(()));
        }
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
