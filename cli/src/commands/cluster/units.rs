//! Lists of units, written as in `3,7,10-19`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

#[derive(Clone)]
pub struct Units(pub Vec<RangeInclusive<usize>>);

impl FromStr for Units {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or("expected a number, or a list such as 3,7,10-19")
    }
}

/// Ascending numbers as such a list. Only long runs become ranges.
pub fn list(units: &[usize]) -> String {
    let write = |run: &[usize]| match run {
        [first, _, _, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().join(","),
    };
    units.chunk_by(|a, b| a + 1 == *b).map(write).join(",")
}
