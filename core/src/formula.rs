//! Values that are linear on each residue class of n, but for a logarithm.

use num_integer::Integer;

use crate::{Logarithm, Value};

/// Classes are compared up to this n.
const HORIZON: u64 = 1 << 62;
/// Powers of 2 come round modulo any step up to this one long before the horizon.
pub(crate) const SHORT_STEP: u64 = 32;

/// One residue class of a [`Formula`]: at n = `from` + k·`step` the value is `value` + k·`rise`,
/// plus what `log` has gained since the first n.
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
    /// What n adds besides. It has a value at the first n, and an infinite class has none.
    pub log: Option<Logarithm>,
}

impl Class {
    /// The value at `n`, if that is in the class and the value is not too large for a [`Value`].
    pub fn at(self, n: u64) -> Option<Value> {
        match self.number_at(n)? {
            i128::MAX => Some(Value::Infinite),
            value => value.try_into().ok().map(Value::Finite),
        }
    }

    /// The greatest number stands for infinity.
    fn number_at(self, n: u64) -> Option<i128> {
        let distance = n.checked_sub(self.from)?;
        let steps = distance.checked_div(self.step).filter(|k| k * self.step == distance)?;
        let Value::Finite(first) = self.value else { return Some(i128::MAX) };
        let gained = self.log.map_or(Some(0), |log| Some(log.at(n)? - log.at(self.from)?))?;
        Some(i128::from(first) + i128::from(steps) * i128::from(self.rise) + gained)
    }

    /// Its part at every `step` from `from`, if the class has all those n.
    pub fn along(self, from: u64, step: u64) -> Option<Self> {
        let times =
            u32::try_from(step / self.step).ok().filter(|_| step.is_multiple_of(self.step))?;
        Some(Self {
            from,
            step,
            value: self.at(from)?,
            rise: self.rise.checked_mul(times)?,
            ..self
        })
    }

    /// Whether it is at most `other` at each n that they share, up to `to` or else to 2⁶².
    pub fn stays_below(self, other: Self, to: Option<u64>) -> bool {
        let (start, step) = (self.from.max(other.from), self.step.lcm(&other.step));
        let both = |n: u64| self.number_at(n).zip(other.number_at(n));
        let to = to.unwrap_or(HORIZON);
        let Some(from) = (start..start + step).find(|&n| n <= to && both(n).is_some()) else {
            return true;
        };
        // Both are linear between the steps of their logarithms, so the ends of those stretches tell.
        let steps = [self.log, other.log].into_iter().flatten().flat_map(Logarithm::steps);
        let before = steps.filter(|&n| from < n && n <= to).map(|n| n - 1).chain([to]);
        let ends = before.map(|n| n - (n - from) % step).flat_map(|n| [n, n + step]).chain([from]);
        ends.filter(|&n| n <= to).filter_map(both).all(|(ours, theirs)| ours <= theirs)
    }

    /// Whether they have the same n and the same values. If their logarithms differ, that is only
    /// found for steps up to 32.
    pub fn agrees_with(self, other: Self) -> bool {
        let is_like = self == Self { log: self.log, ..other } && self.step <= SHORT_STEP;
        let is_defined = self.at(self.from) == other.at(other.from);
        self == other
            || is_like
                && is_defined
                && self.stays_below(other, None)
                && other.stays_below(self, None)
    }

    /// Classes of the same n with no logarithm, between which it stays.
    pub fn linear_bounds(self) -> [Self; 2] {
        let line = Self { log: None, ..self };
        let Some(log) = self.log else { return [line; 2] };
        // A logarithm gains no more than 1 in a step, unless it does so in the first.
        let first = log.at(self.from + self.step).zip(log.at(self.from));
        let most = first.map_or(1, |(next, first)| next.abs_diff(first).max(1)) as u32;
        match self.rise.checked_sub(most) {
            _ if log.sign > 0 => [line, Self { rise: self.rise + most, ..line }],
            Some(rise) => [Self { rise, ..line }, line],
            None => [Self { value: Value::Finite(0), rise: 0, ..line }, line],
        }
    }
}

/// A value that is linear or infinite on each residue class of n, over a range of n. A class may
/// have a logarithm besides, which only [`Logarithmic`](crate::Logarithmic) ever guesses.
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
    /// first, which is at most `to`, and have no rise or logarithm where they are infinite.
    pub fn new(classes: impl IntoIterator<Item = Class>, to: u64) -> Option<Self> {
        let mut classes = Vec::from_iter(classes);
        classes.sort_by_key(|class| class.from);
        let first = *classes.first()?;
        let belongs = |class: &Class| {
            class.step == first.step
                && class.from - first.from < first.step
                && (class.value != Value::Infinite || (class.rise, class.log) == (0, None))
                && class.log.is_none_or(|log| log.at(class.from).is_some())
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
