//! From a connected part to its key and its known bounds.

use mbd_storage::Entry;

use super::Worker;
use crate::Player;
use crate::board::State;
use crate::pruning::sum::Both;
use crate::pruning::{Rule, packing, pairing};
use crate::range::{INF, Range};
use crate::relabel::Relabeller;

/// A part with at most this many sets is paired on sight; larger ones only when they are searched.
const PAIR_ON_SIGHT: usize = 4;

#[derive(Clone, Copy)]
struct Slot<const W: usize> {
    part: State<W>,
    key: [u64; 2],
    /// What packing and pairing give.
    range: Range,
}

/// The keys of recent parts, so that a part is not relabelled every time that it is met.
pub(super) struct Keys<const W: usize> {
    relabeller: Box<Relabeller<W>>,
    slots: Vec<Slot<W>>,
}

impl<const W: usize> Keys<W> {
    pub fn new(order: usize) -> Self {
        let empty = Slot { part: State::EMPTY, key: [0; 2], range: Range::UNKNOWN };
        Self { relabeller: Relabeller::new(), slots: vec![empty; 1 << (order / 2).clamp(4, 14)] }
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The key of a connected part, and its bounds in the game without a pass owed.
    pub(super) fn part(&mut self, part: State<W>) -> (u128, Both) {
        let words = part.open.0.iter().chain(&part.free.0);
        let hash = words.fold(0u64, |hash, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        });
        let index = (hash >> 40) as usize & (self.keys.slots.len() - 1);
        if self.keys.slots[index].part != part {
            self.work += 1;
            let key = self.relabel(part).0;
            self.keys.slots[index] =
                Slot { part, key: [key as u64, (key >> 64) as u64], range: self.on_sight(part) };
        }
        let Slot { key, range, .. } = self.keys.slots[index];
        let key = u128::from(key[0]) | u128::from(key[1]) << 64;
        if range.is_exact() || !self.uses(Rule::NoSkip) {
            return (key, Both { d: range, s: range });
        }
        let Both { d, s } = self.stored(key);
        (key, Both { d: d.meet(range), s: s.meet(range) })
    }

    /// The key of a connected part, and its vertices in the order of their new labels.
    pub(super) fn relabel(&mut self, part: State<W>) -> (u128, impl Iterator<Item = u8>) {
        let key = self.keys.relabeller.key(self.board, part);
        #[cfg(feature = "faults")]
        let key = crate::fault::key(self.setting.fault, key);
        (key, self.keys.relabeller.order().take(part.free.len()))
    }

    fn on_sight(&self, part: State<W>) -> Range {
        let mut range = Range::UNKNOWN;
        if self.uses(Rule::Packing) {
            range.lower = packing::find(self.board, part).len().min(usize::from(INF)) as u8;
        }
        if self.uses(Rule::Pairing) && part.open.len() <= PAIR_ON_SIGHT {
            range.upper = pairing::find(self.board, part, |_| ()).unwrap_or(INF);
        }
        range
    }

    /// What the table holds under a key.
    pub(super) fn stored(&self, key: u128) -> Both {
        let Entry { lower, upper } = self.setting.table.get(key);
        let [mut d, mut s] = [0, 1].map(|side| Range { lower: lower[side], upper: upper[side] });
        if self.uses(Rule::NoSkip) {
            (d.upper, s.lower) = (d.upper.min(s.upper), s.lower.max(d.lower));
        }
        Both { d, s }
    }

    pub(super) fn store(&self, key: u128, mover: Player, range: Range, work: u64) {
        let mut entry = Entry::UNKNOWN;
        (entry.lower[mover as usize], entry.upper[mover as usize]) = (range.lower, range.upper);
        self.setting.table.tighten(key, entry, work);
    }
}
