//! The referee: it enforces the rules and calls the result. It knows no strategy.

use std::rc::Rc;

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use crate::polluted::Board;
use crate::shapes::{Rect, box_components, span, star};
use crate::{Edge, Game, Kind};

pub(super) type Vertex = (i32, i32);
pub(super) const ORIGIN: Vertex = (0, 0);

/// How a game ended. All but the first are forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    /// The origin is cut off.
    #[error("Breaker wins")]
    Won,
    /// The strategy asked for a turn that the rules forbid.
    #[error("Breaker {0}")]
    Fouled(Foul),
    /// The last round that the strategy was promised went by.
    #[error("Maker outlasts the promised rounds")]
    Outlasted,
    /// On a polluted board, her component reached the rim of the arena.
    #[error("Maker escapes")]
    Escaped,
}

/// Why a turn is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    /// The edges asked for, and the edges allowed.
    #[error("needs {0} edges and has {1}")]
    TooMany(usize, usize),
    /// An edge is closed, claimed or named twice.
    #[error("claims an edge that is not free")]
    NotFree,
    /// Maker's graph is not connected, or not box-connected, to the origin.
    #[error("leaves an edge apart from the origin")]
    Apart,
}

/// The edges claimed in one round, in order. A search's many copies of a position share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// Maker's.
    pub maker: Rc<[Edge]>,
    /// Breaker's.
    pub breaker: Rc<[Edge]>,
}

/// A polluted board, and the box on whose rim Maker counts as having escaped.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    /// The open edges.
    pub board: Board,
    /// The box.
    pub bounds: Rect,
}

/// A game in progress or finished. Only legal turns change it.
#[derive(Clone, Debug)]
pub struct Position {
    game: Game,
    arena: Option<Arena>,
    last_round: Option<usize>,
    /// The claimed edges, with whether each is Maker's.
    claimed: AHashMap<Edge, bool>,
    rounds: Vec<Round>,
    /// The vertices that Maker's edges join to the origin.
    reached: AHashSet<Vertex>,
    ending: Option<Ending>,
}

impl Position {
    pub(super) fn new(game: Game, arena: Option<Arena>, last_round: Option<usize>) -> Self {
        let (claimed, reached) = (AHashMap::new(), [ORIGIN].into_iter().collect());
        Self { game, arena, last_round, claimed, rounds: Vec::new(), reached, ending: None }
    }

    /// The rules.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The board, if it is polluted.
    pub fn arena(&self) -> Option<Arena> {
        self.arena
    }

    /// The rounds so far.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The result, once there is one.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether the edge is open and unclaimed.
    pub fn is_free(&self, edge: Edge) -> bool {
        self.is_open(edge) && !self.claimed.contains_key(&edge)
    }

    fn is_open(&self, edge: Edge) -> bool {
        self.arena.is_none_or(|arena| arena.board.is_open(edge))
    }

    pub(super) fn is_makers(&self, edge: Edge) -> bool {
        self.claimed.get(&edge) == Some(&true)
    }

    /// Whether the edge is Maker's or still could be.
    pub(super) fn is_passable(&self, edge: Edge) -> bool {
        self.is_open(edge) && self.claimed.get(&edge) != Some(&false)
    }

    pub(super) fn reached(&self) -> &AHashSet<Vertex> {
        &self.reached
    }

    pub(super) fn maker_edges(&self) -> impl Iterator<Item = Edge> {
        self.rounds.iter().flat_map(|round| round.maker.iter().copied())
    }

    /// The free edges at Maker's component, in order.
    pub(super) fn frontier(&self) -> Vec<Edge> {
        let near = self.reached.iter().flat_map(|&vertex| star(vertex));
        near.filter(|&edge| self.is_free(edge)).sorted_unstable().dedup().collect()
    }

    /// The most edges that Maker may claim in the next round.
    pub fn allowance(&self) -> usize {
        let (bias, boost) = (self.game.maker as usize, self.game.boost as usize);
        match self.game.kind {
            Kind::Percolation => bias + if self.rounds.is_empty() { boost } else { 0 },
            _ => (self.rounds.len() + 1) * bias + boost - self.maker_edges().count(),
        }
    }

