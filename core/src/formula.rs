//! Values that are linear on each residue class of n.

use num_integer::Integer;

use crate::Value;

/// One residue class of a [`Formula`]: at n = `from` + k·`step` the value is `value` + k·`rise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    /// The first n.
    pub from: u64,
    /// The distance from one n to the next.
    pub step: u64,
    /// The value at the first n.
    pub value: Value,
    /// What each step adds. It is 0 if the value is infinite.
    pub rise: u32,
}

impl Class {
    /// The value at `n`, if that is in the class and the value is not too large for a [`Value`].
    pub fn at(self, n: u64) -> Option<Value> {
        let distance = n.checked_sub(self.from)?;
        let steps = distance.checked_div(self.step).filter(|k| k * self.step == distance)?;
        let Value::Finite(first) = self.value else { return Some(Value::Infinite) };
        let value = u128::from(first) + u128::from(steps) * u128::from(self.rise);
        value.try_into().ok().map(Value::Finite)
    }
}

/// A value that is linear or infinite on each residue class of n, over a range of n.
///
/// ```
/// use mbd_core::{Count, Formula, Value};
///
/// let values = [1, 1, 1, 2, 2, 3, 3, 4].map(Value::Finite);
/// let points: Vec<_> = (1..).zip(values).collect();
/// let formula = Formula::tail(&points).unwrap();
/// assert_eq!((formula.text(Count::Dominator).as_str(), formula.from()), ("⌊n/2⌋", 2));
/// assert_eq!(formula.at(101), Some(Value::Finite(50)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// At least one, as [`Formula::new`] leaves them.
    classes: Vec<Class>,
    to: u64,
}

impl Formula {
    /// The formula of these classes, whose range ends at `to`. Residues may be left out.
    ///
    /// There is none unless the classes have one step, begin at different n within one step of the
    /// first, which is at most `to`, and have no rise where they are infinite.
    pub fn new(classes: impl IntoIterator<Item = Class>, to: u64) -> Option<Self> {
        let mut classes = Vec::from_iter(classes);
        classes.sort_by_key(|class| class.from);
        let first = *classes.first()?;
        let belongs = |class: &Class| {
            class.step == first.step
                && class.from - first.from < first.step
                && (class.value != Value::Infinite || class.rise == 0)
        };
        let differ = classes.is_sorted_by(|a, b| a.from < b.from);
        (first.from <= to && differ && classes.iter().all(belongs)).then_some(Self { classes, to })
    }

    /// The first n of the range.
    pub fn from(&self) -> u64 {
        self.classes[0].from
    }

    /// The last n of the range. For a fitted formula, it is the last that was seen.
    pub fn to(&self) -> u64 {
        self.to
    }

    /// The step of each class.
    pub fn period(&self) -> u64 {
        self.classes[0].step
    }

    /// The greatest number that divides the distance between any two of its n: 1 if it has every
    /// residue, and 2 if it is about even n alone.
    pub fn step(&self) -> u64 {
        self.classes.iter().fold(self.period(), |step, class| step.gcd(&(class.from - self.from())))
    }

    /// The classes, in the order of their first n.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The value at `n`, beyond the range too. There is none before the range or outside the classes.
    pub fn at(&self, n: u64) -> Option<Value> {
        self.classes.iter().find_map(|class| class.at(n))
    }
}
