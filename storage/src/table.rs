//! The table of proven bounds that all search threads share.
//!
//! Each shard has its own slots, journal buffer and list of sorted files, so a call takes one lock
//! and writes to no cache line that another shard uses.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::entry::{Bound, Entry, effort};
use crate::journal::Journal;
use crate::segment::Segment;
use crate::slots::{Slots, reserve};

const MOST_SHARDS: usize = 64;
const LEAST_SHARD_BYTES: usize = 64 << 10;
/// The changes that a shard collects before it hands them to the journal.
const BATCH: usize = 512;

/// A map from well-mixed 128-bit keys to proven bounds, within a fixed memory budget.
pub struct Table {
    shards: Box<[Padded]>,
    shard_bytes: usize,
    journal: Option<Arc<Journal>>,
    contradicted: AtomicBool,
}

#[derive(Default)]
#[repr(align(128))]
struct Padded(Mutex<Shard>);

#[derive(Default)]
struct Shard {
    /// Reserved at the first insertion. An entry here includes what the files said of its key.
    slots: Option<Slots>,
    unsaved: Vec<Bound>,
    files: Vec<Arc<Segment>>,
    /// Whether the files may know more than the slots: false while all they hold came from slots
    /// that have lost nothing.
    consult_files: bool,
}

impl Table {
    /// An empty table that will use at most `bytes` of memory, and only as much as it needs.
    pub fn new(mut bytes: usize) -> Table {
        // Where address space is limited, leave the rest of the program as much as the table takes.
        while cfg!(any(unix, windows))
            && bytes > LEAST_SHARD_BYTES
            && reserve(bytes.saturating_mul(2)).is_none()
        {
            bytes /= 2;
        }
        let count = 1 << (bytes / LEAST_SHARD_BYTES).clamp(1, MOST_SHARDS).ilog2();
        Table {
            shards: (0..count).map(|_| Padded::default()).collect(),
            shard_bytes: bytes / count,
            journal: None,
            contradicted: AtomicBool::new(false),
        }
    }

    /// What is known about `key`, in memory or in a store's files: [`Entry::UNKNOWN`] on a miss.
    #[inline]
    pub fn get(&self, key: u128) -> Entry {
        let shard = self.shard(key).lock();
        if let Some(slots) = &shard.slots
            && let Some(slot) = slots.find(key)
        {
            return slots.entry(slot);
        }
        self.on_disk(&shard, key).entry
    }

    /// Merges `entry`, proved in `work` nodes, with what is known, and returns the result.
    ///
    /// A result whose lower bound exceeds its upper is returned but not stored, and sets
    /// [`Table::contradicted`]. When memory is full, entries of little work make room.
    pub fn tighten(&self, key: u128, entry: Entry, work: u64) -> Entry {
        let shard = &mut *self.shard(key).lock();
        let slots = shard.slots.as_ref();
        let held = slots.and_then(|slots| slots.find(key).map(|slot| (slot, slots.read(slot))));
        let old = held.map_or_else(|| self.on_disk(shard, key), |(_, bound)| bound);
        let new = old.meet(Bound { key, entry, effort: effort(work) });
        if new.entry.is_contradictory() {
            self.contradict();
            return new.entry;
        }
        if new.entry == Entry::UNKNOWN {
            return new.entry;
        }
        if shard.slots.is_none() {
            shard.slots = Slots::new(self.shard_bytes);
        }
        match (&mut shard.slots, held) {
            (Some(slots), Some((slot, _))) => slots.write(slot, new),
            (Some(slots), None) => slots.insert(new),
            (None, _) => {}
        }
        shard.consult_files |= shard.slots.as_ref().is_none_or(Slots::has_evicted);
        if new.entry != old.entry
            && let Some(journal) = &self.journal
        {
            shard.unsaved.push(new);
            if shard.unsaved.len() == BATCH {
                journal.write(&mut shard.unsaved);
            }
        }
        new.entry
    }

    /// Whether a lower bound has ever exceeded its upper bound.
    pub fn contradicted(&self) -> bool {
        self.contradicted.load(Ordering::Relaxed)
    }

    /// The number of entries in memory. Those only in a store's files are not counted.
    pub fn len(&self) -> u64 {
        let len = |shard: &Padded| shard.0.lock().slots.as_ref().map_or(0, Slots::len) as u64;
        self.shards.iter().map(len).sum()
    }

    /// Whether memory holds no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A table that journals its changes. `inherits` says whether earlier runs left bounds.
    pub(crate) fn backed(bytes: usize, journal: Arc<Journal>, inherits: bool) -> Table {
        let mut table = Table::new(bytes);
        table.journal = Some(journal);
        for shard in &mut table.shards {
            let shard = shard.0.get_mut();
            shard.unsaved.reserve_exact(BATCH);
            shard.consult_files = inherits;
        }
        table
    }

    /// Replaces the sorted files that a miss consults.
    pub(crate) fn publish(&self, files: &[Arc<Segment>]) {
        for shard in &self.shards {
            shard.0.lock().files = files.to_vec();
        }
    }

    /// Notes that the files hold bounds that never passed through memory.
    pub(crate) fn consult_files(&self) {
        for shard in &self.shards {
            shard.0.lock().consult_files = true;
        }
    }

    /// Tightens the entry in memory, if there is one, with a bound that goes straight to a file.
    pub(crate) fn refresh(&self, bound: Bound) {
        if let Some(slots) = &mut self.shard(bound.key).lock().slots
            && let Some(slot) = slots.find(bound.key)
        {
            match slots.read(slot).meet(bound) {
                both if both.entry.is_contradictory() => self.contradict(),
                both => slots.write(slot, both),
            }
        }
    }

    /// The sorted files that a miss consults.
    pub(crate) fn files(&self) -> Vec<Arc<Segment>> {
        self.shards[0].0.lock().files.clone()
    }

    /// Hands every buffered change to the journal.
    pub(crate) fn flush(&self) {
        if let Some(journal) = &self.journal {
            for shard in &self.shards {
                journal.write(&mut shard.0.lock().unsaved);
            }
        }
    }

    pub(crate) fn contradict(&self) {
        self.contradicted.store(true, Ordering::Relaxed);
    }

    #[inline]
    fn shard(&self, key: u128) -> &Mutex<Shard> {
        &self.shards[(key >> 120) as usize & (self.shards.len() - 1)].0
    }

    #[inline]
    fn on_disk(&self, shard: &Shard, key: u128) -> Bound {
        let unknown = Bound { key, entry: Entry::UNKNOWN, effort: 0 };
        if !shard.consult_files {
            return unknown;
        }
        let bound = shard.files.iter().filter_map(|file| file.get(key)).fold(unknown, Bound::meet);
        if bound.entry.is_contradictory() {
            self.contradict();
            return unknown;
        }
        bound
    }
}
