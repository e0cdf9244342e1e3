//! Forced moves: a set of one vertex must be hit at once, or Staller fills it.

use crate::bits::Bits;
use crate::board::{Board, State};

/// The last vertices of those among `sets` that have only one, or `None` if one is empty.
#[inline]
pub(crate) fn threats<const W: usize>(
    board: &Board<W>,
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
