//! The named graphs, each from its vertices and a test of adjacency. The solver builds them by
//! other code, so a fault in either shows as a rejection. A new family needs a line in [`FAMILIES`].

use super::graph::{Built, Graph, Vertex};

/// A way to make a graph from numbers and smaller graphs.
pub struct Family {
    /// `N` stands for a number, `G` for a graph, and a star for more of the same.
    pub usage: &'static str,
    /// The least value of each number. The greatest is 256.
    pub least: usize,
    pub build: fn(&[usize], &[Graph]) -> Built,
}

const fn family(
    usage: &'static str,
    least: usize,
    build: fn(&[usize], &[Graph]) -> Built,
) -> Family {
    Family { usage, least, build }
}

pub static FAMILIES: &[Family] = &[
    family("ladder:N", 1, |n, _| ladder(n[0], &[], &[])),
    family("X:N", 1, |n, _| ladder(n[0], &[('u', 1)], &[])),
    family("Y:N", 3, |n, _| ladder(n[0], &[('u', 1), ('u', n[0]), ('v', n[0])], &[('v', 2)])),
    family("Z:N", 1, |n, _| ladder(n[0], &[('u', 1), ('v', 1)], &[])),
    family("W:N", 1, |n, _| ladder(n[0], &[TAIL, ('u', 1)], &[])),
    family("R:N", 0, |n, _| ladder(n[0], &[('u', 1)], &[('v', 2)])),
    family("path:N", 1, |n, _| path(0, n[0])),
    family("cycle:N", 3, |n, _| cycle(0, n[0])),
    family("complete:N", 1, |n, _| Graph::numbered(0..n[0], |_, _| true)),
    family("star:N", 1, |n, _| Graph::numbered(0..n[0] + 1, |a, _| a == 0)),
    family("grid:NxN", 1, |n, _| product(&path(1, n[0])?, &path(1, n[1])?)),
    family("torus:NxN", 3, |n, _| product(&cycle(1, n[0])?, &cycle(1, n[1])?)),
    family("prism:N", 3, |n, _| product(&cycle(0, n[0])?, &path(0, 2)?)),
    family("petersen:N,N", 1, |n, _| petersen(n[0], n[1])),
    family("spider:N*", 1, |legs, _| spider(legs)),
    family("hypercube:N", 0, |d, _| hypercube(d[0])),
    family("product(G,G)", 0, |_, parts| product(&parts[0], &parts[1])),
    family("corona(G,G)", 0, |_, parts| corona(&parts[0], &parts[1])),
    family("union(G*)", 0, |_, parts| union(&Vec::from_iter(parts))),
    family("copies(N,G)", 1, |k, parts| copies(k[0], &parts[0])),
];

/// A row, `u` or `v`, and a column.
type Place = (char, usize);

/// The vertex that a ladder has only if it is marked.
const TAIL: Place = ('v', 0);

fn in_two_rows(columns: impl Iterator<Item = usize>) -> impl Iterator<Item = Place> {
    columns.flat_map(|column| [('u', column), ('v', column)])
}

fn ladder(n: usize, dominated: &[Place], staller: &[Place]) -> Built {
    Graph::new(
        in_two_rows(1..=n).chain(dominated.contains(&TAIL).then_some(TAIL)),
        |place @ (row, column)| Vertex {
            label: format!("{row}{column}"),
            staller: staller.contains(&place),
            dominated: dominated.contains(&place),
        },
        |(r, i), (s, j)| i == j || r == s && i + 1 == j,
    )
}

fn path(start: usize, n: usize) -> Built {
    Graph::numbered(start..start + n, |a, b| a + 1 == b)
}

fn cycle(start: usize, n: usize) -> Built {
    Graph::numbered(start..start + n, |a, b| (a + 1) % n == b % n)
}

fn petersen(n: usize, k: usize) -> Built {
    if 2 * k >= n {
        return Err("K is not less than half of N");
    }
    Graph::new(
        in_two_rows(0..n),
        |(row, column)| Vertex::free(format!("{row}{column}")),
        |(r, i), (s, j)| i == j || r == s && (i + if r == 'u' { 1 } else { k }) % n == j,
    )
}

fn spider(legs: &[usize]) -> Built {
    let depths = [0].into_iter().chain(legs.iter().flat_map(|&length| 1..=length));
    Graph::new(
        depths.enumerate(),
        |(number, _)| Vertex::free(number),
        |(a, _), (b, depth)| if depth == 1 { a == 0 } else { a + 1 == b },
    )
}

fn hypercube(d: usize) -> Built {
    Graph::new(
        0..1_u32 << d.min(31),
        |word| Vertex::free(format!("{word:0d$b}")),
        |a, b| (a ^ b).is_power_of_two(),
    )
}

fn product(left: &Graph, right: &Graph) -> Built {
    Graph::new(
        left.all().flat_map(|a| right.all().map(move |b| (a, b))),
        |(a, b)| {
            let (a, b) = (&left.vertices[a], &right.vertices[b]);
            Vertex {
                label: format!("{}.{}", a.label, b.label),
                staller: a.staller || b.staller,
                dominated: a.dominated || b.dominated,
            }
        },
        |(a, b), (c, d)| a == c && right.joins(b, d) || b == d && left.joins(a, c),
    )
}

fn corona(base: &Graph, crown: &Graph) -> Built {
    Graph::new(
        base.all().flat_map(|a| crown.all().map(Some).chain([None]).map(move |b| (a, b))),
        |(a, b)| match b {
            None => base.vertices[a].after(1),
            Some(b) => crown.vertices[b].after(&base.vertices[a].label).after(2),
        },
        |(a, b), (c, d)| match (b, d) {
            (None, None) => base.joins(a, c),
            (Some(b), Some(d)) => a == c && crown.joins(b, d),
            _ => a == c,
        },
    )
}

fn union(parts: &[&Graph]) -> Built {
    Graph::new(
        parts.iter().enumerate().flat_map(|(i, part)| part.all().map(move |a| (i, a))),
        |(i, a)| parts[i].vertices[a].after(i + 1),
        |(i, a), (j, b)| i == j && parts[i].joins(a, b),
    )
}

fn copies(k: usize, part: &Graph) -> Built {
    if part.vertices.is_empty() { Err("the graph to copy is empty") } else { union(&vec![part; k]) }
}
