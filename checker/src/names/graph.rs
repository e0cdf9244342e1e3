//! A labelled graph with marks, as a name builds it.

use std::fmt::Display;
use std::ops::Range;

pub const MAX_ORDER: usize = 256;
pub const TOO_LARGE: &str = "it has more than 256 vertices";

/// A graph, or why there is none.
pub type Built = Result<Graph, &'static str>;

pub struct Vertex {
    pub label: String,
    pub staller: bool,
    pub dominated: bool,
}

impl Vertex {
    pub fn free(label: impl Display) -> Self {
        Self { label: label.to_string(), staller: false, dominated: false }
    }

    /// The same vertex, with a prefix and a dot before its label.
    pub fn after(&self, prefix: impl Display) -> Self {
        Self { label: format!("{prefix}.{}", self.label), ..*self }
    }
}

pub struct Graph {
    pub vertices: Vec<Vertex>,
    matrix: Vec<bool>,
}

impl Graph {
    /// Two distinct points are joined if `adjacent` holds of them in either order.
    /// There may be any number of points: no more than the limit are read.
    pub fn new<P: Copy>(
        points: impl Iterator<Item = P>,
        vertex: impl Fn(P) -> Vertex,
        adjacent: impl Fn(P, P) -> bool,
    ) -> Built {
        let points = Vec::from_iter(points.take(MAX_ORDER + 1));
        let n = points.len();
        if n > MAX_ORDER {
            return Err(TOO_LARGE);
        }
        let mut matrix = vec![false; n * n];
        for (a, b) in pairs(n) {
            let joined = adjacent(points[a], points[b]) || adjacent(points[b], points[a]);
            (matrix[a * n + b], matrix[b * n + a]) = (joined, joined);
        }
        Ok(Self { vertices: points.into_iter().map(vertex).collect(), matrix })
    }

    /// A graph whose labels are these numbers.
    pub fn numbered(numbers: Range<usize>, adjacent: impl Fn(usize, usize) -> bool) -> Built {
        Self::new(numbers, Vertex::free, adjacent)
    }

    pub fn all(&self) -> Range<usize> {
        0..self.vertices.len()
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        self.matrix[a * self.vertices.len() + b]
    }
}

/// Each pair of vertices, the lesser first, in graph6's order.
pub fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|b| (0..b).map(move |a| (a, b)))
}
