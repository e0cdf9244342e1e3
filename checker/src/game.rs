//! The bare game: values, turns, positions and moves.

use std::fmt;
use std::ops::Add;

use mbd_certificate::Player::{Dominator, Staller};
use mbd_certificate::{Bound, Player};

use crate::sets::Set;

/// A number of Dominator's moves. Every finite value is less than infinity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Finite(u64),
    Infinite,
}

impl Value {
    pub fn count(moves: usize) -> Self {
        Self::Finite(moves as u64)
    }

    /// What a vertex that this player claims adds to the value.
    pub fn cost(mover: Player) -> Self {
        Self::Finite(u64::from(mover == Dominator))
    }

    /// The bound that always holds.
    pub fn trivial(hero: Player) -> Self {
        match hero {
            Dominator => Self::Infinite,
            Staller => Self::Finite(0),
        }
    }

    /// The weaker of two bounds for the hero.
    pub fn weaker(self, other: Self, hero: Player) -> Self {
        match hero {
            Dominator => self.max(other),
            Staller => self.min(other),
        }
    }

    /// Whether this bound is at least as strong as the other.
    pub fn implies(self, other: Self, hero: Player) -> bool {
        self.weaker(other, hero) == other
    }
}

impl Add for Value {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a + b),
            _ => Self::Infinite,
        }
    }
}

impl From<Bound> for Value {
    fn from(bound: Bound) -> Self {
        match bound {
            Bound::Finite(moves) => Self::Finite(moves.into()),
            Bound::Infinite => Self::Infinite,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(moves) => moves.fmt(f),
            Self::Infinite => f.write_str("inf"),
        }
    }
}

/// Who moves, and whether Dominator owes a pass.
#[derive(Clone, Copy)]
pub struct Turn {
    pub mover: Player,
    pub owed: bool,
}

impl Turn {
    const AFTER_PASS: Self = Self { mover: Staller, owed: false };

    pub fn may_pass(self) -> bool {
        self.mover == Dominator && self.owed
    }

    fn after_claim(self) -> Self {
        let mover = match self.mover {
            Dominator => Staller,
            Staller => Dominator,
        };
        Self { mover, ..self }
    }
}

/// A position and a turn.
#[derive(Clone)]
pub struct Game {
    pub sets: Vec<Set>,
    pub turn: Turn,
}

impl Game {
    /// The vertices that lie in some set.
    pub fn vertices(&self) -> Set {
        self.sets.iter().fold(Set::EMPTY, |all, &set| all | set)
    }

    /// The value, if the game is over.
    pub fn outcome(&self) -> Option<Value> {
        if self.sets.iter().any(|set| set.is_empty()) {
            Some(Value::Infinite)
        } else if self.sets.is_empty() {
            Some(if self.turn.owed { Value::Infinite } else { Value::Finite(0) })
        } else {
            None
        }
    }

    /// Gives vertices to a player, and leaves the turn as it is.
    pub fn give(&mut self, player: Player, vertices: Set) {
        match player {
            Dominator => self.sets.retain(|set| !set.meets(vertices)),
            Staller => self.sets.iter_mut().for_each(|set| *set = *set - vertices),
        }
    }

    /// The mover claims a vertex. Returns what that adds to the value.
    pub fn claim(&mut self, v: u8) -> Value {
        let mover = self.turn.mover;
        self.give(mover, Set::of([v]));
        self.turn = self.turn.after_claim();
        Value::cost(mover)
    }

    /// Dominator makes the pass that he owes.
    pub fn pass(&mut self) {
        self.turn = Turn::AFTER_PASS;
    }
}
