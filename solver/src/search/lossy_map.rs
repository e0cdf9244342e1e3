//! A forgetful map from hashes to words, shared by all threads without locks.
//!
//! Its words only steer the search, so a lost or mistaken one costs time and never a value.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The slots in use at first. More are used as they fill, so a short search touches few pages.
const FIRST_SLOTS: usize = 1 << 12;

/// A slot holds the hash's high half above the word.
pub(crate) struct LossyMap {
    slots: Vec<AtomicU64>,
    in_use: AtomicUsize,
    filled: AtomicUsize,
}

impl LossyMap {
    pub fn new(bytes: usize) -> Self {
        let slots = crate::words::zeroed(bytes, 16);
        let in_use = AtomicUsize::new(slots.len().min(FIRST_SLOTS));
        Self { slots, in_use, filled: AtomicUsize::new(0) }
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.slots[hash as usize & (self.in_use.load(Relaxed) - 1)]
    }

    /// The word under this hash, or 0 if there is none or it was forgotten.
    #[inline]
    pub fn get(&self, hash: u64) -> u32 {
        let slot = self.slot(hash).load(Relaxed);
        if (slot ^ hash) >> 32 == 0 { slot as u32 } else { 0 }
    }

    /// Every word, after the high half of its hash.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32)> {
        let slots = self.slots[..self.in_use.load(Relaxed)].iter().map(|slot| slot.load(Relaxed));
        slots.filter(|&slot| slot != 0).map(|slot| ((slot >> 32) as u32, slot as u32))
    }

    /// Changes a word, and returns what it was.
    #[inline]
    pub fn update(&self, hash: u64, change: impl FnOnce(u32) -> u32) -> u32 {
        let old = self.get(hash);
        self.slot(hash).store(hash >> 32 << 32 | u64::from(change(old)), Relaxed);
        let in_use = self.in_use.load(Relaxed);
        if old == 0 && in_use < self.slots.len() && self.filled.fetch_add(1, Relaxed) == in_use / 4
        {
            // Each word will be looked for either where it is, or `in_use` slots further on.
            let (low, high) = self.slots.split_at(in_use);
            low.iter().zip(high).for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
            self.filled.store(in_use / 4, Relaxed);
            self.in_use.store(2 * in_use, Relaxed);
        }
        old
    }
}
