//! The direct search's transposition table, which its threads share without locks.
//!
//! An entry is a check word, a word of bounds, and a zone for each player. The check word is half of the
//! position's 128-bit key mixed with all the rest, so an entry that two threads have torn matches
//! nothing. The word of bounds holds 30 more bits of the key, and the entry's place yet more.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use mbd_core::Bits;

/// The words in use at first. More are used as they fill, so a short search touches few pages.
const FIRST_WORDS: usize = 1 << 14;
/// The words of the widest bucket.
const LEAST_WORDS: usize = 32;
const BUSY_SLOTS: usize = 1 << 12;

pub(crate) struct Table {
    words: Vec<AtomicU64>,
    in_use: AtomicUsize,
    written: AtomicUsize,
    /// Marks of the moves that some thread is searching. They only steer.
    busy: Vec<AtomicU64>,
}

/// What is proved of one position. The numbers are the minimiser's vertices.
#[derive(Clone, Copy)]
pub(super) struct Entry<const W: usize> {
    /// He loses with fewer than this.
    pub lower: u16,
    /// He wins with this many.
    pub upper: u16,
    /// The zones of those two proofs.
    pub zones: [Bits<W>; 2],
    /// The last move that won, or any vertex.
    pub best: u8,
    /// The logarithm of the nodes that it cost.
    pub work: u8,
}

impl<const W: usize> Entry<W> {
    pub const NEVER: u16 = 1023;
    pub const UNKNOWN: Self =
        Self { lower: 0, upper: Self::NEVER, zones: [Bits::EMPTY; 2], best: 0, work: 0 };
}

/// The key of a list of sets, in any order, and of whatever `salt` stands for.
#[inline]
pub(super) fn key<const W: usize>(sets: &[Bits<W>], salt: u64) -> u128 {
    let of_set = |set: &Bits<W>| {
        let [low, high] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7345]
            .map(|seed| set.0.iter().fold(seed, |hash, &word| mix(mix(hash ^ word))));
        u128::from(low) | u128::from(high) << 64
    };
    sets.iter().map(of_set).fold(of_set(&Bits([!salt; W])).rotate_left(37), u128::wrapping_add)
}

/// A bijection in which each bit affects many.
#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        let words = crate::words::zeroed(bytes, LEAST_WORDS);
        let in_use = AtomicUsize::new(words.len().min(FIRST_WORDS));
        Self { words, in_use, written: AtomicUsize::new(0), busy: bytemuck::zeroed_vec(BUSY_SLOTS) }
    }

    /// A key's two entries: one for the costliest position, and one for the latest.
    #[inline]
    fn bucket<const W: usize>(&self, key: u128) -> [&[AtomicU64]; 2] {
        let start = ((key >> 64) as usize).wrapping_mul(8 * W) & (self.in_use.load(Relaxed) - 1);
        let bucket = &self.words[start..start + 8 * W];
        [&bucket[..2 + 2 * W], &bucket[4 * W..][..2 + 2 * W]]
    }

    #[inline]
    pub(super) fn get<const W: usize>(&self, key: u128) -> Option<Entry<W>> {
        self.bucket::<W>(key).into_iter().find_map(|slot| {
            let bounds = Some(slot[1].load(Relaxed)).filter(|bounds| bounds >> 34 == tag(key))?;
            let zone = |side: usize| {
                Bits(std::array::from_fn(|word| slot[2 + side * W + word].load(Relaxed)))
            };
            let zones = [zone(0), zone(1)];
            (slot[0].load(Relaxed) == check(key, bounds, zones)).then_some(Entry {
                lower: bounds as u16 & 1023,
                upper: (bounds >> 10) as u16 & 1023,
                zones,
                best: (bounds >> 20) as u8,
                work: (bounds >> 28) as u8 & 63,
            })
        })
    }

    #[inline]
    pub(super) fn put<const W: usize>(&self, key: u128, entry: Entry<W>) {
        let Entry { lower, upper, zones, best, work } = entry;
        let [costly, latest] = self.bucket::<W>(key);
        let held = costly[1].load(Relaxed);
        let slot =
            if held >> 34 == tag(key) || held >> 28 & 63 <= work.into() { costly } else { latest };
        let bounds = u64::from(lower)
            | u64::from(upper) << 10
            | u64::from(best) << 20
            | u64::from(work) << 28
            | tag(key) << 34;
        let words = [check(key, bounds, zones), bounds]
            .into_iter()
            .chain(zones.into_iter().flat_map(|zone| zone.0));
        slot.iter().zip(words).for_each(|(place, word)| place.store(word, Relaxed));
    }

    /// Counts nodes, of which about one in four is stored, and doubles the words in use once they
    /// could be half full.
    pub(super) fn note<const W: usize>(&self, nodes: usize) {
        let (words, in_use) = (4 * W * nodes, self.in_use.load(Relaxed));
        let before = self.written.fetch_add(words, Relaxed);
        if before + words >= in_use * 2
            && in_use < self.words.len()
            && self.in_use.compare_exchange(in_use, 2 * in_use, Relaxed, Relaxed).is_ok()
        {
            // Each entry will be looked for either where it is, or `in_use` words further on.
            let (low, high) = self.words.split_at(in_use);
            low.iter().zip(high).for_each(|(from, to)| to.store(from.load(Relaxed), Relaxed));
        }
    }

    /// The slot that marks a move as taken, and the mark.
    #[inline]
    pub(super) fn mark(&self, key: u128, clock: u16, vertex: usize) -> (&AtomicU64, u64) {
        let mark = mix(key as u64 ^ u64::from(clock) << 8 ^ vertex as u64);
        (&self.busy[mark as usize % BUSY_SLOTS], mark)
    }
}

#[inline]
fn tag(key: u128) -> u64 {
    (key >> 98) as u64
}

#[inline]
fn check<const W: usize>(key: u128, bounds: u64, zones: [Bits<W>; 2]) -> u64 {
    zones
        .into_iter()
        .flat_map(|zone| zone.0)
        .fold(mix(key as u64 ^ bounds), |hash, word| mix(hash ^ word))
}
