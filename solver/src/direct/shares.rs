//! How the units of a cluster share a question without a word between them. Nothing here decides a
//! verdict: those come from the facts.
//!
//! All units start at the root with the same facts, and so lay out the same tree. A node has a *width*,
//! which is dealt to its open moves: nearly all to the first if that is likely to win, and otherwise
//! some to each. A move with too little to deal on is a leaf, and belongs to the unit that its
//! position's key names. A unit searches its leaves in turn, and if it has time left, those of a wider
//! tree. What it leaves half done is not lost, since it leaves its facts.

use mbd_core::Bits;
use serde::{Deserialize, Serialize};

use super::leaves::Survey;
use super::{Clock, Direct, Verdict, sets};
use crate::range::Range;
use crate::turn::Turn;

/// The root's width for each unit, and how much wider each later tree is.
const WIDTH: f64 = 2.0;
const WIDENING: f64 = 4.0;
/// Each move gets so many times the width of the one before: where the first is likely to win, where
/// none has failed yet, and where some have. A flatter tree keeps more units on positions that one
/// search would have met again, or never.
const LIKELY_WIN: f64 = 0.05;
const UNTRIED: f64 = 0.35;
const FAILING: f64 = 0.5;
/// Where no move has failed yet, one with less width than this is left out.
const LEAST_UNTRIED: f64 = 0.3;
/// No tree is laid out whose leaves would each get less of the budget than this.
const LEAST_LEAF: u64 = 1 << 10;
/// Even in a leaf the decided moves are taken first, at nodes of so much work.
const PEEKED_FROM: u32 = 1 << 14;
/// After so many failed moves, a node is expected to fail altogether.
const TELLING: usize = 2;
/// The most effort that goes into finding such a node.
const SCOUTING: u64 = 64;

/// One of the units that ask a question. One whose index is too large owns no leaf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Share {
    pub index: u64,
    pub of: u64,
}

/// A unit's way through the tree.
#[derive(Default)]
pub(super) struct Descent {
    /// Of no units, outside a cluster.
    share: Share,
    /// The present node's; 0 within a leaf.
    width: f64,
    /// It follows the first open moves, to see who is likely to win.
    is_scouting: bool,
    /// Only what is known already is wanted.
    pub is_peeking: bool,
    /// The next node is one that all the units look at, so it has a fact however cheap it is.
    pub is_watched: bool,
}

/// What a unit has done at one node.
pub(super) struct Visit<const W: usize> {
    /// The moves that it has looked up.
    open: Bits<W>,
    /// It has done its part of the moves.
    is_spent: bool,
}

impl<const W: usize> Visit<W> {
    pub const NEW: Self = Self { open: Bits::EMPTY, is_spent: false };
}

