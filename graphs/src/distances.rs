//! Distances, by breadth-first search.

use std::collections::VecDeque;

/// The number of edges from `root` to each vertex that it can reach. `around` holds each vertex's
/// neighbours.
pub fn distances(around: &[Vec<usize>], root: usize) -> Vec<Option<u32>> {
    let mut found = vec![None; around.len()];
    let mut queue = VecDeque::from([(root, 0)]);
    found[root] = Some(0);
    while let Some((vertex, steps)) = queue.pop_front() {
        for &next in &around[vertex] {
            if found[next].is_none() {
                found[next] = Some(steps + 1);
                queue.push_back((next, steps + 1));
            }
        }
    }
    found
}
