//! Logarithms and powers. An irrational number is held between two bounds, together with how it was
//! made, so a comparison is either right or undecided.

use std::cmp::Ordering;
use std::rc::Rc;

use num_rational::Rational64;
use num_traits::{One, Signed, Zero, checked_pow};

use super::number::Number::{self, Above, Below, Exact};

/// Each bound is moved outwards by this share: over 40 times the rounding error of one operation.
const SLACK: f64 = 1e-14;
/// Below this, every whole number is an `f64`.
const WHOLE: f64 = (1_u64 << 53) as f64;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Real {
    Known(Number),
    /// The sum of a number that is only bounded, and a fraction.
    Near(Rc<Bounded>, Number),
}

/// Two that are equal came from the same operation on the same numbers, so they have one value.
#[derive(Debug, PartialEq)]
pub(super) struct Bounded {
    bounds: Interval,
    operation: Operation,
    operands: Vec<Real>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Log2,
}

type Interval = [f64; 2];

use Real::{Known, Near};

fn widened([low, high]: Interval) -> Interval {
    let margin = |bound: f64| bound.abs() * SLACK + f64::MIN_POSITIVE;
    [low - margin(low), high + margin(high)]
}

/// The natural number whose `degree`-th power is `number`, if there is one.
fn root(number: i64, degree: i64) -> Option<i64> {
    if degree == 1 || number == 0 || number == 1 {
        return Some(number);
    }
    let guess = (number as f64).powf(1.0 / degree as f64).round() as i64;
    (guess.checked_pow(degree.try_into().ok()?)? == number).then_some(guess)
}

fn whole_power(base: Rational64, exponent: i64) -> Option<Number> {
    let times = exponent.unsigned_abs();
    // A base that never overflows needs only the exponent's parity.
    let times = if base.abs().is_one() { times % 2 } else { times.min(64) };
    let power = Exact(checked_pow(base, times as usize)?);
    if exponent < 0 { Number::whole(1).over(power) } else { Number::whole(1).times(power) }
}

impl Real {
    pub(super) const fn whole(number: i64) -> Self {
        Known(Number::whole(number))
    }