    /// A box from outside which infinity counts as reached. On the whole lattice it holds every
    /// claimed edge, so nothing stands in the way out there.
    pub(super) fn field(&self) -> Rect {
        match self.arena {
            Some(arena) => widened(arena.bounds, -1),
            None => span(self.claimed.keys().copied()),
        }
    }

    /// Opens a round with Maker's turn. A foul changes nothing.
    pub(super) fn make(&mut self, edges: &[Edge]) -> Result<(), Foul> {
        self.check(edges, self.allowance())?;
        let mut gained = Vec::new();
        let ends = edges.iter().flat_map(|edge| edge.ends());
        let mut stack: Vec<_> = ends.filter(|end| self.reached.contains(end)).collect();
        while let Some(vertex) = stack.pop() {
            for (edge, next) in steps(vertex) {
                let hers = edges.contains(&edge) || self.is_makers(edge);
                if hers && !self.reached.contains(&next) && !gained.contains(&next) {
                    gained.push(next);
                    stack.push(next);
                }
            }
        }
        let joined = |end: &Vertex| self.reached.contains(end) || gained.contains(end);
        let together = match self.game.kind {
            Kind::Percolation => true,
            Kind::Limited => edges.iter().all(|edge| joined(&edge.ends()[0])),
            Kind::BoxLimited => {
                let all: Vec<_> = self.maker_edges().chain(edges.iter().copied()).collect();
                box_components(&all).iter().all(|rect| rect.contains(ORIGIN))
            }
        };
        if !together {
            return Err(Foul::Apart);
        }
        if self.arena.is_some() && gained.iter().any(|&vertex| !self.field().contains(vertex)) {
            self.ending = Some(Ending::Escaped);
        }
        self.reached.extend(gained);
        self.claimed.extend(edges.iter().map(|&edge| (edge, true)));
        self.rounds.push(Round { maker: edges.into(), breaker: Rc::default() });
        Ok(())
    }

    /// Closes the round with Breaker's turn. A foul ends the game.
    pub(super) fn answer(&mut self, edges: &[Edge]) {
        if let Err(foul) = self.check(edges, self.game.breaker as usize) {
            self.ending = Some(Ending::Fouled(foul));
            return;
        }
        self.claimed.extend(edges.iter().map(|&edge| (edge, false)));
        self.rounds.last_mut().expect("Maker opens each round").breaker = edges.into();
        if self.is_cut_off() {
            self.ending = Some(Ending::Won);
        } else if self.last_round == Some(self.rounds.len()) {
            self.ending = Some(Ending::Outlasted);
        }
    }

    fn check(&self, edges: &[Edge], allowed: usize) -> Result<(), Foul> {
        if edges.len() > allowed {
            return Err(Foul::TooMany(edges.len(), allowed));
        }
        let fresh = |(i, edge): (usize, &Edge)| self.is_free(*edge) && !edges[..i].contains(edge);
        if edges.iter().enumerate().all(fresh) { Ok(()) } else { Err(Foul::NotFree) }
    }

    fn is_cut_off(&self) -> bool {
        let field = self.field();
        let mut seen = self.reached.clone();
        let mut stack: Vec<_> = seen.iter().copied().collect();
        while let Some(vertex) = stack.pop() {
            for (edge, next) in steps(vertex) {
                if self.is_passable(edge) && seen.insert(next) {
                    if !field.contains(next) {
                        return false;
                    }
                    stack.push(next);
                }
            }
        }
        true
    }
}

/// The four edges at a vertex, each with its other end.
pub(super) fn steps((x, y): Vertex) -> [(Edge, Vertex); 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (Edge::between((x, y), to), to))
}

pub(super) fn widened(Rect { min, max }: Rect, by: i32) -> Rect {
    Rect { min: (min.0 - by, min.1 - by), max: (max.0 + by, max.1 + by) }
}
