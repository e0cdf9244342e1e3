//! Maximum matchings of graphs.

use std::collections::VecDeque;

use crate::Bits;

/// Each vertex's mate in a maximum matching, by Edmonds's algorithm. `graph` holds each vertex's
/// neighbours.
pub fn maximum_matching<const W: usize>(graph: &[Bits<W>]) -> Vec<Option<usize>> {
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
fn augment<const W: usize>(graph: &[Bits<W>], mates: &mut [Option<usize>], root: usize) {
    let order = graph.len();
    let (mut base, mut parent) = (Vec::from_iter(0..order), vec![None; order]);
    let (mut even, mut queue) = (vec![false; order], VecDeque::from([root]));
    even[root] = true;
    while let Some(a) = queue.pop_front() {
        for b in graph[a] {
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
