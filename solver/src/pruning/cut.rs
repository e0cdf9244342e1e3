//! Cuts: split the vertices in two, and shrink each crossing set to one side.
//!
//! By weakening, the result is no easier for Dominator, so the sum's upper bound for the two sides
//! holds for the position itself.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// The two sides of a cut.
pub(crate) struct Cut<const W: usize> {
    pub sides: [State<W>; 2],
    /// How many vertices the crossing sets lose in all.
    pub loss: usize,
}

/// The cut after each of the vertices in `order`. A crossing set stays with the greater half of its
/// vertices.
pub(crate) fn along<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    order: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Cut<W>> {
    let (mut inside, mut loss) = (State::EMPTY, 0);
    order.map(move |vertex| {
        inside.free |= Bits::one(vertex);
        for set in board.holders(state, vertex) {
            let members = board.members(state, set);
            let (here, there) = ((members & inside.free).len(), (members - inside.free).len());
            inside.open |= Bits::one(set).when(here >= there);
            loss = loss + here.min(there) - (here - 1).min(there + 1);
        }
        Cut { sides: [inside, state.without(inside)], loss }
    })
}
