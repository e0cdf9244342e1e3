//! Lists of sets, the smallest first, and the moves on them.

use crate::Player;
use crate::hypergraph::Bits;

/// Only the supersets of so many of the smallest new sets are looked for. A superset that stays costs
/// time, and changes no value.
const MOST_SUBSETS: usize = 16;
/// The same at the start.
const MOST_AT_START: usize = 256;

#[inline]
pub(super) fn contains<const W: usize>(set: Bits<W>, other: Bits<W>) -> bool {
    (other - set).is_empty()
}

pub(super) fn span<const W: usize>(sets: &[Bits<W>]) -> Bits<W> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}

/// The sets as a list, without repeats and without most supersets.
pub(super) fn ordered<const W: usize>(sets: impl Iterator<Item = Bits<W>>) -> Vec<Bits<W>> {
    let mut all: Vec<_> = sets.collect();
    all.sort_unstable_by_key(|&set| (set.len(), set.0));
    all.dedup();
    let mut kept: Vec<Bits<W>> = Vec::new();
    for set in all {
        if !kept.iter().take(MOST_AT_START).any(|&smaller| contains(set, smaller)) {
            kept.push(set);
        }
    }
    kept
}

/// The sets that Staller can fill with so many vertices.
#[inline]
pub(super) fn within_reach<const W: usize>(sets: &[Bits<W>], vertices: u16) -> &[Bits<W>] {
    &sets[..sets.partition_point(|set| set.len() <= vertices.into())]
}

/// Writes the list after a move.
#[inline]
pub(super) fn play<const W: usize>(
    sets: &[Bits<W>],
    mover: Player,
    vertex: usize,
    after: &mut Vec<Bits<W>>,
) {
    after.clear();
    after.extend_from_slice(sets);
    let length = match mover {
        Player::Dominator => keep(after, |set| !set.has(vertex)),
        Player::Staller => shrink(after, vertex),
    };
    after.truncate(length);
}

/// Moves the wanted sets to the front, with no branch to mispredict, and returns their number.
#[inline]
fn keep<const W: usize>(sets: &mut [Bits<W>], wanted: impl Fn(Bits<W>) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..sets.len() {
        let set = sets[index];
        sets[kept] = set;
        kept += usize::from(wanted(set));
    }
    kept
}

/// Takes a vertex out of every set, and returns how many are left once their supersets have gone.
#[inline]
fn shrink<const W: usize>(sets: &mut [Bits<W>], vertex: usize) -> usize {
    let (mut shrunk, mut count) = ([Bits::EMPTY; MOST_SUBSETS], 0);
    // A set that shrinks changes places with the first of its old size, which keeps the order.
    let (mut size, mut first) = (0, 0);
    for index in 0..sets.len() {
        let set = sets[index];
        if set.len() != size {
            (size, first) = (set.len(), index);
        }
        if set.has(vertex) {
            sets[index] = sets[first];
            sets[first] = set - Bits::one(vertex);
            if count < MOST_SUBSETS {
                shrunk[count] = sets[first];
                count += 1;
            }
            first += 1;
        }
    }
    keep(sets, |set| {
        shrunk[..count].iter().fold(true, |fine, &new| fine & (!contains(set, new) | (set == new)))
    })
}
