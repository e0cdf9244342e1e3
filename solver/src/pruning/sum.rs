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

use crate::Player;
use crate::range::{INF, Range};

/// Bounds on `d` and `s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Both {
    pub d: Range,
    pub s: Range,
}

impl Both {
    /// The empty position.
    pub const ZERO: Self = Self { d: Range::exactly(0), s: Range::exactly(0) };

    pub fn of(self, mover: Player) -> Range {
        match mover {
            Player::Dominator => self.d,
            Player::Staller => self.s,
        }
    }

    /// The value, if it is finite and the same whoever starts.
    pub fn cold(self) -> Option<u8> {
        (self.d.lower == self.s.upper && self.s.upper < INF).then_some(self.d.lower)
    }

    /// Bounds for the disjoint union of two positions.
    pub fn plus(self, other: Self) -> Self {
        let add = u8::saturating_add;
        let (a, b) = (self, other);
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
