//! The potential of Erdős and Selfridge: the sum of `2^-size` over the sets.
//!
//! Give each vertex the weight of its sets. Dominator claims the heaviest, which takes that much off
//! the potential, and Staller's next vertex adds no more. So a potential under 1 at his turn stays so,
//! and no set is ever empty, which alone would weigh 1. Her move at most doubles it. This shows who
//! wins the unbiased game, and says nothing of how soon.

use mbd_core::Player;

use crate::hypergraph::{Hypergraph, State};

/// Whether the potential shows that Dominator wins.
pub(crate) fn wins<const W: usize>(board: &Hypergraph<W>, state: State<W>, mover: Player) -> bool {
    wins_on(state.open.map(|set| board.members(state, set).len()), mover)
}

/// The same for sets of these sizes. Tiny weights are rounded up, and 65,535 sets cannot overflow.
#[inline]
pub(crate) fn wins_on(sizes: impl Iterator<Item = usize>, mover: Player) -> bool {
    const ONE: u64 = 1 << 48;
    let potential: u64 = sizes.map(|size| ONE >> size.min(48)).sum();
    potential < ONE >> u32::from(mover == Player::Staller)
}