    pub(super) fn bounds(&self) -> Interval {
        match self {
            Known(Exact(ratio)) => widened([*ratio.numer() as f64 / *ratio.denom() as f64; 2]),
            Known(Above) => [f64::INFINITY; 2],
            Known(Below) => [f64::NEG_INFINITY; 2],
            Near(bounded, offset) => {
                let (own, offset) = (bounded.bounds, Known(*offset).bounds());
                widened([own[0] + offset[0], own[1] + offset[1]])
            }
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        !matches!(self, Known(Above | Below))
    }

    /// `None` if the bounds do not tell.
    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Known(a), Known(b)) => Some(a.cmp(b)),
            (Near(a, x), Near(b, y)) if a == b => Some(x.cmp(y)),
            _ if self.bounds()[1] < other.bounds()[0] => Some(Ordering::Less),
            _ if self.bounds()[0] > other.bounds()[1] => Some(Ordering::Greater),
            _ => None,
        }
    }

    /// The result of a function that is monotone in each argument, so its extremes are at corners.
    fn made(operation: Operation, [a, b]: [Self; 2], apply: fn(f64, f64) -> f64) -> Option<Self> {
        let ([a0, a1], [b0, b1]) = (a.bounds(), b.bounds());
        let mut corners = [apply(a0, b0), apply(a0, b1), apply(a1, b0), apply(a1, b1)];
        corners.sort_by(f64::total_cmp);
        let (bounds, operands) = (widened([corners[0], corners[3]]), vec![a, b]);
        let fits = bounds.iter().all(|bound| bound.abs() < i64::MAX as f64);
        fits.then(|| Near(Rc::new(Bounded { bounds, operation, operands }), Number::ZERO))
    }

    /// A stand-in of the same sign, which is all that matters beside an infinity.
    fn sign(&self) -> Option<Number> {
        match self {
            Known(number) => Some(*number),
            Near(..) => Some(Number::whole(self.compare(&Self::whole(0))? as i64)),
        }
    }

    pub(super) fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Known(a), Known(b)) => a.plus(b).map(Known),
            (Near(a, x), Known(y @ Exact(_))) | (Known(y @ Exact(_)), Near(a, x)) => {
                Some(Near(a, x.plus(y)?))
            }
            (Known(infinite), _) | (_, Known(infinite)) => Some(Known(infinite)),
            (a, b) => Self::made(Operation::Plus, [a, b], |a, b| a + b),
        }
    }

    pub(super) fn minus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Known(a), Known(b)) => a.minus(b).map(Known),
            (Near(a, x), Near(b, y)) if a == b => x.minus(y).map(Known),
            (near, Known(b)) => near.plus(Known(Number::ZERO.minus(b)?)),
            (a, _) if !a.is_finite() => Some(a),
            (a, b) => Self::made(Operation::Minus, [a, b], |a, b| a - b),
        }
    }

    pub(super) fn times(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Known(a), Known(b)) => a.times(b).map(Known),
            (a, b) if !a.is_finite() || !b.is_finite() => a.sign()?.times(b.sign()?).map(Known),
            (Known(Exact(a)), _) | (_, Known(Exact(a))) if a.is_zero() => Some(Self::whole(0)),
            (Known(Exact(a)), near) | (near, Known(Exact(a))) if a.is_one() => Some(near),
            (a @ Known(_), b) | (b, a) => Self::made(Operation::Times, [a, b], |a, b| a * b),
        }
    }

    pub(super) fn over(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Known(a), Known(b)) => a.over(b).map(Known),
            (near, Known(b)) => near.times(Known(Number::whole(1).over(b)?)),
            (_, b) if b.sign().is_none() => None,
            (a, b) if !a.is_finite() || a == Self::whole(0) => a.over(Known(b.sign()?)),
            (a, b) if a == b => Some(Self::whole(1)),
            (a, b) => Self::made(Operation::Over, [a, b], |a, b| a / b),
        }
    }

    pub(super) fn modulo(self, other: Self) -> Option<Self> {
        self.clone().minus(self.over(other.clone())?.floor()?.times(other)?)
    }

    pub(super) fn negated(self) -> Option<Self> {
        Self::whole(0).minus(self)
    }

    pub(super) fn floor(self) -> Option<Self> {
        if let Known(number) = self {
            return number.floor().map(Known);
        }
        let [low, high] = self.bounds().map(f64::floor);
        (low == high && low.abs() < WHOLE).then(|| Self::whole(low as i64))
    }

    pub(super) fn ceil(self) -> Option<Self> {
        self.negated()?.floor()?.negated()
    }

    pub(super) fn min(self, other: Self) -> Option<Self> {
        Some(if self.compare(&other)?.is_le() { self } else { other })
    }

    pub(super) fn max(self, other: Self) -> Option<Self> {
        Some(if self.compare(&other)?.is_ge() { self } else { other })
    }

    /// A fraction's powers of two are taken out exactly.
    pub(super) fn log2(self) -> Option<Self> {
        let bounded = |x| Self::made(Operation::Log2, [x, Self::whole(1)], |x, _| x.log2());
        match self {
            _ if self.compare(&Self::whole(0))?.is_le() => None,
            Known(Exact(ratio)) => {
                let [up, down] = [ratio.numer(), ratio.denom()].map(|part| part.trailing_zeros());
                let odd = Rational64::new_raw(ratio.numer() >> up, ratio.denom() >> down);
                let twos = Self::whole(i64::from(up) - i64::from(down));
                if odd.is_one() { Some(twos) } else { bounded(Known(Exact(odd)))?.plus(twos) }
            }
            Known(_) => Some(self),
            Near(..) => bounded(self),
        }
    }

    pub(super) fn power(self, exponent: Self) -> Option<Self> {
        let (zero, one) = (Self::whole(0), Self::whole(1));
        let grows = |yes| Some(if yes { Known(Above) } else { Self::whole(0) });
        if let (Known(Exact(base)), Known(Exact(exponent))) = (&self, &exponent)
            && (exponent.is_integer() || !base.is_negative())
            && let Some(up) = root(*base.numer(), *exponent.denom())
            && let Some(down) = root(*base.denom(), *exponent.denom())
        {
            return whole_power(Rational64::new_raw(up, down), *exponent.numer()).map(Known);
        }
        let (sign, rises) = (self.compare(&zero)?, exponent.compare(&zero)?);
        match (&self, &exponent) {
            (Near(..), Known(Exact(times))) if sign.is_lt() && times.is_integer() => {
                let is_odd = times.numer() % 2 != 0;
                let power = self.negated()?.power(exponent)?;
                if is_odd { power.negated() } else { Some(power) }
            }
            _ if sign.is_lt() => None,
            _ if sign.is_eq() => rises.is_gt().then_some(zero),
            (Known(Above), _) => grows(rises.is_gt()).filter(|_| rises.is_ne()),
            (_, Known(Above | Below)) => {
                grows(self.compare(&one)? == rises).filter(|_| self != one)
            }
            _ if rises.is_eq() || self == one => Some(one),
            _ if exponent == one => Some(self),
            _ => Self::made(Operation::Power, [self, exponent], f64::powf),
        }
    }
}
