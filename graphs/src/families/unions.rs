//! Graphs side by side: disjoint unions, joins, and the strips and rings of a column.

use crate::Graph;

/// The parts side by side. Each label carries its part's number from 1, as in `2.u3`.
pub(super) fn union<'a>(parts: impl IntoIterator<Item = &'a Graph>) -> Graph {
    let mut graph = Graph::default();
    for (index, part) in parts.into_iter().enumerate() {
        graph.append(&format!("{}.", index + 1), part);
    }
    graph
}

pub(super) fn copies_order(copies: usize, part: usize) -> Result<usize, &'static str> {
    if part == 0 { Err("the graph to copy is empty") } else { Ok(copies * part) }
}

/// The union, with every edge between its two parts.
pub(super) fn join(left: &Graph, right: &Graph) -> Graph {
    let mut graph = union([left, right]);
    for b in left.order()..graph.order() {
        (0..left.order()).for_each(|a| graph.add_edge(a, b));
    }
    graph
}

/// Copies of a column, of which the first `joints` are linked to their next, round the circle.
/// Vertex `a` of the i-th copy is `a.i`, from 1. Vertices are numbered column by column.
pub(super) fn linked(column: &Graph, copies: usize, joints: usize) -> Graph {
    let at = |copy: usize, vertex| copy % copies * column.order() + vertex;
    let labels = (1..=copies).flat_map(|i| column.labels().iter().map(move |a| format!("{a}.{i}")));
    let edges = (0..copies).flat_map(|i| column.edges().map(move |(a, b)| (at(i, a), at(i, b))));
    let links = (0..joints)
        .flat_map(|i| column.links().iter().map(move |&(a, b)| (at(i, a), at(i + 1, b))));
    Graph::new(labels, edges.chain(links))
}
