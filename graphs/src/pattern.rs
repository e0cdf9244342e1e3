//! A name with ranges in it, and the graphs that it stands for.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use crate::files::{self, Files};
use crate::limits::MAX_GRAPHS;
use crate::parse::parse;
use crate::range::Range;
use crate::term::{Given, Term};
use crate::{Error, Spec, braces, error, frozen};

/// A name in which any number may be a range, such as `copies(1..3,ladder:1..)`. So may a part of a
/// path, as in `mobius{3..12}.edges`, and a file of several graphs stands for each of them.
///
/// `spider:1..4^3` has three numbers from one range, in rising order, and so each spider once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    name: String,
    /// One for each choice of files, and of graphs in them.
    terms: Vec<Term<Range>>,
    /// The term, the order and the numbers of each graph, sorted.
    members: Vec<(usize, usize, Vec<u64>)>,
    /// How many combinations of several ranges name no graph, and why the first does not.
    missing: Option<(usize, Error)>,
}

impl Pattern {
    /// Parses a name, and takes the graphs of its paths from `files`.
    ///
    /// # Errors
    /// If the text names no graphs, or a file is bad.
    pub fn parse_in(text: &str, files: &mut Files) -> Result<Self, Error> {
        let names = if files.has(text) { vec![text.to_owned()] } else { braces::expand(text)? };
        let mut terms = Vec::new();
        for name in names {
            terms.extend(parse_series(&name, files)?);
            if terms.len() > MAX_GRAPHS {
                return Err(Error::TooManyGraphs);
            }
        }
        Self::new(text.trim().to_owned(), terms)
    }

    /// One line of text that holds the name and its files' graphs. Without files, it is the name.
    pub fn frozen(&self) -> String {
        frozen::freeze(&self.name, &self.terms)
    }

    /// The pattern that was [frozen](Pattern::frozen). No file is opened.
    ///
    /// # Errors
    /// If the text is damaged or from a newer version.
    pub fn thaw(text: &str) -> Result<Self, Error> {
        let (name, terms) = frozen::thaw(text)?;
        Self::new(name, terms)
    }

