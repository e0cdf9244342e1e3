//! Whose bound is being proved, and how it grows with a run.
//!
//! Here a greater number is always better for Staller, so that her bounds are lower ones and his are
//! upper ones. Under her own count, a number is therefore the negative of a value.

use mbd_certificate::Bound;
use mbd_core::{Bounds, Count, Player, Value};
use serde::{Deserialize, Serialize};

use crate::gauges::Scale;

/// With either sign, the bound of a game that the counted player loses. Others are whole numbers.
pub(crate) const INFINITE: i32 = i32::MAX;

/// What the bounds of one proof have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Slope {
    pub count: Count,
    pub hero: Player,
    /// A run stretches by multiples of so many columns.
    pub period: usize,
    /// What each adds to a finite bound.
    pub rise: i32,
    /// The logarithm of the bounds that have gauges.
    #[serde(default)]
    pub scale: Option<Scale>,
}

impl Slope {
    /// The linear part of a bound, once the runs are longer by so many periods in all.
    pub fn raised(self, bound: i32, periods: i32) -> i32 {
        plus(bound, self.rise * periods)
    }

    /// Whether this change makes a bound stronger.
    pub fn is_gain(self, change: i32) -> bool {
        !implies(self.hero, 0, change)
    }

    /// Whether the hero has to keep up with the logarithm. If not, he or she is a halver.
    pub fn is_keeper(self) -> bool {
        self.scale.is_some_and(|scale| self.is_gain(scale.sign))
    }

    /// The strongest bound of all.
    pub fn win(self) -> i32 {
        won(self.count, self.hero)
    }

    /// The weakest.
    pub fn trivial(self) -> i32 {
        won(self.count, self.hero.opponent())
    }
}

/// What is proven of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interval {
    pub lower: i32,
    pub upper: i32,
}

impl Interval {
    pub fn new(count: Count, bounds: Bounds) -> Self {
        let [a, b] = [bounds.lower, bounds.upper].map(|value| number(count, value));
        Self { lower: a.min(b), upper: a.max(b) }
    }

    pub fn exact(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

pub(crate) fn is_infinite(bound: i32) -> bool {
    bound.abs() == INFINITE
}

/// Infinity absorbs.
pub(crate) fn plus(bound: i32, more: i32) -> i32 {
    [bound, more].into_iter().find(|&term| is_infinite(term)).unwrap_or_else(|| bound + more)
}

/// Whether the first bound is at least as strong as the second.
pub(crate) fn implies<T: Ord>(hero: Player, bound: T, other: T) -> bool {
    if hero == Player::Dominator { bound <= other } else { bound >= other }
}

/// The end of an interval that the hero can enforce.
pub(crate) fn enforced(hero: Player, interval: Interval) -> i32 {
    if hero == Player::Dominator { interval.upper } else { interval.lower }
}

/// What turns a value, or a difference of values, into a number here, and back.
pub(crate) fn sign(count: Count) -> i32 {
    if count == Count::Staller { -1 } else { 1 }
}

/// The number of a game that is over.
pub(crate) fn won(count: Count, winner: Player) -> i32 {
    let is_minimiser = (winner == Player::Staller) == (count == Count::Staller);
    if is_minimiser { 0 } else { sign(count) * INFINITE }
}

pub(crate) fn number(count: Count, value: Value) -> i32 {
    match value {
        Value::Finite(moves) => sign(count) * moves as i32,
        Value::Infinite => sign(count) * INFINITE,
    }
}

/// A value below 0 becomes 0.
pub(crate) fn value(count: Count, bound: i32) -> Value {
    match sign(count) * bound {
        INFINITE => Value::Infinite,
        moves => Value::Finite(moves.max(0) as u32),
    }
}

pub(crate) fn written(count: Count, bound: i32) -> Bound {
    value(count, bound).into()
}
