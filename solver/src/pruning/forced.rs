//! Forced moves: a set of one vertex must be hit at once, or Staller fills it.
//!
//! Under a bias, so must every set that she can fill in one turn. The order of Dominator's vertices
//! within his turn is of no account, so he may start with any one such set.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// The last vertices of those among `sets` that have only one, or `None` if one is empty.
#[inline]
pub(crate) fn threats<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    sets: Bits<W>,
) -> Option<Bits<W>> {
    let mut threats = Bits::EMPTY;
    for set in sets {
        let members = board.members(state, set);
        match members.len() {
            0 => return None,
            1 => threats |= members,
            _ => {}
        }
    }
    Some(threats)
}

/// The vertices of a smallest set; none if no set is left.
pub(crate) fn smallest<const W: usize>(board: &Hypergraph<W>, state: State<W>) -> Bits<W> {
    let sets = state.open.map(|set| board.members(state, set));
    sets.min_by_key(|members| members.len()).unwrap_or(Bits::EMPTY)
}
