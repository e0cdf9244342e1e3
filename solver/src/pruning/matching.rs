//! Matchings: the pairings that come from a graph's edges.
//!
//! On a graph, set `a` is the closed neighbourhood of vertex `a`, so both ends of an edge lie in the
//! sets of both. A perfect matching is therefore a [pairing](super::pairing), and augmenting paths
//! find one where the greedy choice does not. If Dominator starts, he may first take one vertex that
//! hits all the sets without a pair.
//!
//! The numbering only suggests the pairs. They are then checked against every set, so the bound is
//! true of any hypergraph.

use mbd_core::{Bits, Player, maximum_matching};

use crate::hypergraph::{Hypergraph, State};

/// A way for Dominator to win while Staller claims one vertex a turn.
pub(crate) struct Matching {
    /// The vertices that he needs.
    pub vertices: usize,
    /// One that he may begin with.
    pub opening: usize,
}

/// Looks for one in a position where `mover` starts.
pub(crate) fn find<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    mover: Player,
) -> Option<Matching> {
    let shared = |a, b| board.holders(state, a) & board.holders(state, b);
    let (mut rest, mut taken) = (state, Vec::new());
    for (a, b) in pairs(board, state) {
        if rest.open.meets(shared(a, b)) {
            rest = rest.without(State { open: shared(a, b), free: Bits::one(a) | Bits::one(b) });
            taken.push(a);
        }
    }
    if !rest.open.is_empty() {
        let mut spare = rest.free.when(mover == Player::Dominator);
        taken.push(spare.find(|&vertex| board.holders(rest, vertex) == rest.open)?);
    }
    Some(Matching { vertices: taken.len(), opening: *taken.last()? })
}

/// A maximum matching of the graph that the numbering suggests.
pub(crate) fn pairs<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
) -> impl Iterator<Item = (usize, usize)> {
    let shared = |a, b| board.holders(state, a) & board.holders(state, b);
    let neighbours = |a| {
        let joined = |&b: &usize| a != b && shared(a, b).has(a) && shared(a, b).has(b);
        state.free.when(state.free.has(a)).filter(joined).collect()
    };
    let order = state.free.last().map_or(0, |last| last + 1);
    let graph: Vec<Bits<W>> = (0..order).map(neighbours).collect();
    let partners = maximum_matching(&graph).into_iter().enumerate();
    partners.filter_map(|(a, b)| Some((a, b.filter(|&b| a < b)?)))
}
