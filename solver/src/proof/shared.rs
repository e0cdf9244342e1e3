//! How threads share the replies of one lemma, so that each line is found once.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mbd_certificate::Proof;

use super::{Goal, Halt, Prover};
use crate::drafts::{Draft, Subject};
use crate::hypergraph::State;

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// The draft of a subject's lemma, which is begun for so many `groups` if it is new.
    pub(super) fn draft(
        &self,
        (subject, goal): (Subject, Goal),
        state: State<W>,
        groups: usize,
    ) -> Option<Arc<Draft<W>>> {
        let lines = || std::iter::repeat_with(Default::default).take(groups).collect();
        let entry = self.worker.drafts.as_ref()?.entry((subject, goal.bound));
        Some(entry.or_insert_with(|| Arc::new(Draft { state, lines: lines() })).clone())
    }

    /// All a draft's lines. This thread finds those that no other has taken, and then helps with
    /// those that are not finished.
    pub(super) fn complete(
        &mut self,
        (subject, goal): (Subject, Goal),
        draft: &Draft<W>,
        line: impl Fn(&mut Self, usize) -> Result<Proof, Halt>,
    ) -> Result<Vec<Proof>, Halt> {
        let groups = draft.lines.len();
        let start = groups * self.worker.thread.index / self.worker.thread.size;
        for helping in [false, true] {
            for index in (start..groups).chain(0..start) {
                let (taken, found) = &draft.lines[index];
                if (!taken.swap(true, Relaxed) || helping) && found.get().is_none() {
                    _ = found.set(line(self, index)?);
                }
            }
        }
        self.worker.drafts.iter().for_each(|drafts| _ = drafts.remove(&(subject, goal.bound)));
        Ok(draft.lines.iter().map(|(_, found)| found.wait().clone()).collect())
    }
}
