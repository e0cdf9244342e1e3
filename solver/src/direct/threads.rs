//! How the threads share a question. Nothing here decides a verdict: those come from the table.
//!
//! All threads descend from the root. They stay together where one move is likely to win, and part where
//! all are likely to fail. A thread backs out of a node that another has decided.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mbd_core::{Bits, Player};

use super::leaves::Survey;
use super::{Clock, Direct, Verdict};

/// Threads share a node while the minimiser has at least so many vertices left: in a short game, and
/// in a long one. Below that, marking a move costs more than it saves.
const SHARED_FROM: [u16; 2] = [4, 6];
/// The moves that fail before the threads part, at the root or at a node of the favourite. Elsewhere
/// it is one.
const PATIENCE: usize = 4;

/// The shared nodes that a thread is in.
pub(super) struct Path<const W: usize> {
    pub nodes: Vec<(u128, Clock)>,
    /// The place of one that another thread has decided, and its verdict.
    decided: Option<(usize, Verdict<W>)>,
    /// Who is expected to win the present node.
    pub favourite: Player,
    shared_from: u16,
}

impl<const W: usize> Path<W> {
    pub fn new() -> Self {
        let shared_from = SHARED_FROM[0];
        Self { nodes: Vec::new(), decided: None, favourite: Player::Dominator, shared_from }
    }

    /// Prepares for a question at the root.
    pub fn begin(&mut self, clock: Clock, favourite: Player) {
        self.favourite = favourite;
        self.shared_from = clock.vertices.saturating_sub(2).clamp(SHARED_FROM[0], SHARED_FROM[1]);
    }

    /// From now on the threads ask questions of their own.
    pub fn part(&mut self) {
        self.shared_from = u16::MAX;
    }

    /// Returns the verdict of the node that is left, if that is what the thread was backing out to.
    pub fn leave(&mut self) -> Option<Verdict<W>> {
        self.nodes.pop();
        self.decided.take_if(|(place, _)| *place == self.nodes.len()).map(|(_, verdict)| verdict)
    }
}

impl<'a, const W: usize> Direct<'a, W> {
    /// The heaviest of the `untried` moves that no thread has taken, and the slot that now marks it as
    /// taken. If all are, one to help with.
    pub(super) fn take_move(
        &self,
        (key, clock): (u128, Clock),
        survey: &Survey<W>,
        untried: Bits<W>,
    ) -> (usize, Option<&'a AtomicU64>) {
        let mut free = untried;
        while !free.is_empty() {
            let vertex = survey.heaviest(free);
            let (slot, mark) = self.table.mark(key, clock.vertices, vertex);
            if slot.load(Relaxed) != mark && slot.swap(mark, Relaxed) != mark {
                return (vertex, Some(slot));
            }
            free -= Bits::one(vertex);
        }
        (untried.into_iter().nth(self.thread.index % untried.len()).unwrap_or(0), None)
    }

    #[inline]
    pub(super) fn is_shared(&self, clock: Clock) -> bool {
        !self.thread.alone() && clock.vertices >= self.path.shared_from
    }

    /// Whether another thread has decided a node on the path, so that this one has to back out.
    pub(super) fn is_overtaken(&mut self) -> bool {
        let decided = self.path.nodes.iter().enumerate().find_map(|(place, &(key, clock))| {
            Some((place, self.recall(self.table.get(key)?, clock)?))
        });
        self.path.decided = decided;
        decided.is_some()
    }

    /// Chooses one of the `untried` moves of a shared node, after so many `failures`. Returns it, and the
    /// verdict after it.
    pub(super) fn try_shared(
        &mut self,
        sets: &[Bits<W>],
        (key, clock): (u128, Clock),
        survey: &Survey<W>,
        untried: Bits<W>,
        failures: usize,
    ) -> Option<(usize, Verdict<W>)> {
        let (mover, favourite) = (clock.turn.mover, self.path.favourite);
        let may_win = mover == favourite || self.path.nodes.len() == 1;
        if failures < if may_win { PATIENCE } else { 1 } {
            let vertex = survey.heaviest(untried);
            return Some((vertex, self.after(sets, clock, vertex)?));
        } else if self.is_overtaken() {
            return None;
        }
        let (vertex, slot) = self.take_move((key, clock), survey, untried);
        self.path.favourite = mover.opponent();
        let verdict = self.after(sets, clock, vertex);
        self.path.favourite = favourite;
        slot.into_iter().for_each(|slot| slot.store(0, Relaxed));
        Some((vertex, verdict?))
    }
}
