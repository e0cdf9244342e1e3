//! The state of a campaign, from which a later run goes on.
//!
//! Notes are believed no more than the search that made them: the checker judges the result.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Campaign, Knowledge};
use crate::book::Pages;
use crate::oracle::Answer;
use crate::search::{Effort, Node, Spent};

/// Notes in another format are passed over.
const FORMAT: u32 = 1;

/// Where the prover keeps its work on one task. It is used from any thread.
pub trait Notebook: Sync {
    /// The notes that were written last, if there are any.
    fn read(&self) -> Option<Vec<u8>>;
    /// Replaces them by those that `notes` makes. Unless they are this run's last, it may decline.
    fn write(&self, is_last: bool, notes: &dyn Fn() -> Vec<u8>);
}

/// How far a campaign has come.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// Once the first sweep is over: the first n that it did not reach.
    pub cheap: Option<usize>,
    pub round: u32,
    /// Once the round's sweep is over: its effort, and what divides it for the formulas.
    pub effort: Option<(Effort, u64)>,
    /// The fingerprints of the round's finished steps.
    pub done: BTreeSet<u64>,
}

/// A search that is under way, with the fingerprint of what it seeks.
pub(crate) type Paused<Nodes> = (u64, Nodes, Spent);

#[derive(Default, Deserialize)]
pub(crate) struct Notes {
    format: u32,
    pub stage: Stage,
    pub starts: Vec<Knowledge>,
    pub answers: Vec<(u64, Answer)>,
    pub paused: Option<Paused<Vec<Node<'static>>>>,
    pub pages: Pages,
}

impl Notes {
    pub fn read(notebook: &dyn Notebook) -> Option<Self> {
        let mut notes: Self = serde_json::from_slice(&notebook.read()?).ok()?;
        // Without this, the lemmas of proofs that were cut short would fill the book in the end.
        notes.pages.keep_for(notes.starts.iter_mut().flat_map(Knowledge::proofs).collect());
        Some(notes).filter(|notes| notes.format == FORMAT)
    }
}

impl Campaign<'_> {
    /// Offers the notebook the present state, with the search that is under way.
    pub(crate) fn note(&self, is_last: bool, search: Option<Paused<&[Node]>>) {
        let Some(notebook) = self.notebook else { return };
        let paused = self.paused.as_ref().map(|(key, nodes, spent)| (*key, &nodes[..], *spent));
        notebook.write(is_last, &|| {
            let answers = self.oracle.answers.iter().map(|one| (*one.key(), *one)).collect_vec();
            let pages = self.book.pages.lock();
            // The fields of `Notes`, in their order.
            let notes = (FORMAT, &self.stage, &self.starts, answers, search.or(paused), &*pages);
            serde_json::to_vec(&notes).expect("the keys of all maps are numbers")
        });
    }

    /// Writes the run's last notes. Those of a finished campaign hold only its proof.
    pub(crate) fn close_notes(&mut self) {
        if self.notebook.is_some() && !self.is_stopped() {
            self.oracle.answers.clear();
            let pages = self.book.pages.get_mut();
            pages.bounds.clear();
            pages.keep_for(self.starts.iter_mut().flat_map(Knowledge::proofs).collect());
        }
        self.note(true, None);
    }

    /// Takes a step of this round, unless it has been finished before.
    pub(super) fn once(&mut self, key: u64, step: impl FnOnce(&mut Self)) {
        if !self.stage.done.contains(&key) {
            step(self);
            if !self.is_stopped() {
                self.stage.done.insert(key);
            }
        }
    }
}
