//! Dominated moves: if every set with `a` also has `b`, neither player needs to try `a`.
//!
//! Compare the position after claiming `b` with the one after claiming `a`, and swap the two names.
//! After Dominator's `b`, the sets left are some of those left after his `a`, less a vertex `b`
//! that they did not hold. After Staller's `b`, each set is a subset of its counterpart. By
//! weakening, `b` is at least as good for either. While a pass is owed weakening fails, and only
//! twins, whose swap is a symmetry, are merged.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// The vertices that no other dominates, with the first of each group of twins.
pub(crate) fn moves<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    twins_only: bool,
) -> Bits<W> {
    let needed = |&vertex: &usize| {
        let holders = board.holders(state, vertex);
        let others = state.free - Bits::one(vertex);
        let mut rivals = holders.fold(others, |all, set| all & board.members(state, set));
        !rivals.any(|rival| {
            if board.holders(state, rival) == holders { rival < vertex } else { !twins_only }
        })
    };
    state.free.filter(needed).collect()
}
