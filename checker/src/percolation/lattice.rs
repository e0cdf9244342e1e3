//! Edges of the square lattice, their symmetries, and compact sets of them.

use std::sync::LazyLock;
use std::{fmt, iter};

use crate::rejection::{Rejection, Result, need};

/// The greatest coordinate of an edge's end.
pub const REACH: i32 = 60;

/// Vertex (x, y) is the number (x+64)·128 + y+64.
pub const VERTICES: usize = 128 * 128;
pub const ORIGIN: usize = 64 * 128 + 64;

pub type Point = (i32, i32);

pub fn point(vertex: usize) -> Point {
    (vertex as i32 / 128 - 64, vertex as i32 % 128 - 64)
}

/// An edge on the board or just off it, by its number in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edge(u16);

impl Edge {
    pub fn new(number: u16) -> Result<Self> {
        need!(Self(number).radius() <= REACH, "edge {number} is off the board");
        Ok(Self(number))
    }

    /// The edge that leaves a vertex northwards if `upright`, and eastwards if not.
    pub fn leaving(vertex: usize, upright: bool) -> Self {
        Self(2 * vertex as u16 + u16::from(upright))
    }

    fn at((x, y): Point, upright: bool) -> Self {
        Self::leaving(((x + 64) * 128 + y + 64) as usize, upright)
    }

    /// The four edges at a vertex of the board.
    pub fn around((x, y): Point) -> [Self; 4] {
        [((x, y), false), ((x, y), true), ((x - 1, y), false), ((x, y - 1), true)]
            .map(|(from, upright)| Self::at(from, upright))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn ends(self) -> [Point; 2] {
        let (x, y) = point(self.index() / 2);
        [(x, y), if self.0.is_multiple_of(2) { (x + 1, y) } else { (x, y + 1) }]
    }

    /// The greatest coordinate of its ends, sign aside.
    pub fn radius(self) -> i32 {
        let [(a, b), (c, d)] = self.ends();
        a.abs().max(b.abs()).max(c.abs()).max(d.abs())
    }

    pub fn image(self, Symmetry(bits): Symmetry) -> Self {
        let [p, q] = self.ends().map(|(x, y)| {
            let (x, y) = (if bits & 1 == 0 { x } else { -x }, if bits & 2 == 0 { y } else { -y });
            if bits & 4 == 0 { (x, y) } else { (y, x) }
        });
        Self::at(p.min(q), p.0 == q.0)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "edge {}", self.0)
    }
}

/// One of the eight symmetries that fix the origin.
#[derive(Clone, Copy)]
pub struct Symmetry(u8);

impl Symmetry {
    pub fn new(bits: u8) -> Result<Self> {
        need!(bits < 8, "there is no symmetry {bits}");
        Ok(Self(bits))
    }
}

/// The edges in order of their radius, and the place of each in that order.
struct Order {
    edges: Vec<Edge>,
    places: Vec<u16>,
}

static ORDER: LazyLock<Order> = LazyLock::new(|| {
    let all = (0..2 * VERTICES as u16).map(Edge);
    let mut edges: Vec<Edge> = all.filter(|edge| edge.radius() <= REACH + 1).collect();
    edges.sort_by_key(|edge| edge.radius());
    let mut places = vec![0; 2 * VERTICES];
    (0..).zip(&edges).for_each(|(place, edge)| places[edge.index()] = place);
    Order { edges, places }
});

/// A set with a bit for each edge, nearest first, so that one near the origin takes few words.
#[derive(Clone, Default)]
pub struct Edges(Vec<u64>);

impl FromIterator<Edge> for Edges {
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        let mut set = Self::default();
        edges.into_iter().for_each(|edge| set.insert(edge));
        set
    }
}

impl Edges {
    /// The edges of a list, which may not repeat one.
    pub fn from_list(list: &[u16]) -> Result<Self> {
        let mut set = Self::default();
        for &number in list {
            let edge = Edge::new(number)?;
            need!(!set.has(edge), "{edge} is repeated in a list");
            set.insert(edge);
        }
        Ok(set)
    }

    /// Maker's edges and Breaker's, which may not share one.
    pub fn claimed(maker: &[u16], breaker: &[u16]) -> Result<(Self, Self)> {
        let (maker, breaker) = (Self::from_list(maker)?, Self::from_list(breaker)?);
        match maker.common(&breaker).first() {
            Some(edge) => Err(Rejection::new(format!("both players have claimed {edge}"))),
            None => Ok((maker, breaker)),
        }
    }

    fn bit(edge: Edge) -> (usize, u64) {
        let place = usize::from(ORDER.places[edge.index()]);
        (place / 64, 1 << (place % 64))
    }

    fn word(&self, i: usize) -> u64 {
        self.0.get(i).copied().unwrap_or(0)
    }

    pub fn has(&self, edge: Edge) -> bool {
        let (i, bit) = Self::bit(edge);
        self.word(i) & bit != 0
    }

    pub fn insert(&mut self, edge: Edge) {
        let (i, bit) = Self::bit(edge);
        if self.0.len() <= i {
            self.0.resize(i + 1, 0);
        }
        self.0[i] |= bit;
    }

    pub fn with(&self, edge: Edge) -> Self {
        let mut more = self.clone();
        more.insert(edge);
        more
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn within(&self, other: &Self) -> bool {
        self.0.iter().enumerate().all(|(i, word)| word & !other.word(i) == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = Edge> {
        self.0.iter().zip(ORDER.edges.chunks(64)).flat_map(|(&word, edges)| {
            iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(|rest| edges[rest.trailing_zeros() as usize])
        })
    }

    pub fn first(&self) -> Option<Edge> {
        self.iter().next()
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        if symmetry.0 == 0 {
            return self.clone();
        }
        self.iter().map(|edge| edge.image(symmetry)).collect()
    }

    fn combine(&self, other: &Self, by: impl Fn(u64, u64) -> u64) -> Self {
        let word = |i| by(self.word(i), other.word(i));
        let last = (0..self.0.len().max(other.0.len())).rfind(|&i| word(i) != 0);
        Self((0..last.map_or(0, |i| i + 1)).map(word).collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    pub fn common(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    pub fn less(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
