//! Balls: pair off most of a position, and search the rest.
//!
//! Take disjoint pairs that lie in nearly all the sets. Keep some of them *fixed*, and call the other
//! vertices the *ball*.
//!
//! - [Peeling](super::pairing) the fixed pairs leaves a position on the ball. If Dominator wins that in
//!   the unbiased game, he wins the whole.
//! - If Staller wins on the sets that lie within the ball, she wins the whole, by weakening.
//!
//! The choice of pairs cannot make either false. They are freed from the sets that have none outwards,
//! since that is where he needs room, and where she has her best chance.

use mbd_core::Bits;

use super::walk::Walk;
use super::{matching, pairing};
use crate::hypergraph::{Hypergraph, State};

/// The walk among pairings takes so many steps for each set.
const STEPS: usize = 8;

/// Disjoint pairs that leave few sets without one, those nearest to such sets first.
pub(crate) fn pairs<const W: usize>(board: &Hypergraph<W>) -> Vec<(usize, usize)> {
    let state = board.start;
    let sets = Vec::from_iter(state.open.map(|set| board.members(state, set)));
    let matched = matching::pairs(board, state).map(|(a, b)| (a as u8, b as u8));
    let (mut best, mut near, mut steps) = (Vec::new(), Bits::<W>::ALL, 0);
    Walk::new(matched.collect()).run(&sets, |pairs, unserved| {
        if steps == 0 || unserved.len() < near.len() {
            (best, near) =
                (pairs.iter().map(|&(a, b)| (usize::from(a), usize::from(b))).collect(), unserved);
        }
        steps += 1;
        near.len() > 1 && steps < STEPS * sets.len()
    });
    let mut distance = [u8::MAX; 256];
    if near.is_empty() {
        near = state.open.min_by_key(|&set| board.members(state, set).len()).into_iter().collect();
    }
    for step in 0..16 {
        let vertices = board.span(state, near);
        vertices.for_each(|vertex| distance[vertex] = distance[vertex].min(step));
        near = board.touched(state, vertices);
    }
    best.sort_by_key(|&(a, b)| u16::from(distance[a]) + u16::from(distance[b]));
    best
}

/// The positions on the ball that these fixed pairs leave: Dominator's, and Staller's.
pub(crate) fn positions<const W: usize>(
    board: &Hypergraph<W>,
    fixed: &[(usize, usize)],
) -> [State<W>; 2] {
    let his = fixed.iter().fold(board.start, |state, &pair| pairing::peel(board, state, pair));
    let outside: Bits<W> = board.start.free - his.free;
    [his, State { open: board.start.open - board.touched(board.start, outside), ..his }]
}
