//! Matchings: the pairings that come from a graph's edges.
//!
//! On a graph, set `a` is the closed neighbourhood of vertex `a`, so both ends of an edge lie in the
//! sets of both. A perfect matching is therefore a [pairing](super::pairing), and augmenting paths
//! find one where the greedy choice does not. If Dominator starts, he may first take one vertex that
//! hits all the sets without a pair.
//!
//! The numbering only suggests the pairs. They are then checked against every set, so the bound is
//! true of any hypergraph.

use std::collections::VecDeque;

use crate::Player;
use crate::hypergraph::{Bits, Hypergraph, State};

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
    let graph: Vec<Vec<usize>> = (0..order).map(neighbours).collect();
    maximum(&graph).into_iter().enumerate().filter_map(|(a, b)| Some((a, b.filter(|&b| a < b)?)))
}

/// Each vertex's mate in a maximum matching, by Edmonds's algorithm.
fn maximum(graph: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut mates = vec![None; graph.len()];
    for root in 0..graph.len() {
        if mates[root].is_none() {
            augment(graph, &mut mates, root);
        }
    }
    mates
}

/// Grows a tree of alternating paths from `root`, and flips the first that ends unmatched. An odd
/// cycle, or blossom, is shrunk to its base.
fn augment(graph: &[Vec<usize>], mates: &mut [Option<usize>], root: usize) {
    let order = graph.len();
    let (mut base, mut parent) = (Vec::from_iter(0..order), vec![None; order]);
    let (mut even, mut queue) = (vec![false; order], VecDeque::from([root]));
    even[root] = true;
    while let Some(a) = queue.pop_front() {
        for &b in &graph[a] {
            if even[b] && base[a] != base[b] {
                let up = |&vertex: &usize| Some(base[parent[mates[vertex]?]?]);
                let [from_a, from_b] =
                    [a, b].map(|end| Vec::from_iter(std::iter::successors(Some(base[end]), up)));
                let top = from_a.into_iter().find(|at| from_b.contains(at)).unwrap_or(root);
                let mut blossom = vec![false; order];
                for (mut at, mut across) in [(a, b), (b, a)] {
                    while let Some(mate) = mates[at].filter(|_| base[at] != top) {
                        (blossom[base[at]], blossom[base[mate]]) = (true, true);
                        parent[at] = Some(across);
                        (at, across) = (parent[mate].unwrap_or(top), mate);
                    }
                }
                for vertex in 0..order {
                    if blossom[base[vertex]] {
                        base[vertex] = top;
                        queue.extend((!even[vertex]).then_some(vertex));
                        even[vertex] = true;
                    }
                }
            } else if !even[b] && parent[b].is_none() {
                parent[b] = Some(a);
                if let Some(mate) = mates[b] {
                    even[mate] = true;
                    queue.push_back(mate);
                    continue;
                }
                let mut end = Some(b);
                while let Some((last, before)) = end.and_then(|end| Some((end, parent[end]?))) {
                    (mates[last], end) = (Some(before), mates[before].replace(last));
                }
                return;
            }
        }
    }
}
