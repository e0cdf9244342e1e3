//! Supersets: a set that contains another can go, and so can a vertex that lies in no set.
//!
//! Whoever hits the smaller set has hit the larger, and Staller cannot fill the larger before the
//! smaller. So every play ends at the same move, with the same winner.
//!
//! Claiming a vertex that lies in no set is a pass, and a counted one. No player gains by it: he
//! can instead claim any useful vertex and go on as if he had not, claiming another whenever his
//! plan asks for one that he already has. (Where Dominator owes a pass, he can take that at once.)

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// Drops the sets that contain one of `shrunk`, which must hold every set that may have become a
/// subset of another, and then the vertices that lie in no set.
#[inline]
pub(crate) fn reduce<const W: usize>(
    board: &Hypergraph<W>,
    mut state: State<W>,
    shrunk: Bits<W>,
) -> State<W> {
    for set in shrunk {
        if state.open.has(set) {
            let others = state.open - Bits::one(set);
            state.open -=
                board.members(state, set).fold(others, |all, v| all & board.holders(state, v));
        }
    }
    state.free = board.span(state, state.open);
    state
}
