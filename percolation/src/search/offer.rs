//! A move of Maker's that one thread expects to try next, and that another may try for it meanwhile.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use parking_lot::Mutex;

use super::discrepancy::Discrepancies;
use super::grid::Id;
use super::state::Snapshot;
use super::{Depth, Verdict};

/// A move for Maker to try.
#[derive(Clone, Copy)]
pub(super) struct Try {
    pub id: Id,
    /// Before the move.
    pub depth: Depth,
    /// Whether Breaker is likely to win, since he has answered other moves.
    pub likely: bool,
}

/// How many values are told apart of each thing that makes an offer's kind.
const RANGES: [usize; 7] = [12, 5, 4, 2, 3, 3, 2];
pub(super) const KINDS: usize = {
    let [rounds, left, unnamed, limited, rank, answers, likely] = RANGES;
    rounds * left * unnamed * limited * rank * answers * likely
};

/// How things stood for an offer's owner.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    /// The moves to come before this one, after the present; none if the present step names an edge.
    pub rank: Option<usize>,
    /// Breaker's answers so far.
    pub answers: usize,
    /// Whether he was likely to win after Maker's last move.
    pub likely: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Open,
    Started,
    Finished,
    Withdrawn,
}

/// All that a try depends on.
pub(super) struct Task<const W: usize> {
    pub position: Snapshot<W>,
    pub attempt: Try,
    pub discrepancies: Option<Discrepancies>,
    /// The nodes after which it is given up.
    pub most_nodes: u64,
}

pub(super) struct Offer<const W: usize> {
    pub task: Task<W>,
    /// Offers of one kind are taken to be needed equally often.
    pub kind: usize,
    /// The offer that its owner was working on.
    whole: Option<Arc<Self>>,
    stage: AtomicU8,
    /// Whether its owner has come to it.
    pub needed: AtomicBool,
    /// The nodes spent on it so far, by all threads.
    pub progress: AtomicU64,
    /// The verdict, unless the try was given up, and the nodes that it took.
    outcome: Mutex<(Option<Verdict<W>>, u64)>,
}

impl<const W: usize> Offer<W> {
    pub fn new(task: Task<W>, circumstances: Circumstances, whole: Option<Arc<Self>>) -> Self {
        let features = [
            task.attempt.depth.rounds as usize,
            task.attempt.depth.left as usize,
            task.position.mark.hands.iter().copied().map(usize::from).sum::<usize>(),
            usize::from(task.most_nodes < u64::MAX / 2),
            circumstances.rank.map_or(0, |rank| 1 + rank),
            circumstances.answers,
            circumstances.likely.into(),
        ];
        let digits = features.into_iter().zip(RANGES);
        Self {
            task,
            kind: digits.fold(0, |kind, (value, range)| kind * range + value.min(range - 1)),
            whole,
            stage: AtomicU8::new(Stage::Open as u8),
            needed: AtomicBool::new(false),
            progress: AtomicU64::new(0),
            outcome: Mutex::new((None, 0)),
        }
    }

    pub fn stage(&self) -> Stage {
        use Stage::{Finished, Open, Started, Withdrawn};
        [Open, Started, Finished, Withdrawn][usize::from(self.stage.load(Acquire))]
    }

    fn advance(&self, from: Stage, to: Stage) -> bool {
        self.stage.compare_exchange(from as u8, to as u8, Release, Relaxed).is_ok()
    }

    /// This offer, and those that it is a part of.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |offer| offer.whole.as_deref())
    }

    /// Whether the calling thread is the one to work on it.
    pub fn start(&self) -> bool {
        self.advance(Stage::Open, Stage::Started)
    }

    pub fn finish(&self, verdict: Option<Verdict<W>>, nodes: u64) {
        *self.outcome.lock() = (verdict, nodes);
        self.advance(Stage::Started, Stage::Finished);
    }

    pub fn take_outcome(&self) -> (Option<Verdict<W>>, u64) {
        std::mem::take(&mut self.outcome.lock())
    }

    pub fn withdraw(&self) {
        self.stage.store(Stage::Withdrawn as u8, Relaxed);
    }

    /// Whether work on it has lost its point.
    pub fn is_moot(&self) -> bool {
        self.lineage().any(|offer| offer.stage() == Stage::Withdrawn)
    }
}
