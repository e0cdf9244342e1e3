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
            _ => return Ok(Self { first, last: end.map(|end| end - (end - first) % step), step }),
        };
        Err(Error::Invalid(cause))
    }

    pub(crate) fn only(value: u64) -> Self {
        Self { first: value, last: Some(value), step: 1 }
    }

    /// Its values, in rising order.
    pub fn values(self) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(self.first), move |value| value.checked_add(self.step))
            .take_while(move |&value| self.last.is_none_or(|last| value <= last))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last, step } = *self;
        match last {
            Some(last) if last == first => write!(f, "{first}"),
            Some(last) if step == 1 => write!(f, "{first}..{last}"),
            Some(last) => write!(f, "{first}..{last}..{step}"),
            None if step == 1 => write!(f, "{first}.."),
            None => write!(f, "{first}....{step}"),
        }
    }
}
