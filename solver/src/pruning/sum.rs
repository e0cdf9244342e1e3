//! Sums: bounds for a position from the values of its disjoint parts.
//!
//! *Upper.* Dominator answers in the part where Staller has just played. If he starts, he starts in
//! the part of his choice: `s <= Σ s_i`, and `d <= d_j + Σ_{i≠j} s_i` for every `j`. When the part
//! is finished he has a spare turn, which does him no harm.
//!
//! *Lower.* Staller does the same: `d >= Σ d_i`, and `s >= s_j + Σ_{i≠j} d_i` for every `j`.
//!
//! *Cold parts.* Where `d_i = s_i` the two bounds meet, for the part and all the rest taken as two.
//! Such a part can be taken out, and its value added.
//!
//! *Staller's count.* She needs only one part, and he can answer her in each. So `s = min s_i`, and
//! since he may start in one part, `d = max_j min(d_j, min_{i≠j} s_i)`. A part that she cannot win
//! even by starting is cold.
//!
//! Under a bias a turn can be spread over the parts, and the rule is not used.

use mbd_core::{Count, Player};

use crate::range::{INF, Range};

/// Bounds on `d` and `s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RangePair {
    pub d: Range,
    pub s: Range,
}

impl RangePair {
    pub const UNKNOWN: Self = Self { d: Range::UNKNOWN, s: Range::UNKNOWN };

    /// The empty position.
    pub fn empty(count: Count) -> Self {
        let range = Range::exactly(if count == Count::Staller { INF } else { 0 });
        Self { d: range, s: range }
    }

    pub fn meet(self, other: Self) -> Self {
        Self { d: self.d.meet(other.d), s: self.s.meet(other.s) }
    }

    /// Adds that nobody is worse off for starting.
    pub fn ordered(mut self, count: Count) -> Self {
        let (less, more) = if count == Count::Staller {
            (&mut self.s, &mut self.d)
        } else {
            (&mut self.d, &mut self.s)
        };
        (less.upper, more.lower) = (less.upper.min(more.upper), more.lower.max(less.lower));
        self
    }

    pub fn of(self, mover: Player) -> Range {
        match mover {
            Player::Dominator => self.d,
            Player::Staller => self.s,
        }
    }

    /// Adds bounds for one start.
    pub fn with(self, mover: Player, range: Range) -> Self {
        match mover {
            Player::Dominator => Self { d: self.d.meet(range), ..self },
            Player::Staller => Self { s: self.s.meet(range), ..self },
        }
    }

    /// What the part adds to any sum, if it can be taken out.
    pub fn cold(self, count: Count) -> Option<u8> {
        if count == Count::Staller {
            return (self.s.lower == INF).then_some(0);
        }
        (self.d.lower == self.s.upper && self.s.upper < INF).then_some(self.d.lower)
    }

    /// Bounds for the disjoint union of two positions.
    pub fn plus(self, other: Self, count: Count) -> Self {
        let (a, b, add) = (self, other, u8::saturating_add);
        if count == Count::Staller {
            return Self { d: a.d.least(b.s).greatest(a.s.least(b.d)), s: a.s.least(b.s) };
        }
        Self {
            d: Range {
                lower: add(a.d.lower, b.d.lower),
                upper: add(a.d.upper, b.s.upper).min(add(a.s.upper, b.d.upper)),
            },
            s: Range {
                lower: add(a.s.lower, b.d.lower).max(add(a.d.lower, b.s.lower)),
                upper: add(a.s.upper, b.s.upper),
            },
        }
    }
}
