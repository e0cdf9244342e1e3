//! What a search reports.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    /// The value, if the two bounds have met.
    #[must_use]
    pub fn exact(self) -> Option<Value> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// The result of solving one position for one first player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was proven. The bounds differ only if the search was stopped.
    pub bounds: Bounds,
    /// The vertices of an optimal first turn; empty for a pass. `None` if the game is already
    /// over, or the search was stopped before it found one.
    pub best_move: Option<Vec<usize>>,
    /// The positions that this call expanded.
    pub nodes: u64,
}
