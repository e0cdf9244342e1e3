//! Definition 4.4, good, bad and awful edges, read off the vertices of a small shape.

use crate::Edge;

/// What an edge of the boundary is worth to Maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    Awful,
    Bad,
    Good,
}

/// The vertices of a shape near the origin, as a bit for each.
pub(super) struct Vertices([u64; 64]);

/// Where the origin lies among the bits.
const MIDDLE: i32 = 32;

impl Vertices {
    pub fn of(shape: &[Edge]) -> Self {
        let mut columns = [0; 64];
        for (x, y) in shape.iter().flat_map(|edge| edge.ends()) {
            columns[(x + MIDDLE) as usize] |= 1 << (y + MIDDLE);
        }
        Self(columns)
    }

    /// An edge adds two to the boundary just if its far end is new and has no other neighbour in
    /// the shape. The only edges touching it that can then turn awful are the three at that end,
    /// and one does if its own far end has a neighbour in the shape.
    pub fn grade(&self, edge: Edge) -> Grade {
        let [a, b] = edge.ends();
        let (near, far) = if self.has(a) { (a, b) } else { (b, a) };
        let mut beyond = neighbours(far).into_iter().filter(|&vertex| vertex != near);
        if self.has(far) || beyond.clone().any(|vertex| self.has(vertex)) {
            Grade::Awful
        } else if beyond.any(|vertex| neighbours(vertex).into_iter().any(|next| self.has(next))) {
            Grade::Bad
        } else {
            Grade::Good
        }
    }

    /// How many of these edges of the boundary are good.
    pub fn good(&self, edges: &[Edge]) -> usize {
        edges.iter().filter(|&&edge| self.grade(edge) == Grade::Good).count()
    }

    fn has(&self, (x, y): (i32, i32)) -> bool {
        self.0[(x + MIDDLE) as usize] >> (y + MIDDLE) & 1 == 1
    }
}

fn neighbours((x, y): (i32, i32)) -> [(i32, i32); 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
}
