//! A position of a limited game, and its images under the lattice's symmetries.

use xxhash_rust::xxh3::xxh3_128;

use crate::shapes::{Rect, span};
use crate::{Edge, Game, Kind};

/// A set of edges, in order.
pub(super) type Edges = Vec<Edge>;

pub(super) fn union(a: &[Edge], b: &[Edge]) -> Edges {
    let mut both = [a, b].concat();
    both.sort_unstable();
    both.dedup();
    both
}

pub(super) fn has(set: &[Edge], edge: Edge) -> bool {
    set.binary_search(&edge).is_ok()
}

/// Whether the set holds none of `few`, which may be in any order.
pub(super) fn misses(set: &[Edge], few: &[Edge]) -> bool {
    !few.iter().any(|&edge| has(set, edge))
}

pub(super) fn turned(set: &[Edge], symmetry: u8) -> Edges {
    let mut image: Edges = set.iter().map(|edge| edge.turned(symmetry)).collect();
    image.sort_unstable();
    image
}

/// The symmetry that undoes this one.
pub(super) fn inverse(symmetry: u8) -> u8 {
    match symmetry {
        5 => 6,
        6 => 5,
        reflection_or_half_turn => reflection_or_half_turn,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub maker: Edges,
    pub breaker: Edges,
    /// The edges that Maker has gained and not spent.
    pub bank: u32,
}

impl Position {
    pub fn start(game: Game) -> Self {
        Self { maker: Vec::new(), breaker: Vec::new(), bank: game.maker + game.boost }
    }

    /// After a turn of Maker.
    pub fn spend(&self, turn: &[Edge]) -> Self {
        let bank = self.bank - turn.len() as u32;
        Self { maker: union(&self.maker, turn), breaker: self.breaker.clone(), bank }
    }

    /// After a turn of Breaker, with the next round's edges in the bank.
    pub fn take(&self, game: Game, turn: &[Edge]) -> Self {
        let bank = self.bank + game.maker;
        Self { maker: self.maker.clone(), breaker: union(&self.breaker, turn), bank }
    }

    pub fn bounding_box(&self) -> Rect {
        span(self.maker.iter().copied())
    }

    /// Vertices that are equal just when the territories are: all of them, or the box's corners.
    pub fn outline(&self, kind: Kind) -> Vec<(i32, i32)> {
        if kind == Kind::BoxLimited {
            let Rect { min, max } = self.bounding_box();
            return vec![min, max];
        }
        let mut all: Vec<_> =
            self.maker.iter().flat_map(|edge| edge.ends()).chain([(0, 0)]).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// An image that the position shares with its other images, and the symmetry that gives it.
    /// A tie between unlike images costs a transposition, and nothing else.
    pub fn canonical(&self) -> (Self, u8) {
        let weight = |set: &[Edge], symmetry| {
            let each = set.iter().map(|edge| u64::from(edge.turned(symmetry).number()));
            each.map(scatter).fold(0, u64::wrapping_add)
        };
        let weights = |&symmetry: &u8| [&self.maker, &self.breaker].map(|s| weight(s, symmetry));
        let symmetry = (0..8).min_by_key(weights).unwrap_or_default();
        let [maker, breaker] = [&self.maker, &self.breaker].map(|set| turned(set, symmetry));
        (Self { maker, breaker, bank: self.bank }, symmetry)
    }

    /// Its key in the table, with Maker to move. The boost is part of the bank.
    pub fn key(&self, game: Game) -> u128 {
        let (Self { maker, breaker, bank }, _) = self.canonical();
        let boxed = u32::from(game.kind == Kind::BoxLimited);
        let head = [boxed, game.maker, game.breaker, bank, maker.len() as u32];
        let mut bytes = b"limited percolation".to_vec();
        bytes.extend(head.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(maker.iter().chain(&breaker).flat_map(|edge| edge.number().to_le_bytes()));
        xxh3_128(&bytes)
    }
}

/// A number that bears no simple relation to this one.
pub(super) fn scatter(number: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&number.to_le_bytes())
}
