//! *Facts*: the direct search's costly verdicts, kept in the main table. So a store saves them, merges
//! them and hands them to a cluster's units, as it does the main search's bounds.
//!
//! An entry there holds four bounds, and two entries under one key are merged bound by bound. A fact
//! is therefore spelled out over several:
//!
//! | entry | its key is a hash of | it holds |
//! | --- | --- | --- |
//! | the head | the position and the clock | a tag; of two, the greater stays |
//! | each word | those, the tag and the word's place | 28 bits of the verdict, its zone and its move |
//! | the seal | the position, the clock and all the words | nothing: it is there or not |
//!
//! Only the seal is believed. Words that were lost, or mixed with another fact's, lead to no seal.

use mbd_core::{Bits, Player};
use mbd_storage::Entry as Bounds;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::table::Entry;
use super::{Clock, Direct, Verdict, sets};

/// A verdict is a fact if the logarithm of its work is at least this.
pub(super) const COSTLY: u8 = 10;
const WORD_BITS: usize = 28;
/// The first word begins with the move (8 bits), the work (6) and the winner (1). The zone follows,
/// with a bit for each vertex of the position.
const ZONE_AT: usize = 15;
const SEAL: u64 = u64::MAX;

/// For each clock, the work of its recent nodes. Facts are looked for only where that is high.
pub(super) struct Costliness([u32; 256]);

impl Costliness {
    const HIGH: u32 = 1 << (COSTLY - 2);

    pub fn new() -> Self {
        Self([16 * Self::HIGH; 256])
    }

    #[inline]
    pub fn of(&self, clock: Clock) -> u32 {
        self.0[usize::from(clock.vertices) % 256]
    }

    #[inline]
    pub fn is_high(&self, clock: Clock) -> bool {
        self.of(clock) >= Self::HIGH
    }

    /// Keeps the greatest, which fades with each later node.
    #[inline]
    pub fn note(&mut self, clock: Clock, work: u64) {
        let recent = &mut self.0[usize::from(clock.vertices) % 256];
        *recent = (*recent - *recent / 8).max(work.min(u32::MAX.into()) as u32);
    }
}

fn hash(key: u128, seed: u64) -> u128 {
    xxh3_128_with_seed(&key.to_le_bytes(), seed)
}

fn word_key(head: u128, tag: u8, place: usize) -> u128 {
    hash(head, u64::from(tag) << 8 | place as u64)
}

fn seal_key(head: u128, words: &[u32]) -> u128 {
    words.iter().fold(hash(head, SEAL), |key, &word| hash(key, word.into()))
}

/// Seven bits go into each bound, so that no lower one is above an upper one.
fn spell(word: u32) -> Bounds {
    let [a, b, c, d] = [0, 7, 14, 21].map(|shift| (word >> shift) as u8 & 127);
    Bounds { lower: [a, b], upper: [!c, !d] }
}

fn read(Bounds { lower: [a, b], upper: [c, d] }: Bounds) -> u32 {
    [!d, !c, b, a].into_iter().fold(0, |word, bits| word << 7 | u32::from(bits & 127))
}

impl<const W: usize> Direct<'_, W> {
    /// What is known of a position. The facts are asked where they are likely, or if `insist`.
    #[inline]
    pub(super) fn look_up(
        &mut self,
        key: u128,
        sets: &[Bits<W>],
        clock: Clock,
        insist: bool,
    ) -> Option<Entry<W>> {
        let known = self.table.get(key);
        let is_open = |known: Option<_>| known.and_then(|it| self.recall(it, clock)).is_none();
        if (insist || self.costliness.is_high(clock)) && is_open(known) {
            return self.with_facts(key, known, sets, clock);
        }
        known
    }

    /// Adds the fact for this clock or, for its move, that for the next easier one.
    fn with_facts(
        &mut self,
        key: u128,
        known: Option<Entry<W>>,
        sets: &[Bits<W>],
        clock: Clock,
    ) -> Option<Entry<W>> {
        if let Some((verdict, best, work)) = self.fact(key, sets, clock) {
            self.costliness.note(clock, 1 << work);
            let best = (verdict.winner == clock.turn.mover).then_some(best);
            return Some(self.record(key, known, (sets, clock), verdict, best, work));
        }
        known.or_else(|| {
            let minimiser = self.rules.minimiser();
            let turn = u16::from(self.rules.bias.of(minimiser));
            let vertices = match clock.turn.mover == minimiser {
                true => clock.vertices + turn,
                false => clock.vertices.checked_sub(turn)?,
            };
            let (verdict, best, _) = self.fact(key, sets, Clock { vertices, ..clock })?;
            (verdict.winner == clock.turn.mover).then_some(Entry { best, ..Entry::UNKNOWN })
        })
    }

    fn head_key(&self, key: u128, sets: &[Bits<W>], clock: Clock) -> u128 {
        hash(key, clock.vertices.min(self.enough(sets)).into())
    }

    /// The verdict, the move and the work.
    fn fact(&self, key: u128, sets: &[Bits<W>], clock: Clock) -> Option<(Verdict<W>, u8, u8)> {
        let head = self.head_key(key, sets, clock);
        let tag = Some(self.facts.get(head).lower[0]).filter(|&tag| tag != 0)?;
        let vertices = sets::span(sets);
        let places = 0..(ZONE_AT + vertices.len()).div_ceil(WORD_BITS);
        let words = Vec::from_iter(places.map(|at| read(self.facts.get(word_key(head, tag, at)))));
        if self.facts.get(seal_key(head, &words)) == Bounds::UNKNOWN {
            return None;
        }
        let has = |bit: usize| words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1 == 1;
        let zone = vertices.zip(ZONE_AT..).filter_map(|(v, bit)| has(bit).then_some(v)).collect();
        let winner = if has(ZONE_AT - 1) { Player::Staller } else { Player::Dominator };
        Some((Verdict { winner, zone }, words[0] as u8, (words[0] >> 8) as u8 & 63))
    }

    pub(super) fn keep_fact(
        &self,
        key: u128,
        (sets, clock): (&[Bits<W>], Clock),
        verdict: Verdict<W>,
        best: u8,
        work: u8,
    ) {
        let (head, vertices) = (self.head_key(key, sets, clock), sets::span(sets));
        let mut words = vec![0; (ZONE_AT + vertices.len()).div_ceil(WORD_BITS)];
        let is_hers = verdict.winner == Player::Staller;
        words[0] = u32::from(best) | u32::from(work) << 8 | u32::from(is_hers) << (ZONE_AT - 1);
        for (vertex, bit) in vertices.zip(ZONE_AT..) {
            words[bit / WORD_BITS] |= u32::from(verdict.zone.has(vertex)) << (bit % WORD_BITS);
        }
        let seal = seal_key(head, &words);
        let (tag, put) =
            ((seal as u8).max(1), |key, entry| self.facts.tighten(key, entry, 1 << work));
        for (place, &word) in words.iter().enumerate() {
            put(word_key(head, tag, place), spell(word));
        }
        put(seal, spell(1));
        put(head, Bounds { lower: [tag, 0], ..Bounds::UNKNOWN });
    }
}
