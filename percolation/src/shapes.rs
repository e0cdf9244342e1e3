//! Finite sets of edges: their boundaries, bounding boxes and box-components.

use itertools::{Itertools, iproduct};

use crate::Edge;

/// A box: the subgraph induced by the vertices between two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rect {
    /// Its south-west corner.
    pub min: (i32, i32),
    /// Its north-east corner.
    pub max: (i32, i32),
}

impl From<Edge> for Rect {
    fn from(edge: Edge) -> Self {
        let [min, max] = edge.ends();
        Self { min, max }
    }
}

impl Rect {
    /// The bounding box of some edges, if there are any.
    pub fn around(edges: &[Edge]) -> Option<Self> {
        edges.iter().map(|&edge| Self::from(edge)).reduce(Self::join)
    }

    /// The bounding box of both.
    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self {
            min: (self.min.0.min(other.min.0), self.min.1.min(other.min.1)),
            max: (self.max.0.max(other.max.0), self.max.1.max(other.max.1)),
        }
    }

    /// Whether they share a vertex, which is how Definition 2.5 is read.
    pub fn meets(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| a.min.0 <= b.max.0 && a.min.1 <= b.max.1;
        reaches(self, other) && reaches(other, self)
    }

    /// Whether it holds the vertex.
    pub fn contains(self, vertex: (i32, i32)) -> bool {
        self.meets(Self { min: vertex, max: vertex })
    }

    /// Its vertices, in order.
    pub fn vertices(self) -> impl Iterator<Item = (i32, i32)> {
        iproduct!(self.min.0..=self.max.0, self.min.1..=self.max.1)
    }

    /// The edges with both ends in it, in order.
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        let from = |(x, y)| [false, true].map(|vertical| Edge { x, y, vertical });
        self.vertices().flat_map(from).filter(move |edge| self.contains(edge.ends()[1]))
    }

    /// The number of edges in its boundary.
    pub fn perimeter(self) -> usize {
        2 * (self.max.0 - self.min.0 + self.max.1 - self.min.1) as usize + 4
    }
}

/// The bounding box of the origin and some edges.
pub(crate) fn span(edges: impl IntoIterator<Item = Edge>) -> Rect {
    edges.into_iter().map(Rect::from).fold(Rect { min: (0, 0), max: (0, 0) }, Rect::join)
}

/// The four edges at a vertex.
pub fn star((x, y): (i32, i32)) -> [Edge; 4] {
    [(x, y, false), (x, y, true), (x - 1, y, false), (x, y - 1, true)]
        .map(|(x, y, vertical)| Edge { x, y, vertical })
}

/// The other edges that share a vertex with one of these, in order.
pub fn boundary(edges: &[Edge]) -> Vec<Edge> {
    let near = edges.iter().flat_map(|edge| edge.ends()).flat_map(star);
    near.filter(|edge| !edges.contains(edge)).sorted_unstable().dedup().collect()
}

/// The grades of Definition 4.4, in the order in which Breaker claims them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Good,
    Bad,
    Awful,
}

/// The grade of a boundary edge of the graph with these vertices. A new vertex with k neighbours
/// in the graph adds 3 - k to the boundary, so its edge is awful when k is 2 or more. Otherwise only
/// the three other edges at that vertex can turn awful, and one does if its far end has a neighbour.
pub(crate) fn grade(edge: Edge, has: impl Fn((i32, i32)) -> bool) -> Grade {
    let Some(new) = edge.ends().into_iter().find(|&end| !has(end)) else { return Grade::Awful };
    let around = |(x, y): (i32, i32)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
    if around(new).filter(|&next| has(next)).count() > 1 {
        Grade::Awful
    } else if around(new).any(|next| !has(next) && around(next).any(&has)) {
        Grade::Bad
    } else {
        Grade::Good
    }
}

/// The box-components of Definition 2.6, in order. No two share a vertex, so an edge belongs to
/// the one that contains its ends.
pub fn box_components(edges: &[Edge]) -> Vec<Rect> {
    // Edges that touch have boxes that meet, so connected components need no step of their own.
    let mut boxes: Vec<Rect> = Vec::new();
    for &edge in edges {
        let mut grown = Rect::from(edge);
        while let Some(index) = boxes.iter().position(|other| other.meets(grown)) {
            grown = grown.join(boxes.swap_remove(index));
        }
        boxes.push(grown);
    }
    boxes.sort_unstable();
    boxes
}
