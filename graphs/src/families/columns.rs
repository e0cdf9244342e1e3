//! Copies of a user's column, in a row or in a circle.

use crate::Graph;

/// Vertex `a` of the i-th copy is `a.i`, from 1. Vertices are numbered column by column.
pub(super) fn strip(column: &Graph, copies: usize) -> Graph {
    linked(column, copies, copies - 1)
}

/// The strip, in which the first column also follows the last.
pub(super) fn ring(column: &Graph, copies: usize) -> Graph {
    linked(column, copies, copies)
}

/// The copies, of which the first `joints` are linked to their next.
fn linked(column: &Graph, copies: usize, joints: usize) -> Graph {
    let at = |copy: usize, vertex| copy % copies * column.order() + vertex;
    let labels = (1..=copies).flat_map(|i| column.labels().iter().map(move |a| format!("{a}.{i}")));
    let edges = (0..copies).flat_map(|i| column.edges().map(move |(a, b)| (at(i, a), at(i, b))));
    let links = (0..joints)
        .flat_map(|i| column.links().iter().map(move |&(a, b)| (at(i, a), at(i + 1, b))));
    Graph::new(labels, edges.chain(links))
}
