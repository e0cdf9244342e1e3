//! The solver's side of spreading one position over many machines.
//!
//! One machine calls [`Solver::seed`] and [`Solver::split`]. Others [`Solver::attempt`] the tasks, each
//! from a copy of its table. Their tables are merged back, and it splits again until the bounds meet.

use mbd_certificate::Lemma;

use crate::pruning::Switches;
use crate::{Control, Error, Lemmas, Player, Position, Rules, Solver, Split, Task, search};

impl Solver {
    /// Solves the smaller boards within a position, until they are done or `control` is stopped.
    pub fn seed(&self, position: &Position, rules: Rules, first: Player, control: &Control) {
        self.run(|| search::seed(position, first, self.setting(rules, Switches::ALL), control));
    }

    /// Closes the branches that the table now decides above the `earlier` tasks, and splits what is
    /// left into at least `wanted` tasks if there are that many.
    ///
    /// # Errors
    /// If two proven bounds contradict each other.
    pub fn split(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        earlier: &[Task],
        wanted: usize,
        control: &Control,
    ) -> Result<Split, Error> {
        let setting = self.setting(rules, Switches::ALL);
        self.run(|| search::split(position, first, earlier, wanted, setting, control))
    }

    /// Decides a task, and leaves the answer in the table. Returns whether it came out as the split
    /// hoped, or `None` if `control` was stopped first.
    ///
    /// # Errors
    /// If two proven bounds contradict each other.
    pub fn attempt(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        control: &Control,
    ) -> Result<Option<bool>, Error> {
        self.run(|| search::attempt(position, task, self.setting(rules, Switches::ALL), control))
    }

    /// Gives `sink` the lemmas that prove a task's answer, as [`Solver::prove`] does for a value.
    ///
    /// # Errors
    /// If two proven bounds contradict each other.
    pub fn prove_task(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<()>, Error> {
        let setting = self.setting(rules, Switches::ALL);
        self.run(|| search::prove_task(position, task, setting, lemmas, control, sink))
    }
}

impl Lemmas {
    /// Takes over all the lemmas of another certificate about `rules`, so that later proofs rest on
    /// them. `sink` is given those that are new, renumbered; they are not checked here.
    ///
    /// # Errors
    /// If a lemma is malformed.
    pub fn adopt(
        &self,
        others: impl Iterator<Item = Lemma>,
        rules: Rules,
        sink: &mut dyn FnMut(Lemma),
    ) -> Result<(), Error> {
        search::adopt(others, rules, self, sink)
    }
}
