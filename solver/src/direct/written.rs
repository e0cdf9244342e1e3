//! The goal of a proof by the direct search, and the lemmas that have been written for it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;
use mbd_core::{Bits, Count, Player};

use crate::proof::{Lemmas, Sink};
use crate::turn::Turn;

/// At first a proof becomes a lemma when it has so many steps.
const FEWEST_STEPS: usize = 32;
/// It always does with so many, which keeps a line short.
const MOST_STEPS: usize = 1 << 13;
/// What a lemma takes here and in the checker.
const LEMMA_BYTES: usize = 320;

/// What is to be proved.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub turn: Turn,
    pub hero: Player,
    pub bound: u8,
    /// The count that the lemmas speak of. If the search has another, they state only that the hero
    /// wins, so this one must not count the hero's moves.
    pub count: Count,
    /// Makes the proof an *outline*, in which about so many lemmas are stated and left unproved.
    pub gaps: Option<u64>,
}

/// The lemmas written for one goal, which the threads share.
pub(crate) struct Written<'a, 's> {
    /// For a position's key: its strongest lemma's clock, number and vertices.
    pub(super) known: DashMap<u128, (u16, u64, Bits<4>), ahash::RandomState>,
    pub(super) count: AtomicUsize,
    /// With every so many lemmas, the later ones are made twice as long. So they stay within memory.
    doubling: usize,
    pub(super) lemmas: &'a Lemmas,
    pub(super) sink: &'a Sink<'s>,
}

impl<'a, 's> Written<'a, 's> {
    /// For lemmas that may take a few times `bytes`.
    pub fn new(lemmas: &'a Lemmas, sink: &'a Sink<'s>, bytes: usize) -> Self {
        let (known, count) = Default::default();
        Self { known, count, doubling: (bytes / LEMMA_BYTES).max(1), lemmas, sink }
    }

    pub(super) fn longest_proof(&self) -> usize {
        (FEWEST_STEPS << (self.count.load(Relaxed) / self.doubling).min(16)).min(MOST_STEPS)
    }
}
