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
    numbered(order, pairs(order))
}

/// The upper triangle of a matrix, column by column, with the greater index first.
pub(crate) fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|a| (0..a).map(move |b| (a, b)))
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

/// The cycle comes first, and the tail hangs from its last vertex.
pub(super) fn tadpole(cycle: usize, tail: usize) -> Graph {
    numbered(cycle + tail, (1..cycle + tail).map(|v| (v - 1, v)).chain([(0, cycle - 1)]))
}

pub(super) fn tadpole_order(cycle: usize, tail: usize) -> Result<usize, &'static str> {
    if cycle >= 3 { Ok(cycle + tail) } else { Err("M must be at least 3") }
}

/// The ends are 0 and 1. The paths' inner vertices follow in turn, each numbered from 0 towards 1.
pub(super) fn theta(lengths: &[usize]) -> Graph {
    let (mut edges, mut order) = (Vec::new(), 2);
    for &length in lengths {
        let inner = order..order + length - 1;
        order = inner.end;
        edges.extend([0].into_iter().chain(inner.clone()).zip(inner.chain([1])));
    }
    numbered(order, edges)
}

pub(super) fn theta_order(lengths: &[usize]) -> Result<usize, &'static str> {
    if lengths.iter().filter(|&&length| length == 1).count() > 1 {
        return Err("at most one path may have length 1, since no edge is repeated");
    }
    Ok(2 + lengths.iter().map(|length| length - 1).sum::<usize>())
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

/// The hub `0`, joined to every vertex of `rim`, which are numbered from 1.
pub(super) fn cone(rim: &Graph) -> Graph {
    let spokes = (1..=rim.order()).map(|v| (0, v));
    numbered(rim.order() + 1, rim.edges().map(|(a, b)| (a + 1, b + 1)).chain(spokes))
}

/// The vertices of the second class are `2.1`, `2.2`, and so on.
pub(super) fn multipartite(classes: &[usize]) -> Graph {
    let members = |(class, &size): (usize, &usize)| (1..=size).map(move |i| (class + 1, i));
    let vertices: Vec<_> = classes.iter().enumerate().flat_map(members).collect();
    let edges = pairs(vertices.len()).filter(|&(a, b)| vertices[a].0 != vertices[b].0);
    Graph::new(vertices.iter().map(|(class, i)| format!("{class}.{i}")), edges)
}

/// The spine `s1, s2, ...`, in which `s2` is followed by its leaves `l2.1, l2.2, ...`.
pub(super) fn caterpillar(leaves: &[usize]) -> Graph {
    let (mut graph, mut previous) = (Graph::default(), None);
    for (i, &count) in (1..).zip(leaves) {
        let spine = graph.add_vertex(format!("s{i}"));
        if let Some(previous) = previous.replace(spine) {
            graph.add_edge(previous, spine);
        }
        for j in 1..=count {
            let leaf = graph.add_vertex(format!("l{i}.{j}"));
            graph.add_edge(spine, leaf);
        }
    }
    graph
}

/// The subsets of `1..=points` with `size` members, such as `1-3`, joined where they are disjoint.
pub(super) fn kneser(points: usize, size: usize) -> Graph {
    let mut subsets = vec![Vec::new()];
    for _ in 0..size {
        let longer = |subset: Vec<usize>| {
            let least = subset.last().map_or(1, |last| last + 1);
            (least..=points).map(move |point| [&subset[..], &[point]].concat())
        };
        subsets = subsets.into_iter().flat_map(longer).collect();
    }
    let label = |subset: &Vec<usize>| Vec::from_iter(subset.iter().map(usize::to_string)).join("-");
    let disjoint = |&(a, b): &(usize, usize)| !subsets[a].iter().any(|x| subsets[b].contains(x));
    Graph::new(subsets.iter().map(label), pairs(subsets.len()).filter(disjoint))
}

pub(super) fn kneser_order(points: usize, size: usize) -> Result<usize, &'static str> {
    if 2 * size > points {
        return Err("K must be at most half of N");
    }
    let next = |count: usize, i| count.checked_mul(points - i).map(|product| product / (i + 1));
    Ok((0..size).try_fold(1, next).unwrap_or(usize::MAX))
}
