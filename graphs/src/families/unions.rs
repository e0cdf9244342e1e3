//! Graphs side by side: disjoint unions and joins.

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
