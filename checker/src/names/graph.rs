//! A labelled graph with marks, as a name builds it.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

pub const MAX_ORDER: usize = 256;
pub const TOO_LARGE: &str = "it has more than 256 vertices";
const MAX_SETS: usize = 65_535;
pub const TOO_MANY_SETS: &str = "it has more than 65535 sets";

/// A graph, or why there is none.
pub type Built = Result<Graph, &'static str>;

#[derive(Clone)]
pub struct Vertex {
    pub label: String,
    pub staller: bool,
    pub dominated: bool,
    /// In a strip: where the label has the number of the column.
    pub column: Option<Range<usize>>,
}

impl Vertex {
    pub fn free(label: impl Display) -> Self {
        Self { label: label.to_string(), staller: false, dominated: false, column: None }
    }

    /// The vertex with both labels, a dot between them, and the marks of both.
    pub fn and(&self, other: &Self) -> Self {
        let shift = self.label.len() + 1;
        let shifted = other.column.as_ref().map(|digits| digits.start + shift..digits.end + shift);
        Self {
            label: format!("{}.{}", self.label, other.label),
            staller: self.staller || other.staller,
            dominated: self.dominated || other.dominated,
            column: self.column.clone().or(shifted),
        }
    }

    /// The same vertex, with a prefix and a dot before its label.
    pub fn after(&self, prefix: impl Display) -> Self {
        Self::free(prefix).and(self)
    }
}

pub struct Graph {
    pub vertices: Vec<Vertex>,
    /// In a file's column: pairs of a vertex and its neighbour in the next column.
    pub links: BTreeSet<(usize, usize)>,
    /// For a hypergraph, which has no edges: its sets.
    pub sets: Option<Vec<Vec<usize>>>,
    matrix: Vec<bool>,
}

/// How many vertices a graph may have, and what is said of one that has more.
#[derive(Clone, Copy)]
pub struct Room(usize, &'static str);

impl Room {
    pub const CLAIM: Self = Self(MAX_ORDER, TOO_LARGE);
    pub const OPEN_CASE: Self = Self(4096, "it has more than 4096 vertices");

    pub fn order(self) -> usize {
        self.0
    }

    pub fn admit(self, order: usize) -> Result<(), &'static str> {
        if order > self.0 { Err(self.1) } else { Ok(()) }
    }

    /// Two distinct points are joined if `adjacent` holds of them in either order.
    /// There may be any number of points: no more than the limit are read.
    pub fn graph<P: Copy>(
        self,
        points: impl Iterator<Item = P>,
        vertex: impl Fn(P) -> Vertex,
        adjacent: impl Fn(P, P) -> bool,
    ) -> Built {
        let points = Vec::from_iter(points.take(self.0 + 1));
        let n = points.len();
        self.admit(n)?;
        let mut matrix = vec![false; n * n];
        for (a, b) in pairs(n) {
            if adjacent(points[a], points[b]) || adjacent(points[b], points[a]) {
                (matrix[a * n + b], matrix[b * n + a]) = (true, true);
            }
        }
        let vertices = points.into_iter().map(vertex).collect();
        Ok(Graph { vertices, links: BTreeSet::new(), sets: None, matrix })
    }

    /// No more labels or sets than the limits are read, and no set if the labels are too many.
    pub fn hypergraph(
        self,
        labels: impl Iterator<Item = String>,
        sets: impl Iterator<Item = Vec<usize>>,
    ) -> Built {
        let labels = Vec::from_iter(labels.take(self.0 + 1));
        self.graph(labels.iter(), Vertex::free, |_, _| false)?.with_sets(sets)
    }

    /// A graph whose labels are these numbers.
    pub fn numbered(self, numbers: Range<usize>, adjacent: impl Fn(usize, usize) -> bool) -> Built {
        self.graph(numbers, Vertex::free, adjacent)
    }
}

impl Graph {
    /// Loops are dropped.
    pub fn with_edges(vertices: Vec<Vertex>, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let n = vertices.len();
        let mut matrix = vec![false; n * n];
        for (a, b) in edges.filter(|(a, b)| a != b) {
            (matrix[a * n + b], matrix[b * n + a]) = (true, true);
        }
        Self { vertices, links: BTreeSet::new(), sets: None, matrix }
    }

    pub fn with_sets(self, sets: impl Iterator<Item = Vec<usize>>) -> Built {
        let sets = Vec::from_iter(sets.take(MAX_SETS + 1));
        if sets.len() > MAX_SETS {
            Err(TOO_MANY_SETS)
        } else {
            Ok(Self { sets: Some(sets), ..self })
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.vertices.len()
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        self.matrix[a * self.vertices.len() + b]
    }

    pub fn neighbours(&self, a: usize) -> impl Iterator<Item = usize> {
        self.all().filter(move |&b| self.joins(a, b))
    }
}

/// Each pair of vertices, the lesser first, in graph6's order.
pub fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|b| (0..b).map(move |a| (a, b)))
}
