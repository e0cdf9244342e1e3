//! Pendant pairs: a set `{a, b}` where `a` lies in no other set, with Staller to move.
//!
//! She can claim `b`. Dominator must answer with `a`, which hits no other set, and she is to move again
//! in the position with the pair peeled off. So the value is at least one more than that position's. By
//! the peel rule it is also no more. The exchange may therefore be made at once, and nothing else tried.
//!
//! This holds for Dominator's count and for the winner. Under her count the exchange costs her a move,
//! and under a bias his answer is not forced, or comes too late.

use mbd_core::Bits;

use super::{forced, pairing, supersets};
use crate::hypergraph::{Hypergraph, State};

/// A pendant pair, as its vertex that lies in no other set and then the other.
#[inline]
pub(crate) fn find<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
) -> Option<(usize, usize)> {
    let (mut once, mut twice, mut paired) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
    state.open.for_each(|set| {
        let members = board.members(state, set);
        twice |= once & members;
        once |= members;
        paired |= members.when(members.len() == 2);
    });
    let end = (paired - twice).next()?;
    let pair = board.members(state, board.holders(state, end).first());
    Some((end, (pair - Bits::one(end)).first()))
}

/// The position after the exchange, or `None` if Staller's vertex makes a second threat, and so wins.
#[inline]
pub(crate) fn exchange<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    pair: (usize, usize),
) -> Option<State<W>> {
    let state = pairing::peel(board, state, pair);
    let shrunk = board.holders(state, pair.1);
    (forced::threats(board, state, shrunk) == Some(Bits::EMPTY))
        .then(|| supersets::reduce(board, state, shrunk))
}
