//! Complements, line graphs and subdivisions.

use super::classic::pairs;
use crate::{Graph, Mark};

/// The most bytes in the label of an edge's end. Without a limit, each nesting would double it.
const MAX_END: usize = 100;

pub(super) fn complement(base: &Graph) -> Graph {
    let apart = |&(a, b): &(usize, usize)| base.neighbours(a).binary_search(&b).is_err();
    with_marks_of(base, Graph::new(base.labels().to_vec(), pairs(base.order()).filter(apart)))
}

/// The edges of `base`, joined where they share an end.
pub(super) fn line(base: &Graph) -> Graph {
    let edges: Vec<_> = base.edges().collect();
    let meet = |&(e, f): &(usize, usize)| {
        let ((a, b), (c, d)) = (edges[e], edges[f]);
        a == c || a == d || b == c || b == d
    };
    Graph::new(edges.iter().map(|&edge| edge_label(base, edge)), pairs(edges.len()).filter(meet))
}

/// The vertices `1.a` of `base`, and a vertex `2.a-b` in the middle of each edge.
pub(super) fn subdivision(base: &Graph) -> Graph {
    let mut graph = Graph::new(base.labels().iter().map(|label| format!("1.{label}")), []);
    for (a, b) in base.edges() {
        let middle = graph.add_vertex(format!("2.{}", edge_label(base, (a, b))));
        graph.add_edge(a, middle);
        graph.add_edge(b, middle);
    }
    with_marks_of(base, graph)
}

/// The number of edges, if each can be given a label.
pub(crate) fn labelled_edges(base: &Graph) -> Result<usize, &'static str> {
    let fits = base.labels().iter().all(|label| label.len() <= MAX_END);
    if fits { Ok(base.size()) } else { Err("a label in its part has more than 100 bytes") }
}

/// `a-b`, whatever the numbering: the shorter label comes first, or else the lesser. One that has a
/// dash of its own stands in square brackets.
fn edge_label(base: &Graph, (a, b): (usize, usize)) -> String {
    let mut ends = [a, b].map(|end| &base.labels()[end]);
    ends.sort_by_key(|label| (label.len(), *label));
    ends.map(|end| if end.contains('-') { format!("[{end}]") } else { end.clone() }).join("-")
}

/// `graph`, whose first vertices are those of `base`, with their marks.
fn with_marks_of(base: &Graph, mut graph: Graph) -> Graph {
    for mark in Mark::ALL {
        base.marked(mark).iter().for_each(|&vertex| graph.set(mark, vertex));
    }
    graph
}
