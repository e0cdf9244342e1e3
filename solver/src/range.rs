//! Proven bounds in the search's own form.

use mbd_core::{Bounds, Value};

/// The value of a lost game. Sums saturate at it; finite values are at most 128.
pub(crate) const INF: u8 = u8::MAX;

/// `lower <= value <= upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub lower: u8,
    pub upper: u8,
}

impl Range {
    pub const UNKNOWN: Self = Self { lower: 0, upper: INF };

    pub const fn exactly(value: u8) -> Self {
        Self { lower: value, upper: value }
    }

    pub const fn at_least(lower: u8) -> Self {
        Self { lower, upper: INF }
    }

    pub const fn at_most(upper: u8) -> Self {
        Self { lower: 0, upper }
    }

    pub fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    /// Whether it answers the question "at most `k`?".
    pub fn decides(self, k: i32) -> bool {
        i32::from(self.upper) <= k || i32::from(self.lower) > k
    }

    /// What two proofs about one value give together.
    pub fn meet(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Bounds for the smaller of two values.
    pub fn least(self, other: Self) -> Self {
        Self { lower: self.lower.min(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Bounds for the greater of two values.
    pub fn greatest(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    pub fn plus(self, moves: u8) -> Self {
        Self { lower: self.lower.saturating_add(moves), upper: self.upper.saturating_add(moves) }
    }

    pub fn minus(self, moves: u8) -> Self {
        let less = |bound: u8| if bound == INF { INF } else { bound.saturating_sub(moves) };
        Self { lower: less(self.lower), upper: less(self.upper) }
    }
}

impl From<Range> for Bounds {
    fn from(range: Range) -> Self {
        Self { lower: value(range.lower), upper: value(range.upper) }
    }
}

pub(crate) fn value(moves: u8) -> Value {
    if moves == INF { Value::Infinite } else { Value::Finite(moves.into()) }
}

/// No finite value comes near the greatest finite bound, so nothing is lost.
pub(crate) fn narrow(bound: Value) -> u8 {
    match bound {
        Value::Finite(moves) => moves.min(u32::from(INF) - 1) as u8,
        Value::Infinite => INF,
    }
}
