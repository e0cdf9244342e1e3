//! Pairings and peels.
//!
//! *Peel.* For a pair `{a, b}`, drop the sets that hold both, and remove `a` and `b` from the rest.
//! Dominator plays his strategy for that position, and answers either of the pair with the other.
//! If he finishes with the pair untouched, he takes one of it. So the value is at most one more
//! than the peeled position's, whoever starts.
//!
//! *Pairing.* Peeling `k` disjoint pairs until no set is left shows a value of at most `k`.

use crate::bits::Bits;
use crate::board::{Board, State};

/// The position with a pair peeled off.
#[inline]
pub(crate) fn peel<const W: usize>(
    board: &Board<W>,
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

/// Looks greedily for a pairing, gives each pair to `each`, and returns how many there are.
pub(crate) fn find<const W: usize>(
    board: &Board<W>,
    mut state: State<W>,
    mut each: impl FnMut((usize, usize)),
) -> Option<u8> {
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
        let pair = pairs(board.members(state, tightest)).take(28).max_by_key(worth)?;
        each(pair);
        state = peel(board, state, pair);
        count += 1;
    }
    Some(count)
}
