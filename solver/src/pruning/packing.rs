//! Packing: no vertex hits two disjoint sets, so `k` pairwise disjoint sets need `k` vertices.
//!
//! Its counterpart under Staller's count is that she needs all the vertices of some set.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// Pairwise disjoint sets, chosen greedily, the small ones first.
pub(crate) fn find<const W: usize>(board: &Hypergraph<W>, state: State<W>) -> Bits<W> {
    let (mut left, mut chosen) = (state.open, Bits::EMPTY);
    let (mut pairs, mut triples) = (Bits::EMPTY, Bits::EMPTY);
    for set in state.open {
        let size = board.members(state, set).len();
        pairs |= Bits::one(set).when(size <= 2);
        triples |= Bits::one(set).when(size == 3);
    }
    for sets in [pairs, triples, state.open] {
        while let Some(set) = (sets & left).next() {
            chosen |= Bits::one(set);
            left -= board.touched(state, board.members(state, set)) | chosen;
        }
    }
    chosen
}
