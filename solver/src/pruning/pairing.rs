//! Pairings and peels.
//!
//! *Peel.* For a pair `{a, b}`, drop the sets that hold both, and remove `a` and `b` from the rest.
//! Dominator plays his strategy for that position, and answers either of the pair with the other.
//! If he finishes with the pair untouched, he takes one of it. So the value is at most one more
//! than the peeled position's, whoever starts.
//!
//! *Pairing.* Peeling `k` disjoint pairs until no set is left shows a value of at most `k`.
//!
//! Under a bias `D:S` with `D >= S`, groups of `S + 1` take the place of pairs. Staller's turn fills
//! none and touches at most `S`, and Dominator enters each of those in his next. So he wins with one
//! vertex of each group.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// The position with a pair peeled off.
#[inline]
pub(crate) fn peel<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    (a, b): (usize, usize),
) -> State<W> {
    State {
        open: state.open - (board.holders(state, a) & board.holders(state, b)),
        free: state.free - Bits::one(a) - Bits::one(b),
    }
}

/// Every pair of a set's vertices.
pub(crate) fn pairs<const W: usize>(mut members: Bits<W>) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || members.next().map(|a| (a, members)))
        .flat_map(|(a, later)| later.map(move |b| (a, b)))
}

/// Looks greedily for disjoint groups of `size`, one inside every set. Gives each group to `each`,
/// and returns how many there are.
pub(crate) fn find<const W: usize>(
    board: &Hypergraph<W>,
    mut state: State<W>,
    size: usize,
    mut each: impl FnMut(Bits<W>),
) -> Option<usize> {
    let mut count = 0;
    while let Some(tightest) = state.open.min_by_key(|&set| board.members(state, set).len()) {
        let worth = |&(a, b): &(usize, usize)| {
            let (first, second) = (board.holders(state, a), board.holders(state, b));
            let both = first & second;
            let harm: i32 = ((first | second) - both)
                .map(|set| match board.members(state, set).len() {
                    0..=2 => 1000,
                    3 => 3,
                    _ => 1,
                })
                .sum();
            16 * both.len() as i32 - harm
        };
        let members = board.members(state, tightest);
        let (a, b) = pairs(members).take(28).max_by_key(worth)?;
        let mut group = State {
            open: board.holders(state, a) & board.holders(state, b),
            free: Bits::one(a) | Bits::one(b),
        };
        for _ in 2..size {
            let next =
                (members - group.free).max_by_key(|&vertex| board.holders(group, vertex).len())?;
            group = State { open: board.holders(group, next), free: group.free | Bits::one(next) };
        }
        each(group.free);
        state = state.without(group);
        count += 1;
    }
    Some(count)
}
