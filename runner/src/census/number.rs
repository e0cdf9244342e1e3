//! The arithmetic of `--where`: exact fractions, and two infinities.

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};

use Number::{Above, Below, Exact};

/// An operation gives `None` if it has no meaning, as `inf - inf` or `1 / 0`, or if it overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Number {
    Below,
    Exact(Rational64),
    Above,
}

impl Number {
    pub(super) const ZERO: Self = Self::whole(0);

    pub(super) const fn whole(number: i64) -> Self {
        Exact(Rational64::new_raw(number, 1))
    }

    /// The least `i64` has no negative, so it counts as an overflow.
    fn checked(result: Option<Rational64>) -> Option<Self> {
        result.filter(|ratio| *ratio.numer() != i64::MIN).map(Exact)
    }

    pub(super) fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Exact(a), Exact(b)) => Self::checked(a.checked_add(&b)),
            (Exact(_), infinite) | (infinite, Exact(_)) => Some(infinite),
            _ => (self == other).then_some(self),
        }
    }

    pub(super) fn minus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Exact(a), Exact(b)) => Self::checked(a.checked_sub(&b)),
            (_, Exact(_)) => Some(self),
            (_, Above) => self.plus(Below),
            (_, Below) => self.plus(Above),
        }
    }

    pub(super) fn times(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Exact(a), Exact(b)) => Self::checked(a.checked_mul(&b)),
            _ if self == Self::ZERO || other == Self::ZERO => None,
            _ if (self > Self::ZERO) == (other > Self::ZERO) => Some(Above),
            _ => Some(Below),
        }
    }

    pub(super) fn over(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Exact(a), Exact(b)) => Self::checked(a.checked_div(&b)),
            (Exact(_), _) => Some(Self::ZERO),
            (_, Exact(b)) if !b.is_zero() => self.times(other),
            _ => None,
        }
    }

    pub(super) fn floor(self) -> Option<Self> {
        match self {
            Exact(ratio) => Some(Self::whole(ratio.numer().div_euclid(*ratio.denom()))),
            _ => Some(self),
        }
    }
}
