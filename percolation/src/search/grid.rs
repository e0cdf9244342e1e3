//! The part of the lattice that a search can reach, with small numbers for its vertices and edges.

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_128;

use crate::Edge;

/// Vertex `(x, y)` is `(x + 32) * SIDE + y + 32`.
pub(super) const SIDE: usize = 64;
pub(super) const VERTICES: usize = SIDE * SIDE;
pub(super) const ORIGIN: usize = SIDE / 2 * SIDE + SIDE / 2;
/// No edge that is claimed or barred has an end further out than this.
const REACH: i32 = 28;

/// Twice its west or south end, and 1 more if it is vertical.
pub(super) type Id = u16;

/// The steps east, north, west and south.
pub(super) const STEPS: [isize; 4] = [SIDE as isize, 1, -(SIDE as isize), -1];

#[inline]
pub(super) fn step(vertex: usize, direction: usize) -> usize {
    vertex.wrapping_add_signed(STEPS[direction % 4]) % VERTICES
}

/// The edge that leaves a vertex in a direction.
#[inline]
pub(super) fn leaving(vertex: usize, direction: usize) -> Id {
    (2 * if direction < 2 { vertex } else { step(vertex, direction) } + direction % 2) as Id
}

pub(super) fn ends(id: Id) -> [usize; 2] {
    [usize::from(id / 2), step(usize::from(id / 2), usize::from(id % 2))]
}

pub(super) fn edge(id: Id) -> Edge {
    let vertex = i32::from(id / 2);
    Edge { x: vertex / 64 - 32, y: vertex % 64 - 32, vertical: id % 2 == 1 }
}

pub(super) fn is_in_reach(id: Id) -> bool {
    edge(id).ends().iter().all(|(x, y)| x.abs().max(y.abs()) <= REACH)
}

/// What is worked out once for each edge.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    /// Its images under the eight symmetries.
    pub images: [Id; 8],
    /// Its place among the edges by distance from the origin.
    pub rank: u16,
    pub hash: u128,
}

pub(super) static FACTS: LazyLock<Vec<Facts>> = LazyLock::new(|| {
    let id = |Edge { x, y, vertical }| {
        ((((x + 32) * 64 + y + 32) * 2 + i32::from(vertical)) % 8192) as Id
    };
    let ids = 0..2 * VERTICES as Id;
    let facts = |own| Facts {
        images: std::array::from_fn(|symmetry| id(edge(own).turned(symmetry as u8))),
        rank: 0,
        hash: xxh3_128(&edge(own).number().to_le_bytes()),
    };
    let mut facts: Vec<_> = ids.clone().map(facts).collect();
    let mut by_distance: Vec<_> = ids.collect();
    by_distance.sort_by_cached_key(|&own| {
        edge(own).ends().iter().map(|(x, y)| x * x + y * y).sum::<i32>()
    });
    (0..).zip(by_distance).for_each(|(rank, own)| facts[usize::from(own)].rank = rank);
    facts
});
