//! The bare game: values, rules, turns, positions and moves.

use std::fmt;
use std::ops::Add;

use mbd_certificate::{Bias, Bound};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Player};

use crate::rejection::{Result, need};
use crate::sets::Set;

/// A number of the minimiser's turns. Every finite value is less than infinity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Finite(u64),
    Infinite,
}

impl Value {
    pub fn count(moves: usize) -> Self {
        Self::Finite(moves as u64)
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

/// A count and a bias.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub count: Count,
    pub bias: Bias,
}

impl Rules {
    pub fn minimiser(self) -> Player {
        if self.count == Count::Staller { Staller } else { Dominator }
    }

    /// The vertices in a turn of this player.
    pub fn side(self, player: Player) -> u8 {
        self.bias.0[usize::from(player == Staller)]
    }

    pub fn is_unbiased(self) -> bool {
        self.bias == Bias([1, 1])
    }

    /// The value once this player has won.
    pub fn win(self, player: Player) -> Value {
        if player == self.minimiser() { Value::Finite(0) } else { Value::Infinite }
    }

    /// The bound that always holds.
    pub fn trivial(self, hero: Player) -> Value {
        self.win(opponent(hero))
    }

    /// The weaker of two bounds for the hero.
    pub fn weaker(self, hero: Player, a: Value, b: Value) -> Value {
        if hero == self.minimiser() { a.max(b) } else { a.min(b) }
    }

    /// Whether the first bound is at least as strong as the second.
    pub fn implies(self, hero: Player, a: Value, b: Value) -> bool {
        self.weaker(hero, a, b) == b
    }
}

pub fn opponent(player: Player) -> Player {
    match player {
        Dominator => Staller,
        Staller => Dominator,
    }
}

/// Who moves, how many vertices that player has taken so far, and whether Dominator owes a pass.
#[derive(Clone, Copy)]
pub struct Turn {
    pub mover: Player,
    pub taken: u8,
    pub owed: bool,
}

impl Turn {
    pub fn may_pass(self) -> bool {
        self.mover == Dominator && self.owed
    }

    fn after_claim(self, rules: Rules) -> Self {
        match self.taken + 1 {
            taken if taken < rules.side(self.mover) => Self { taken, ..self },
            _ => Self { mover: opponent(self.mover), taken: 0, ..self },
        }
    }
}

/// A position, its rules and a turn.
#[derive(Clone)]
pub struct Game {
    pub sets: Vec<Set>,
    pub rules: Rules,
    pub turn: Turn,
}

impl Game {
    /// Refuses rules that make no game, and a turn that they do not allow.
    pub fn new(sets: Vec<Set>, rules: Rules, turn: Turn) -> Result<Self> {
        need!(!rules.bias.0.contains(&0), "a side of the bias is 0");
        need!(turn.taken < rules.side(turn.mover), "the mover has already taken a whole turn");
        need!(!turn.owed || rules.is_unbiased(), "no pass can be owed with a bias");
        need!(
            !turn.owed || rules.count != Count::Staller,
            "no pass can be owed under Staller's count"
        );
        Ok(Self { sets, rules, turn })
    }

    /// The cost of the minimiser's next `k` vertices.
    pub fn turns(&self, k: usize) -> Value {
        if self.rules.count == Count::None {
            return Value::Finite(0);
        }
        let Turn { mover, taken, .. } = self.turn;
        let side = self.rules.side(self.rules.minimiser());
        let paid = if mover == self.rules.minimiser() && taken > 0 { side - taken } else { 0 };
        Value::count(k.saturating_sub(paid.into()).div_ceil(side.into()))
    }

    /// The vertices that lie in some set.
    pub fn vertices(&self) -> Set {
        self.sets.iter().fold(Set::EMPTY, |all, &set| all | set)
    }

    /// The value, if the game is over.
    pub fn outcome(&self) -> Option<Value> {
        if self.sets.iter().any(|set| set.is_empty()) {
            Some(self.rules.win(Staller))
        } else if self.sets.is_empty() {
            Some(self.rules.win(if self.turn.owed { Staller } else { Dominator }))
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
        self.claim_as_one(Set::of([v]))
    }

    /// The mover gets all these vertices for the price of one.
    pub fn claim_as_one(&mut self, vertices: Set) -> Value {
        let mover = self.turn.mover;
        let cost = self.turns(usize::from(mover == self.rules.minimiser()));
        self.give(mover, vertices);
        self.turn = self.turn.after_claim(self.rules);
        cost
    }

    /// Dominator makes the pass that he owes.
    pub fn pass(&mut self) {
        self.turn = Turn { mover: Staller, taken: 0, owed: false };
    }
}
