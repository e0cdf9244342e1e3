//! Whose bound is being proved, and how it grows with a run.

use mbd_certificate::Bound;
use mbd_core::{Bounds, Count, Player, Value};
use serde::{Deserialize, Serialize};

/// The bound of a game that Staller wins. Other bounds are whole numbers, perhaps below 0.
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
}

impl Slope {
    /// The bound once the runs are longer by so many periods in all.
    pub fn raised(self, bound: i32, periods: i32) -> i32 {
        plus(bound, self.rise * periods)
    }
}

/// Infinity absorbs.
pub(crate) fn plus(bound: i32, more: i32) -> i32 {
    if bound == INFINITE || more == INFINITE { INFINITE } else { bound + more }
}

/// Whether the first bound is at least as strong as the second.
pub(crate) fn implies<T: Ord>(hero: Player, bound: T, other: T) -> bool {
    if hero == Player::Dominator { bound <= other } else { bound >= other }
}

/// The end of an interval that the hero can enforce.
pub(crate) fn enforced(hero: Player, bounds: Bounds) -> i32 {
    number(if hero == Player::Dominator { bounds.upper } else { bounds.lower })
}

pub(crate) fn number(value: Value) -> i32 {
    match value {
        Value::Finite(moves) => moves as i32,
        Value::Infinite => INFINITE,
    }
}

/// A bound below 0 becomes 0.
pub(crate) fn value(bound: i32) -> Value {
    if bound == INFINITE { Value::Infinite } else { Value::Finite(bound.max(0) as u32) }
}

pub(crate) fn written(bound: i32) -> Bound {
    value(bound).into()
}