    /// Every combination of the ranges, smallest graphs first. An open range ends where the graph
    /// would pass [`MAX_ORDER`](crate::MAX_ORDER), or the limit on sets. Files, and the graphs in
    /// one, keep their order.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        self.members.iter().map(|(term, _, numbers)| Spec(self.terms[*term].with(numbers)))
    }

    /// A note on the combinations of several ranges that name no graph, if there are any.
    pub fn left_out(&self) -> Option<String> {
        let (count, first) = self.missing.as_ref()?;
        let which = match count {
            _ if self.is_open() => "the combinations that do not exist, such as".to_owned(),
            1 => "1 combination that does not exist,".to_owned(),
            _ => format!("{count} combinations that do not exist, such as"),
        };
        Some(format!("`{self}` leaves out {which} {first}"))
    }

    /// The one graph.
    ///
    /// # Errors
    /// If it has a range, or a file of several graphs.
    pub fn only(&self) -> Result<Spec, Error> {
        if self.terms.len() > 1 && braces::expand(&self.name).is_ok_and(|names| names.len() == 1) {
            return Err(files::several(&self.name));
        }
        let only =
            self.specs().exactly_one().ok().filter(|_| !self.is_open() && self.missing.is_none());
        only.ok_or_else(|| error::is_range(&self.name))
    }

    /// Whether some range has no end of its own.
    pub fn is_open(&self) -> bool {
        self.terms.iter().flat_map(Term::all_numbers).any(|range| range.last.is_none())
    }

    /// Whether it stands for hypergraphs.
    pub fn is_hypergraph(&self) -> bool {
        self.terms.iter().all(Term::is_hypergraph)
    }

    /// Adds the last term's graphs that share `numbers[..fixed]`. The later numbers are at their first values,
    /// so once that graph is too large, all that follow it are.
    fn list(&mut self, ranges: &[Range], numbers: &mut [u64], fixed: usize) -> Result<(), Error> {
        let Some(range) = ranges.get(fixed) else {
            return Ok(());
        };
        let start = numbers[fixed];
        for value in range.values().skip_while(|&value| value < start) {
            numbers[fixed] = value;
            for later in fixed + 1..ranges.len() {
                let range = ranges[later];
                numbers[later] = if range.follows() { numbers[later - 1] } else { range.first };
            }
            if value != start {
                match self.add(ranges, numbers) {
                    // Sets and edges need not grow with the numbers, so the far corner says little.
                    Err(Error::TooLarge(_) | Error::TooManySets(_))
                        if has_advanced(ranges, numbers) =>
                    {
                        break;
                    }
                    added => added?,
                }
            }
            self.list(ranges, numbers, fixed + 1)?;
        }
        Ok(())
    }

    fn add(&mut self, ranges: &[Range], numbers: &[u64]) -> Result<(), Error> {
        let last = self.terms.len() - 1;
        match self.terms[last].with(numbers).order() {
            Err(why) if is_gap(ranges, &why) => self.missing.get_or_insert((0, why)).0 += 1,
            order => self.members.push((last, order?, numbers.to_vec())),
        }
        let tried = self.members.len() + self.missing.as_ref().map_or(0, |(count, _)| *count);
        if tried > MAX_GRAPHS { Err(Error::TooManyGraphs) } else { Ok(()) }
    }

    fn new(name: String, terms: Vec<Term<Range>>) -> Result<Self, Error> {
        let name = if let [term] = &terms[..] { term.to_string() } else { name };
        let mut pattern = Self { name, terms: Vec::new(), members: Vec::new(), missing: None };
        terms.into_iter().try_for_each(|term| pattern.add_term(term))?;
        pattern.members.sort_unstable();
        match pattern.missing {
            Some((_, why)) if pattern.members.is_empty() => Err(why),
            _ => Ok(pattern),
        }
    }

    fn add_term(&mut self, term: Term<Range>) -> Result<(), Error> {
        let ranges = term.all_numbers();
        // Only an open range may be cut short: the far corner of the closed ones has to fit.
        let corner = term.map(&mut |range| range.last.unwrap_or(range.first)).order();
        corner.or_else(|why| if is_gap(&ranges, &why) { Ok(0) } else { Err(why) })?;
        let closed = ranges.iter().filter(|range| range.last.is_some() && !range.follows());
        let lengths = closed.map(|range| range.values().take(MAX_GRAPHS + 1).count());
        if lengths.fold(1, usize::saturating_mul) > MAX_GRAPHS {
            return Err(Error::TooManyGraphs);
        }
        let mut numbers: Vec<u64> = ranges.iter().map(|range| range.first).collect();
        self.terms.push(term);
        self.add(&ranges, &numbers)?;
        self.list(&ranges, &mut numbers, 0)
    }
}

/// The names that `text` stands for: one for each graph, if it mentions a file of several.
fn parse_series(text: &str, files: &mut Files) -> Result<Vec<Term<Range>>, Error> {
    let term = files.taking_several(|files| parse(text, files))?;
    let mut terms = vec![term.clone()];
    for path in term.files().into_iter().map(|file| &file.name).unique() {
        let members = files.series(path);
        if terms.len() * members.len() > MAX_GRAPHS {
            return Err(Error::TooManyGraphs);
        } else if !members.is_empty() {
            let all = itertools::iproduct!(&terms, members);
            terms = all.map(|(term, member)| replaced(term, path, member)).collect();
        }
    }
    Ok(terms)
}

/// `term` with `member` wherever it has the file `path`.
fn replaced(term: &Term<Range>, path: &str, member: &Arc<Given>) -> Term<Range> {
    let given = term.given.as_ref().map(|own| if own.name == path { member } else { own }).cloned();
    let parts = term.parts.iter().map(|part| replaced(part, path, member)).collect();
    Term { family: term.family, numbers: term.numbers.clone(), parts, given }
}

/// Whether a combination that fails for this reason is left out. A single range could have been
/// written without its gaps, but several make a box, whose corners may lie outside the family.
fn is_gap(ranges: &[Range], why: &Error) -> bool {
    matches!(why, Error::Undefined { .. })
        && ranges.iter().filter(|range| !range.is_single()).count() > 1
}

/// Whether some open range is past its first value.
fn has_advanced(ranges: &[Range], numbers: &[u64]) -> bool {
    ranges.iter().zip(numbers).any(|(range, &number)| range.last.is_none() && number != range.first)
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_in(text, &mut Files::default())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
