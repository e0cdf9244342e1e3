//! Looking for a pairing in a list of sets. `pruning/pairing.rs` says why one wins.

use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bits, Count, Popcount};

use super::sets::PerVertex;
use super::{Clock, Direct, UNLIMITED};
use crate::pruning::Rule;
use crate::pruning::walk::MOST_PARTNERS;

/// A walk that lacks one set goes on for so many steps without a gain.
const PATIENCE: u32 = 150;
/// The steps of a walk that count as one node.
const STEPS_PER_EFFORT: u32 = 24;

impl<const W: usize> Direct<'_, W> {
    /// The vertices of a pairing that wins in time with Staller to move, if one is found. `each` is
    /// given its groups.
    #[inline]
    pub(super) fn pairing(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        mut each: impl FnMut(Bits<W>),
    ) -> Option<Bits<W>> {
        if clock.turn.mover != Staller || !self.uses(Rule::Pairing) {
            return None;
        } else if !self.may_walk(sets, clock) {
            let most = if self.rules.count == Count::Staller { UNLIMITED } else { clock.vertices };
            return greedy(sets, usize::from(self.rules.bias.of(Staller)) + 1, most, each);
        }
        self.walk_on(sets, false)?;
        // A pair may have lost its last set of its own to later ones, and would only swell the zone.
        let (mut open, mut zone) = (sets.to_vec(), Bits::EMPTY);
        for &(a, b) in &self.walk.pairs {
            let (pair, before) = (Bits::one(a.into()) | Bits::one(b.into()), open.len());
            open.retain(|&set| !set.contains(pair));
            if open.len() < before {
                each(pair);
                zone |= pair;
            }
        }
        Some(zone)
    }

    /// A move of Dominator's after which he has a pairing, if one is found.
    #[inline]
    pub(super) fn move_to_pairing(&mut self, sets: &[Bits<W>], clock: Clock) -> Option<u8> {
        (clock.turn.mover == Dominator && self.may_walk(sets, clock))
            .then(|| self.walk_on(sets, true))?
    }

    /// A walk repays its time where the number of pairs is of no account.
    #[inline]
    pub(super) fn may_walk(&self, sets: &[Bits<W>], clock: Clock) -> bool {
        self.uses(Rule::Walk) && sets.len() <= 256 && clock.vertices >= self.enough(sets)
    }

    /// Walks to a pairing of all the sets or, if he `opens`, of all but those of one unpaired vertex.
    /// Returns that vertex, or any.
    fn walk_on(&mut self, sets: &[Bits<W>], opens: bool) -> Option<u8> {
        if sets.len() <= 64 {
            self.walk_with::<1>(sets, opens)
        } else {
            self.walk_with::<4>(sets, opens)
        }
    }

    fn walk_with<const S: usize>(&mut self, sets: &[Bits<W>], opens: bool) -> Option<u8> {
        let (mut steps, mut fewest, mut last_gain, mut found) = (0, usize::MAX, 0, None);
        self.walk.run::<W, S>(sets, |pairs, unserved| {
            let common = unserved.fold(Bits::ALL.when(opens), |common, set| common & sets[set]);
            if unserved.is_empty() {
                found = Some(pairs.first().map_or(0, |pair| pair.0));
            } else if !common.is_empty() {
                let paired: Bits<W> =
                    pairs.iter().flat_map(|&(a, b)| [a.into(), b.into()]).collect();
                found = (common - paired).next().map(|vertex| vertex as u8);
            }
            if unserved.len() < fewest {
                (fewest, last_gain) = (unserved.len(), steps);
            }
            steps += 1;
            // The nearer it has come, the longer it goes on.
            let wanted = fewest.saturating_sub(usize::from(opens) * 2).max(1) as u32;
            found.is_none()
                && (steps - last_gain) * wanted * wanted <= PATIENCE.max(3 * wanted * wanted)
        });
        self.effort += u64::from(steps / STEPS_PER_EFFORT);
        found
    }
}

/// Looks greedily for at most `most` disjoint groups of `size`, one inside every set. Gives each to
/// `each`, and returns their vertices. It tries only lists of up to 64 sets.
#[inline]
fn greedy<const W: usize>(
    sets: &[Bits<W>],
    size: usize,
    most: u16,
    mut each: impl FnMut(Bits<W>),
) -> Option<Bits<W>> {
    if sets.len() > 64 {
        return None;
    }
    let mut holders = PerVertex::<u64, W>::new(0);
    for (index, set) in sets.iter().enumerate() {
        set.for_each(|vertex| holders[vertex] |= 1 << index);
    }
    let (mut open, mut used) = (u64::MAX >> (64 - sets.len().max(1)), Bits::EMPTY);
    for _ in 0..most {
        let tightest = Bits([open]).map(|index| sets[index] - used).min_by_key(|set| set.len())?;
        let (mut later, mut best) = (tightest, None);
        for _ in 1..MOST_PARTNERS {
            let Some(a) = later.next() else { break };
            for b in later {
                let (both, either) =
                    (holders[a] & holders[b] & open, (holders[a] ^ holders[b]) & open);
                let worth = 4 * both.popcount() as i32 - either.popcount() as i32;
                if best.is_none_or(|(other, _, _)| worth > other) {
                    best = Some((worth, a, b));
                }
            }
        }
        let (_, a, b) = best?;
        let (mut group, mut covered) =
            (Bits::one(a) | Bits::one(b), holders[a] & holders[b] & open);
        for _ in 2..size {
            let next =
                (tightest - group).max_by_key(|&vertex| (holders[vertex] & covered).popcount())?;
            (group, covered) = (group | Bits::one(next), covered & holders[next]);
        }
        each(group);
        (used, open) = (used | group, open & !covered);
        if open == 0 {
            return Some(used);
        }
    }
    None
}
