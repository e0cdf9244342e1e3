//! The ladder P2□Pn, and the partly played ladders that its analysis passes through.
//!
//! Vertices are numbered column by column: u1, v1, u2, v2 and so on. In the pictures `o` is
//! undominated, `*` is dominated but free, and `s` is Staller's.
//!
//! ```text
//!      ladder     X          Y          Z          W            R
//! u    o-o-o-o    *-o-o-o    *-o-o-*    *-o-o-o      *-o-o-o    *-o-o-o
//!      | | | |    | | | |    | | | |    | | | |      | | | |    | | | |
//! v    o-o-o-o    o-o-o-o    o-s-o-*    *-o-o-o    *-o-o-o-o    o-s-o-o
//! ```

use crate::{Graph, Mark};

fn u(column: usize) -> usize {
    2 * (column - 1)
}

fn v(column: usize) -> usize {
    u(column) + 1
}

fn dominated(mut graph: Graph, vertices: &[usize]) -> Graph {
    vertices.iter().for_each(|&vertex| graph.set(Mark::Dominated, vertex));
    graph
}

pub(super) fn ladder(columns: usize) -> Graph {
    let mut graph = Graph::default();
    for column in 1..=columns {
        graph.add_vertex(format!("u{column}"));
        graph.add_vertex(format!("v{column}"));
        graph.add_edge(u(column), v(column));
        if column > 1 {
            graph.add_edge(u(column - 1), u(column));
            graph.add_edge(v(column - 1), v(column));
        }
    }
    graph
}

/// The ladder, closed with a half twist.
pub(super) fn mobius(columns: usize) -> Graph {
    let mut graph = ladder(columns);
    graph.add_edge(u(columns), v(1));
    graph.add_edge(v(columns), u(1));
    graph
}

pub(super) fn x(columns: usize) -> Graph {
    dominated(ladder(columns), &[u(1)])
}

pub(super) fn y(columns: usize) -> Graph {
    dominated(r(columns), &[u(columns), v(columns)])
}

pub(super) fn z(columns: usize) -> Graph {
    dominated(ladder(columns), &[u(1), v(1)])
}

pub(super) fn w(columns: usize) -> Graph {
    let mut graph = Graph::default();
    let v0 = graph.add_vertex("v0".to_owned());
    graph.append("", &x(columns));
    graph.add_edge(v0, 1 + v(1));
    dominated(graph, &[v0])
}

pub(super) fn r(columns: usize) -> Graph {
    let mut graph = if columns == 0 { Graph::default() } else { x(columns) };
    if columns >= 2 {
        graph.set(Mark::Staller, v(2));
    }
    graph
}
