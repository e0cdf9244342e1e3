//! The classic graphs that are not products.

use crate::Graph;

/// A graph whose labels are its vertices' numbers.
fn numbered(order: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    Graph::new((0..order).map(|vertex| vertex.to_string()), edges)
}

pub(super) fn path(order: usize) -> Graph {
    numbered(order, (1..order).map(|v| (v - 1, v)))
}

pub(super) fn cycle(order: usize) -> Graph {
    numbered(order, (0..order).map(|v| (v, (v + 1) % order)))
}

pub(super) fn complete(order: usize) -> Graph {
    numbered(order, (0..order).flat_map(|a| (0..a).map(move |b| (a, b))))
}

/// Each vertex is joined to those that lie a jump away, round the circle.
pub(super) fn circulant(order: usize, jumps: &[usize]) -> Graph {
    let edges = (0..order).flat_map(|v| jumps.iter().map(move |jump| (v, (v + jump) % order)));
    numbered(order, edges)
}

pub(super) fn circulant_order(order: usize, jumps: &[usize]) -> Result<usize, &'static str> {
    let fits = jumps.iter().all(|&jump| jump < order);
    if fits { Ok(order) } else { Err("N must be greater than every jump") }
}

/// The centre is 0. The legs follow in turn, each numbered outwards.
pub(super) fn spider(legs: &[usize]) -> Graph {
    let mut edges = Vec::new();
    for &length in legs {
        let first = edges.len() + 1;
        edges.push((0, first));
        edges.extend((first + 1..first + length).map(|v| (v - 1, v)));
    }
    numbered(edges.len() + 1, edges)
}

/// The labels are the binary words of this length.
pub(super) fn hypercube(dimension: usize) -> Graph {
    let vertices = 0..1_usize << dimension;
    let edges = vertices.clone().flat_map(|v| (0..dimension).map(move |bit| (v, v ^ (1 << bit))));
    Graph::new(vertices.map(|v| format!("{v:0dimension$b}")), edges)
}

/// The outer cycle `u0, u1, ...` and the inner vertices `v0, v1, ...`, numbered spoke by spoke.
pub(super) fn petersen(spokes: usize, stride: usize) -> Graph {
    let u = |spoke: usize| 2 * (spoke % spokes);
    let v = |spoke: usize| u(spoke) + 1;
    Graph::new(
        (0..spokes).flat_map(|i| [format!("u{i}"), format!("v{i}")]),
        (0..spokes).flat_map(|i| [(u(i), u(i + 1)), (u(i), v(i)), (v(i), v(i + stride))]),
    )
}

pub(super) fn petersen_order(spokes: usize, stride: usize) -> Result<usize, &'static str> {
    if 2 * stride < spokes { Ok(2 * spokes) } else { Err("K must be less than half of N") }
}
