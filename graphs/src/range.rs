//! The values that one number of a pattern runs through.

use std::fmt;

use crate::Error;

/// From `first` to `last` inclusive, or without end, in strides of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub(crate) first: u64,
    /// A member of the range, so that equal ranges are written alike.
    pub(crate) last: Option<u64>,
    step: u64,
    /// The K of `1..4^K` in the first of those K numbers, and 0 in the others. Otherwise 1.
    times: usize,
}

impl Range {
    /// The range up to `end`, which need not be one of its values.
    ///
    /// # Errors
    /// If it is empty, or `step` is 0.
    pub fn new(first: u64, end: Option<u64>, step: u64) -> Result<Self, Error> {
        let cause = match end {
            _ if step == 0 => "a range's step must be at least 1".to_owned(),
            Some(end) if end < first => {
                format!("the range {first}..{end} is empty; put the smaller number first")
            }
            _ => {
                let last = end.map(|end| end - (end - first) % step);
                return Ok(Self { first, last, step, times: 1 });
            }
        };
        Err(Error::Invalid(cause))
    }

    pub(crate) fn only(value: u64) -> Self {
        Self { first: value, last: Some(value), step: 1, times: 1 }
    }

    pub(crate) fn is_single(self) -> bool {
        self.last == Some(self.first)
    }

    /// So many numbers from this range, of which none is less than the one before.
    pub(crate) fn repeated(self, times: usize) -> impl Iterator<Item = Self> {
        (0..times).map(move |place| match place {
            _ if self.is_single() => self,
            0 => Self { times, ..self },
            _ => Self { times: 0, ..self },
        })
    }

    /// Whether it starts at the value of the number before it, whose range it repeats.
    pub(crate) fn follows(self) -> bool {
        self.times == 0
    }

    /// Its values, in rising order.
    pub fn values(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(self.first), move |value| value.checked_add(self.step))
            .take_while(move |&value| self.last.is_none_or(|last| value <= last))
    }
}

/// A range that follows another is written as part of that one, so its own text is empty.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last, step, times } = *self;
        match last {
            _ if self.follows() => Ok(()),
            Some(last) if last == first => write!(f, "{first}"),
            Some(last) if step == 1 => write!(f, "{first}..{last}"),
            Some(last) => write!(f, "{first}..{last}..{step}"),
            None if step == 1 => write!(f, "{first}.."),
            None => write!(f, "{first}....{step}"),
        }?;
        if times > 1 { write!(f, "^{times}") } else { Ok(()) }
    }
}
