//! Cuts: split the vertices in two, and shrink each crossing set to one side.
//!
//! By weakening, the result is no easier for Dominator, so the sum's upper bound for the two sides
//! holds for the position itself.

use crate::bits::Bits;
use crate::board::{Board, State};

/// The two sides of a cut.
pub(crate) struct Cut<const W: usize> {
    pub sides: [State<W>; 2],
    /// How many vertices the crossing sets lose in all.
    pub loss: usize,
}

/// Cuts round `region`. A crossing set stays with the greater half of its vertices.
pub(crate) fn around<const W: usize>(board: &Board<W>, state: State<W>, region: Bits<W>) -> Cut<W> {
    let mut inside = State { open: Bits::EMPTY, free: region };
    let mut loss = 0;
    for set in board.touched(state, region) {
        let members = board.members(state, set);
        let (here, there) = ((members & region).len(), (members - region).len());
        if here >= there {
            inside.open |= Bits::one(set);
        }
        loss += here.min(there);
    }
    Cut { sides: [inside, state.without(inside)], loss }
}
