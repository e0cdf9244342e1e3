//! Where a position is thin: an order of its vertices in which few sets straddle each place.

use mbd_core::Bits;

use super::{Hypergraph, State};

/// Grows a region from the rim, always by the vertex that is most firmly attached to it, or has
/// waited longest. Yields the vertices as they are added.
pub(crate) fn order<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
) -> impl Iterator<Item = usize> {
    // What adding a vertex would do to the number of pairs that straddle the border within a set.
    let mut cost = [0i32; 256];
    for set in state.open {
        let members = board.members(state, set);
        members.for_each(|vertex| cost[vertex] += members.len() as i32 - 1);
    }
    let mut since = [0i32; 256];
    let (mut region, mut fringe) = (Bits::EMPTY, Bits::<W>::EMPTY);
    std::iter::from_fn(move || {
        let choices = if fringe.is_empty() {
            rim(board, state, (state.free - region).next()?)
        } else {
            fringe
        };
        let next = choices.min_by_key(|&vertex| (cost[vertex] + since[vertex], since[vertex]))?;
        region |= Bits::one(next);
        fringe -= region;
        for set in board.holders(state, next) {
            let members = board.members(state, set) - region;
            members.for_each(|vertex| cost[vertex] -= 2);
            (members - fringe).for_each(|vertex| since[vertex] = region.len() as i32);
            fringe |= members;
        }
        Some(next)
    })
}

/// The vertices that lie farthest from those farthest from `start`.
fn rim<const W: usize>(board: &Hypergraph<W>, state: State<W>, start: usize) -> Bits<W> {
    let farthest = |mut layer: Bits<W>| {
        let mut seen = layer;
        loop {
            let next = board.span(state, board.touched(state, layer)) - seen;
            if next.is_empty() {
                return layer;
            }
            seen |= next;
            layer = next;
        }
    };
    farthest(farthest(Bits::one(start)))
}
