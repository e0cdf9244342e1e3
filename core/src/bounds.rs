//! Values, and what is proven of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Player, Rules};

/// A number of moves under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Value {
    /// The counted player wins in this many moves.
    Finite(u32),
    /// The counted player loses.
    Infinite,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(moves) => moves.fmt(f),
            Self::Infinite => f.pad("inf"),
        }
    }
}

/// A proven interval: `lower <= value <= upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The value is at least this.
    pub lower: Value,
    /// The value is at most this. [`Value::Infinite`] says nothing.
    pub upper: Value,
}

impl Bounds {
    /// Nothing is proven.
    pub const UNKNOWN: Self = Self { lower: Value::Finite(0), upper: Value::Infinite };

    /// Who wins under `rules`, which can be known before the value is.
    pub fn winner(self, rules: Rules) -> Option<Player> {
        match (self.lower, self.upper) {
            (Value::Infinite, _) => Some(rules.minimiser().opponent()),
            (_, Value::Finite(_)) => Some(rules.minimiser()),
            _ => None,
        }
    }

    /// Whether the value is at most `k`, if the bounds tell.
    pub fn is_at_most(self, k: u32) -> Option<bool> {
        let k = Value::Finite(k);
        (self.upper <= k || self.lower > k).then_some(self.upper <= k)
    }

    /// What both intervals say together: the tighter bound on each side.
    #[must_use]
    pub fn meet(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The value, if the two bounds have met.
    pub fn exact(self) -> Option<Value> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

impl From<Value> for Bounds {
    fn from(value: Value) -> Self {
        Self { lower: value, upper: value }
    }
}

/// In the percolation game, proven bounds on the round of Breaker's winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounds {
    /// Maker survives every round before this one.
    pub lower: u32,
    /// Breaker wins by this one, if he is known to win.
    pub upper: Option<u32>,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { lower: 1, upper: None }
    }
}