impl<const W: usize> Direct<'_, W> {
    #[inline]
    pub(super) fn is_dealt(&self, clock: Clock) -> bool {
        self.descent.share.of > 0
            && (self.descent.width > 0.0 || self.costliness.of(clock) >= PEEKED_FROM)
    }

    /// Works on a share of "is the value at most `k`?", for about `budget`. Each thread is a unit.
    pub fn work_share(&mut self, turn: Turn, k: u8, share: Share, budget: u64) {
        let (threads, of) = (self.thread.size as u64, share.of.max(1));
        let share =
            Share { index: share.index * threads + self.thread.index as u64, of: of * threads };
        let (end, mut width) = (self.effort + budget, WIDTH * share.of as f64);
        while self.effort < end
            && !self.thread.stopped()
            && self.descend((turn, k), share, width, end).is_none()
        {
            // However wide, a tree has leaves of other units. So at last this one takes them all.
            let widest = (budget * share.of / LEAST_LEAF) as f64;
            width = if width < widest { width * WIDENING } else { 0.0 };
        }
    }

    /// Closes the nodes whose moves so many `units` have decided apart, and searches on for about
    /// `budget`. Returns the bound if that answers the question.
    pub fn gather(&mut self, turn: Turn, k: u8, units: u64, budget: u64) -> Option<Range> {
        let (nobody, width) = (Share { index: u64::MAX, of: 1 }, WIDTH * units as f64);
        (self.descend((turn, k), nobody, 0.0, self.effort + budget))
            .or_else(|| self.descend((turn, k), nobody, width * WIDENING, u64::MAX))
    }

    fn descend(
        &mut self,
        (turn, k): (Turn, u8),
        share: Share,
        width: f64,
        limit: u64,
    ) -> Option<Range> {
        let (k, start) = (k.min(self.longest_game()), self.start.clone());
        let clock = self.question(turn, k);
        self.path.begin(clock, turn.mover);
        self.path.part();
        (self.descent, self.limit) =
            (Descent { share, width, is_watched: true, ..Descent::default() }, limit);
        let verdict = self.decide(&start, clock);
        (self.descent, self.limit) = (Descent::default(), u64::MAX);
        verdict.map(|verdict| self.bound(k, verdict.winner))
    }

    fn watch(&mut self, sets: &[Bits<W>], clock: Clock, vertex: usize) -> Option<Verdict<W>> {
        self.descent.is_watched = true;
        let verdict = self.after(sets, clock, vertex);
        self.descent.is_watched = false;
        verdict
    }

    /// One of the `moves` that is decided already. Those found `open` are not looked at again.
    fn peek(
        &mut self,
        (sets, clock): (&[Bits<W>], Clock),
        moves: Bits<W>,
        open: &mut Bits<W>,
    ) -> Option<(usize, Verdict<W>)> {
        self.descent.is_peeking = true;
        self.effort += (moves - *open).len() as u64 / 2;
        let peeked = (moves - *open).find_map(|vertex| {
            *open |= Bits::one(vertex);
            Some((vertex, self.watch(sets, clock, vertex)?))
        });
        self.descent.is_peeking = false;
        peeked
    }

    /// Decides one of the `untried` moves, after so many `failures`, unless that is up to other units.
    pub(super) fn try_dealt(
        &mut self,
        (sets, clock): (&[Bits<W>], Clock),
        survey: &Survey<W>,
        (untried, failures): (Bits<W>, usize),
        visit: &mut Visit<W>,
    ) -> Option<(usize, Verdict<W>)> {
        let (peeked, mover) =
            (self.peek((sets, clock), untried, &mut visit.open), clock.turn.mover);
        if peeked.is_some() || visit.is_spent {
            return peeked;
        }
        let mut moves = Vec::from_iter(untried);
        moves.sort_by(|&a, &b| survey.weights[b].total_cmp(&survey.weights[a]).then(b.cmp(&a)));
        // The light moves fail at once everywhere, so they say nothing of the node.
        let is_heavier = |&vertex: &usize| survey.weights[vertex] >= survey.weights[moves[0]];
        let failures = failures.min((survey.vertices - untried).filter(is_heavier).count());
        let inherited = self.path.favourite;
        if failures >= TELLING {
            self.path.favourite = mover.opponent();
        }
        if self.descent.is_scouting && failures >= TELLING {
            return None;
        } else if self.descent.width == 0.0 || self.descent.is_scouting {
            return Some((moves[0], self.after(sets, clock, moves[0])?));
        }
        // Whoever has had several moves fail, first on the way down from the next move, should lose it.
        let limit = self.limit;
        (self.descent.is_scouting, self.limit) = (true, limit.min(self.effort + SCOUTING));
        let scouted = self.watch(sets, clock, moves[0]);
        (self.descent.is_scouting, self.limit) = (false, limit);
        if scouted.is_none() {
            *visit = Visit { open: Bits::EMPTY, is_spent: true };
            self.deal(sets, clock, &moves, failures);
        }
        self.path.favourite = inherited;
        scouted
            .map(|verdict| (moves[0], verdict))
            .or_else(|| self.peek((sets, clock), untried, &mut visit.open))
    }

    /// Does this unit's part of the open moves, until one wins.
    fn deal(&mut self, sets: &[Bits<W>], clock: Clock, moves: &[usize], failures: usize) {
        let (share, width, mover) = (self.descent.share, self.descent.width, clock.turn.mover);
        let (favourite, mut after) = (self.path.favourite, Vec::new());
        let ratio = match (favourite == mover, failures) {
            (true, _) => LIKELY_WIN,
            (false, 0) => UNTRIED,
            (false, _) => FAILING,
        };
        let first = width * (1.0 - ratio) / (1.0 - ratio.powi(moves.len() as i32));
        for (rank, &vertex) in (0..).zip(moves) {
            let own = first * ratio.powi(rank);
            // A move that a failure or a win may yet spare is left out of a narrow tree.
            let is_unlikely = rank > 0
                && own < 1.0
                && (favourite == mover || (failures == 0 && own < LEAST_UNTRIED));
            if is_unlikely || self.effort >= self.limit || self.thread.stopped() {
                break;
            }
            sets::play(sets, mover, vertex, &mut after);
            let is_leaf = own < 2.0;
            let owner = (self.key(&after, clock) >> 64) as u64 % share.of;
            if !is_leaf || owner == share.index {
                self.descent.width = if is_leaf { 0.0 } else { own };
                self.path.favourite = if rank == 0 { favourite } else { mover.opponent() };
                if self.watch(sets, clock, vertex).is_some_and(|verdict| verdict.winner == mover) {
                    break;
                }
            }
        }
        self.descent.width = width;
    }
}
