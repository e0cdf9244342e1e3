//! From a connected part to its key and its known bounds.

use mbd_storage::Entry;
use xxhash_rust::xxh3::xxh3_128;

use super::Worker;
use crate::board::State;
use crate::pruning::Rule;
use crate::pruning::sum::Both;
use crate::range::Range;
use crate::relabel::Relabeller;
use crate::{Count, Player, Rules};

#[derive(Clone, Copy)]
struct Slot<const W: usize> {
    part: State<W>,
    key: [u64; 2],
    on_sight: Both,
}

/// The keys of recent parts, so that a part is not relabelled every time that it is met.
pub(super) struct Keys<const W: usize> {
    relabeller: Box<Relabeller<W>>,
    slots: Vec<Slot<W>>,
    /// Added to every part's key, to keep the counts and biases apart.
    pub salt: u128,
}

pub(super) fn salt(rules: Rules) -> u128 {
    match (rules.count, rules.bias) {
        (Count::Dominator, _) if rules.is_unbiased() => 0,
        (count, bias) => xxh3_128(&[count as u8, bias.dominator.get(), bias.staller.get()]),
    }
}

impl<const W: usize> Keys<W> {
    pub fn new(order: usize, rules: Rules) -> Self {
        let salt = salt(rules);
        let empty = Slot { part: State::EMPTY, key: [0; 2], on_sight: Both::UNKNOWN };
        Self {
            salt,
            relabeller: Relabeller::new(),
            slots: vec![empty; 1 << (order / 2).clamp(4, 14)],
        }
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
                Slot { part, key: [key as u64, (key >> 64) as u64], on_sight: self.on_sight(part) };
        }
        let Slot { key, on_sight, .. } = self.keys.slots[index];
        let key = u128::from(key[0]) | u128::from(key[1]) << 64;
        if (on_sight.d.is_exact() && on_sight.s.is_exact()) || !self.uses(Rule::NoSkip) {
            return (key, on_sight);
        }
        (key, on_sight.meet(self.stored(key)))
    }

    /// The key of a connected part, and its vertices in the order of their new labels.
    pub(super) fn relabel(&mut self, part: State<W>) -> (u128, impl Iterator<Item = u8>) {
        let key = self.keys.relabeller.key_unless(self.board, part, || self.team.stopped());
        let key = key.wrapping_add(self.keys.salt);
        #[cfg(feature = "faults")]
        let key = crate::fault::key(self.setting.fault, key);
        (key, self.keys.relabeller.order().take(part.free.len()))
    }

    /// What the table holds under a key.
    pub(super) fn stored(&self, key: u128) -> Both {
        let Entry { lower, upper } = self.setting.table.get(key);
        let [d, s] = [0, 1].map(|side| Range { lower: lower[side], upper: upper[side] });
        if self.uses(Rule::NoSkip) {
            Both { d, s }.ordered(self.setting.rules.count)
        } else {
            Both { d, s }
        }
    }

    pub(super) fn store(&self, key: u128, mover: Player, range: Range, work: u64) {
        let mut entry = Entry::UNKNOWN;
        (entry.lower[mover as usize], entry.upper[mover as usize]) = (range.lower, range.upper);
        self.setting.table.tighten(key, entry, work);
    }
}
