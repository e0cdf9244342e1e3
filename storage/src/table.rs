//! The table of proven bounds that all search threads share.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::entry::{Bound, Entry, effort};
use crate::slots::{Slots, reserve};

const MOST_SHARDS: usize = 64;
const LEAST_SHARD_BYTES: usize = 64 << 10;

/// A map from well-mixed 128-bit keys to proven bounds, within a fixed memory budget.
pub struct Table {
    shards: Box<[Padded]>,
    shard_bytes: usize,
    contradicted: AtomicBool,
}

#[derive(Default)]
#[repr(align(128))]
struct Padded(Mutex<Option<Slots>>);

impl Table {
    /// An empty table that will use at most `bytes` of memory, and only as much as it needs.
    pub fn new(mut bytes: usize) -> Table {
        // Where address space is limited, leave the rest of the program as much as the table takes.
        while bytes > LEAST_SHARD_BYTES && reserve(bytes.saturating_mul(2)).is_none() {
            bytes /= 2;
        }
        let count = 1 << (bytes / LEAST_SHARD_BYTES).clamp(1, MOST_SHARDS).ilog2();
        Table {
            shards: (0..count).map(|_| Padded::default()).collect(),
            shard_bytes: bytes / count,
            contradicted: AtomicBool::new(false),
        }
    }

    /// What is known about `key`: [`Entry::UNKNOWN`] on a miss.
    #[inline]
    pub fn get(&self, key: u128) -> Entry {
        let shard = self.shard(key).lock();
        shard
            .as_ref()
            .and_then(|slots| Some(slots.entry(slots.find(key)?)))
            .unwrap_or(Entry::UNKNOWN)
    }

    /// Merges `entry`, proved in `work` nodes, with what is known, and returns the result.
    pub fn tighten(&self, key: u128, entry: Entry, work: u64) -> Entry {
        let mut shard = self.shard(key).lock();
        if shard.is_none() {
            *shard = Slots::new(self.shard_bytes);
        }
        let Some(slots) = shard.as_mut() else { return entry };
        let slot = slots.find(key);
        let old =
            slot.map_or(Bound { key, entry: Entry::UNKNOWN, effort: 0 }, |slot| slots.read(slot));
        let new = Bound { key, entry: old.entry.meet(entry), effort: old.effort.max(effort(work)) };
        if new.entry.is_contradictory() {
            self.contradicted.store(true, Ordering::Relaxed);
        } else if let Some(slot) = slot {
            slots.write(slot, new);
        } else if new.entry != old.entry {
            slots.insert(new);
        }
        new.entry
    }

    /// Whether a lower bound has ever exceeded its upper bound.
    pub fn contradicted(&self) -> bool {
        self.contradicted.load(Ordering::Relaxed)
    }

    /// The number of entries in memory.
    pub fn len(&self) -> u64 {
        self.shards.iter().map(|shard| shard.0.lock().as_ref().map_or(0, Slots::len) as u64).sum()
    }

    /// Whether memory holds no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn shard(&self, key: u128) -> &Mutex<Option<Slots>> {
        &self.shards[(key >> 120) as usize & (self.shards.len() - 1)].0
    }
}
