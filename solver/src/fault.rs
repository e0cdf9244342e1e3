//! Faults planted on purpose, so that tests can show that certificates catch them.

use mbd_core::{Bits, Player};
use xxhash_rust::xxh3::xxh3_128;

use crate::hypergraph::{Hypergraph, State};

/// A way to make the search unsound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// "Dominator need only try to hit the first set."
    FalseRule,
    /// Keys have only this many bits, fewer than 128.
    ShortKeys(u8),
}

pub(crate) fn moves<const W: usize>(
    fault: Option<Fault>,
    board: &Hypergraph<W>,
    state: State<W>,
    mover: Player,
    moves: Bits<W>,
) -> Bits<W> {
    let planted = fault == Some(Fault::FalseRule) && mover == Player::Dominator;
    if planted { board.members(state, state.open.first()) } else { moves }
}

pub(crate) fn key(fault: Option<Fault>, key: u128) -> u128 {
    match fault {
        Some(Fault::ShortKeys(bits)) => xxh3_128(&(key % (1 << bits)).to_le_bytes()),
        _ => key,
    }
}
