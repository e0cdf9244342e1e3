//! Packing: no vertex hits two disjoint sets, so `k` pairwise disjoint sets need `k` moves.

use crate::bits::Bits;
use crate::board::{Board, State};

/// Pairwise disjoint sets, chosen greedily, the small ones first.
pub(crate) fn find<const W: usize>(board: &Board<W>, state: State<W>) -> Bits<W> {
    let (mut left, mut chosen) = (state.open, Bits::EMPTY);
    for limit in [2, 3, usize::MAX] {
        for set in left {
            let members = board.members(state, set);
            if left.has(set) && members.len() <= limit {
                chosen |= Bits::one(set);
                left -= board.touched(state, members);
            }
        }
    }
    chosen
}
