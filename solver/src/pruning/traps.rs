//! Trap chains: Staller wins by threats alone.
//!
//! When she takes one vertex of a set of two, Dominator must take the other at once. She goes on
//! like that until one vertex lies in two different sets of two; he cannot answer both threats.
//! On a ladder these are the line traps and the triangle traps:
//!
//! ```text
//!   D - D - D - .        . - S - D - S
//!   |   |   |   |        |   |   |   |
//!   S - S - S - S        S - D - S - D
//! ```
//!
//! The chain uses only the sets that it names. A move of Dominator's that hits none of them leaves
//! the chain standing, so one chain refutes all such moves together. She makes no more moves
//! than the chain has sets, which bounds her count.

use mbd_core::Bits;

use crate::hypergraph::{Hypergraph, State};

/// The sets of a winning chain for Staller, who is to move.
pub(crate) fn find<const W: usize>(board: &Hypergraph<W>, state: State<W>) -> Option<Bits<W>> {
    let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
    for set in state.open {
        let members = board.members(state, set);
        let pair = members.when(members.len() == 2);
        twice |= once & pair;
        once |= pair;
    }
    let mut steps = 3 * state.free.len();
    extend(board, state, twice, &mut steps)
        .or_else(|| extend(board, state, once - twice, &mut steps))
}

/// Tries each of `threats`, and then only the threats that it creates.
fn extend<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    threats: Bits<W>,
    steps: &mut usize,
) -> Option<Bits<W>> {
    for vertex in threats {
        *steps = steps.checked_sub(1)?;
        let after = board.block(state, vertex);
        let (mut forcing, mut answers, mut fresh) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for set in board.holders(state, vertex) {
            let members = board.members(after, set);
            match members.len() {
                1 if !answers.meets(members) => {
                    forcing |= Bits::one(set);
                    answers |= members;
                }
                2 => fresh |= Bits::one(set),
                _ => {}
            }
        }
        if answers.len() > 1 {
            return Some(forcing);
        }
        let next = board.hit(after, answers.first());
        if let Some(rest) = extend(board, next, board.span(next, fresh & next.open), steps) {
            return Some(rest | forcing);
        }
    }
    None
}
