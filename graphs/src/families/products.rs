//! The four standard products, coronas and powers.
//!
//! No family has a label that is another of its labels followed by a dot and more. So joining two
//! labels with a dot never gives the same text twice, however deeply the names are nested. A file
//! may have such labels, so a term checks the graph that it builds.

use crate::{Graph, Mark};

/// The number of the vertex `a.b`. The numbering runs along the larger factor, one copy of the
/// smaller at a time, which keeps neighbours near.
fn numbering(left: &Graph, right: &Graph) -> impl Fn(usize, usize) -> usize {
    let (rows, columns) = (left.order(), right.order());
    move |a, b| if rows > columns { a * columns + b } else { b * rows + a }
}

/// What every product has before its edges. The vertex `a.b` has the marks of both `a` and `b`.
fn marked_pairs(left: &Graph, right: &Graph) -> Graph {
    let (rows, columns, at) = (left.order(), right.order(), numbering(left, right));
    let mut pairs: Vec<_> = (0..rows).flat_map(|a| (0..columns).map(move |b| (a, b))).collect();
    pairs.sort_unstable_by_key(|&(a, b)| at(a, b));
    let labels = pairs.iter().map(|&(a, b)| format!("{}.{}", left.labels()[a], right.labels()[b]));
    let mut graph = Graph::new(labels, []);
    for (a, b) in pairs {
        for mark in Mark::ALL {
            if left.marked(mark).contains(&a) || right.marked(mark).contains(&b) {
                graph.set(mark, at(a, b));
            }
        }
    }
    graph
}

/// The Cartesian product: a copy of each factor for each vertex of the other.
pub(super) fn product(left: &Graph, right: &Graph) -> Graph {
    let (mut graph, at) = (marked_pairs(left, right), numbering(left, right));
    for (a, b) in itertools::iproduct!(0..left.order(), 0..right.order()) {
        left.neighbours(a).iter().for_each(|&next| graph.add_edge(at(a, b), at(next, b)));
        right.neighbours(b).iter().for_each(|&next| graph.add_edge(at(a, b), at(a, next)));
    }
    graph
}

/// The product's vertices, in the order of `a` and then of `b`.
pub(super) fn vertices(left: &Graph, right: &Graph) -> Graph {
    let pairs = itertools::iproduct!(left.labels(), right.labels());
    Graph::new(pairs.map(|(a, b)| format!("{a}.{b}")), [])
}

/// The Cartesian product, with both diagonals in the square of every two edges.
pub(super) fn strong(left: &Graph, right: &Graph) -> Graph {
    with_diagonals(product(left, right), left, right)
}

/// The diagonals alone.
pub(super) fn direct(left: &Graph, right: &Graph) -> Graph {
    with_diagonals(marked_pairs(left, right), left, right)
}

/// A copy of `right` for each vertex of `left`, with every edge between the copies of neighbours.
pub(super) fn lexicographic(left: &Graph, right: &Graph) -> Graph {
    let (mut graph, at) = (product(left, right), numbering(left, right));
    for (a, next) in left.edges() {
        for (b, other) in itertools::iproduct!(0..right.order(), 0..right.order()) {
            graph.add_edge(at(a, b), at(next, other));
        }
    }
    graph
}

fn with_diagonals(mut graph: Graph, left: &Graph, right: &Graph) -> Graph {
    let at = numbering(left, right);
    for (a, next_a) in left.edges() {
        for (b, next_b) in right.edges() {
            graph.add_edge(at(a, b), at(next_a, next_b));
            graph.add_edge(at(a, next_b), at(next_a, b));
        }
    }
    graph
}

/// `base` with its marks, and with an edge wherever it has a path of at most `distance` edges.
pub(super) fn power(distance: usize, base: &Graph) -> Graph {
    let mut graph = base.clone();
    for root in 0..base.order() {
        let mut seen = vec![false; base.order()];
        seen[root] = true;
        let mut sphere = vec![root];
        for _ in 0..distance {
            let around = sphere.iter().flat_map(|&vertex| base.neighbours(vertex)).copied();
            sphere = around.filter(|&next| !std::mem::replace(&mut seen[next], true)).collect();
            sphere.iter().for_each(|&vertex| graph.add_edge(root, vertex));
        }
    }
    graph
}

/// The product of two lines, paths or cycles, labelled `row.column` from `1.1`.
pub(super) fn board(line: fn(usize) -> Graph, rows: usize, columns: usize) -> Graph {
    let from_one = |order| line(order).relabelled(|vertex| (vertex + 1).to_string());
    product(&from_one(rows), &from_one(columns))
}

/// Each vertex `1.a` of `base` is followed by its own copy `2.a.b` of `crown`, and joined to it.
pub(super) fn corona(base: &Graph, crown: &Graph) -> Graph {
    let at = |a| a * (crown.order() + 1);
    let mut graph = Graph::default();
    for (a, label) in base.labels().iter().enumerate() {
        graph.add_vertex(format!("1.{label}"));
        graph.append(&format!("2.{label}."), crown);
        (at(a) + 1..at(a + 1)).for_each(|b| graph.add_edge(at(a), b));
        let earlier = base.neighbours(a).iter().filter(|&&next| next < a);
        earlier.for_each(|&next| graph.add_edge(at(a), at(next)));
    }
    for mark in Mark::ALL {
        base.marked(mark).iter().for_each(|&a| graph.set(mark, at(a)));
    }
    graph
}
