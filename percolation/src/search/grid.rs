//! The part of the lattice that a search can reach: its edges and faces, numbered outwards.
//!
//! Points are given in doubled coordinates, so that the middles of edges and faces are whole. A cut
//! of `n` edges has none whose middle is more than `n - 3` such steps from the origin.

use std::sync::LazyLock;

use ahash::AHashMap;
use itertools::iproduct;
use xxhash_rust::xxh3::xxh3_128;

use crate::Edge;

/// The steps from the origin to the middles of the outermost edges.
const RADIUS: i32 = 63;

/// The number of an edge, or of a face.
pub(super) type Id = u16;

/// Stands for the edges and faces that are out of reach.
const NOWHERE: Id = Id::MAX;

/// The longest cuts that keep within the first `64 * words` edges.
pub(super) const fn longest_cut(words: usize) -> u32 {
    2 * (16 * words as u32).isqrt() + 3
}

/// What is worked out once for each edge.
pub(super) struct EdgeData {
    pub edge: Edge,
    /// Its images under the eight symmetries.
    pub images: [Id; 8],
    /// The hashes of those.
    pub hashes: [u128; 8],
}

/// A step from a face to the next.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub edge: Id,
    pub face: Id,
    /// For an edge of the ray that runs east from the origin, its place on the ray, from 1; else 0.
    pub ray: u16,
}

pub(super) struct Grid {
    pub edges: Vec<EdgeData>,
    pub faces: Vec<[Crossing; 4]>,
    /// For each edge of the ray, the face south of it and the step north.
    pub ray: Vec<(Id, Crossing)>,
}

pub(super) static GRID: LazyLock<Grid> = LazyLock::new(|| {
    let numbered = |odd: i32| {
        let wanted =
            |&(x, y): &(i32, i32)| (x & 1) + (y & 1) == odd && x.abs() + y.abs() < RADIUS + odd;
        let mut points: Vec<_> =
            iproduct!(-RADIUS..=RADIUS, -RADIUS..=RADIUS).filter(wanted).collect();
        points.sort_by_key(|&(x, y)| (x.abs() + y.abs(), x * x + y * y));
        let ids: AHashMap<_, Id> = points.iter().copied().zip(0..).collect();
        (points, move |point| ids.get(&point).copied().unwrap_or(NOWHERE))
    };
    let ((middles, edge_at), (faces, face_at)) = (numbered(1), numbered(2));
    let facts = |&(x, y): &(i32, i32)| {
        let edge = Edge { x: x >> 1, y: y >> 1, vertical: y & 1 == 1 };
        let images: [_; 8] = std::array::from_fn(|symmetry| edge.turned(symmetry as u8));
        EdgeData {
            edge,
            images: images.map(Edge::ends).map(|[a, b]| edge_at((a.0 + b.0, a.1 + b.1))),
            hashes: images.map(|image| xxh3_128(&image.number().to_le_bytes())),
        }
    };
    let crossing = |(x, y): (i32, i32), (east, north): (i32, i32)| Crossing {
        edge: edge_at((x + east, y + north)),
        face: face_at((x + 2 * east, y + 2 * north)),
        ray: if y + north == 0 && x > 0 { (x + 1) as u16 / 2 } else { 0 },
    };
    let steps = |&face| [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|step| crossing(face, step));
    let ray = (1..=RADIUS).step_by(2).map(|x| (face_at((x, -1)), crossing((x, -1), (0, 1))));
    Grid {
        edges: middles.iter().map(facts).collect(),
        faces: faces.iter().map(steps).collect(),
        ray: ray.collect(),
    }
});

/// An edge's number in a certificate.
pub(super) fn number(id: Id) -> u16 {
    GRID.edges[usize::from(id)].edge.number()
}
