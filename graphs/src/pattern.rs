//! A name with ranges in it, and the graphs that it stands for.

use std::fmt;
use std::str::FromStr;

use crate::files::{self, Files};
use crate::parse::parse;
use crate::range::Range;
use crate::term::Term;
use crate::{Error, InputFormat, Spec};

/// The most graphs that one pattern may stand for.
pub(crate) const MAX_GRAPHS: usize = 100_000;

/// A name in which any number may be a range, such as `copies(1..3,ladder:1..)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    term: Term<Range>,
    /// The order and the numbers of each graph, sorted.
    members: Vec<(usize, Vec<u64>)>,
}

impl Pattern {
    /// Parses a name, and reads its files now: in `format`, or else as they are recognised.
    ///
    /// # Errors
    /// If the text names no graphs, or a file is bad.
    pub fn parse_with(text: &str, format: Option<InputFormat>) -> Result<Self, Error> {
        Self::parse_in(text, &mut Files::on_disk(format.map(Into::into)))
    }

    /// Parses a name, and takes the graphs of its paths from `files`.
    ///
    /// # Errors
    /// As [`Pattern::parse_with`].
    pub fn parse_in(text: &str, files: &mut Files) -> Result<Self, Error> {
        Self::new(parse(text, files)?)
    }

    /// One line of text that holds the name and its files' graphs. Without files, it is the name.
    #[must_use]
    pub fn frozen(&self) -> String {
        files::freeze(&self.term)
    }

    /// The pattern that was [frozen](Pattern::frozen). No file is opened.
    ///
    /// # Errors
    /// If the text is damaged or from a newer version.
    pub fn thaw(text: &str) -> Result<Self, Error> {
        let (name, mut files) = files::thaw(text)?;
        Self::new(parse(&name, &mut files)?)
    }

    /// Every combination of the ranges, smallest graphs first. An open range ends where the graph
    /// would pass [`MAX_ORDER`](crate::MAX_ORDER), or the limit on sets.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        self.members.iter().map(|(_, numbers)| Spec(self.term.with(numbers)))
    }

    /// Whether some range has no end of its own.
    #[must_use]
    pub fn is_open(&self) -> bool {
        self.term.all_numbers().iter().any(|range| range.last.is_none())
    }

    /// Whether it stands for hypergraphs.
    #[must_use]
    pub fn is_hypergraph(&self) -> bool {
        self.term.is_hypergraph()
    }

    /// Adds the graphs that share `numbers[..fixed]`. The later numbers are at their first values,
    /// so once that graph is too large, all that follow it are.
    fn list(&mut self, ranges: &[Range], numbers: &mut [u64], fixed: usize) -> Result<(), Error> {
        let Some(range) = ranges.get(fixed) else {
            return Ok(());
        };
        for value in range.values() {
            numbers[fixed] = value;
            if value != range.first {
                match self.add(numbers) {
                    Err(Error::TooLarge(_)) => break,
                    // The sets need not grow with the numbers, so the far corner says little.
                    Err(Error::TooManySets(_)) if has_advanced(ranges, numbers) => break,
                    added => added?,
                }
            }
            self.list(ranges, numbers, fixed + 1)?;
        }
        numbers[fixed] = range.first;
        Ok(())
    }

    fn add(&mut self, numbers: &[u64]) -> Result<(), Error> {
        self.members.push((self.term.with(numbers).order()?, numbers.to_vec()));
        if self.members.len() > MAX_GRAPHS { Err(Error::TooManyGraphs) } else { Ok(()) }
    }

    fn new(term: Term<Range>) -> Result<Self, Error> {
        // Only an open range may be cut short: the far corner of the closed ones has to fit.
        term.map(&mut |range| range.last.unwrap_or(range.first)).order()?;
        let ranges = term.all_numbers();
        let closed = ranges.iter().filter(|range| range.last.is_some());
        if closed.map(|range| range.values().count()).fold(1, usize::saturating_mul) > MAX_GRAPHS {
            return Err(Error::TooManyGraphs);
        }
        let mut numbers: Vec<u64> = ranges.iter().map(|range| range.first).collect();
        let mut pattern = Self { term, members: Vec::new() };
        pattern.add(&numbers)?;
        pattern.list(&ranges, &mut numbers, 0)?;
        pattern.members.sort_unstable();
        Ok(pattern)
    }
}

/// Whether some open range is past its first value.
fn has_advanced(ranges: &[Range], numbers: &[u64]) -> bool {
    ranges.iter().zip(numbers).any(|(range, &number)| range.last.is_none() && number != range.first)
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, None)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(f)
    }
}
