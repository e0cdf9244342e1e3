//! The grammar of graph names. Spaces between tokens are ignored.
//!
//! ```text
//! term  = name ":" range {separator range}
//!       | name "(" {range ","} term {"," term} ")"
//!       | name "(" path "," range ")"
//!       | "g6:" string | path
//! range = number [".." [number] [".." number]] ["^" number] | "n"
//! ```
//!
//! Only a strip's name may have `n`.

use std::fmt;
use std::sync::Arc;

use crate::families::{FILE, Family, unknown};
use crate::files::Files;
use crate::graph6::{Decoder, Parsed};
use crate::limits::{MAX_DEPTH, MAX_TERMS};
use crate::range::Range;
use crate::term::{Given, Term};
use crate::{Error, MAX_ORDER};

/// What stands in the place of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Range(Range),
    N,
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(range) => range.fmt(f),
            Self::N => f.write_str("n"),
        }
    }
}

/// Reads a whole name. The graphs' sizes are left for the caller to check.
pub(crate) fn parse(text: &str, files: &mut Files) -> Result<Term<Range>, Error> {
    Ok(parse_whole(text, files, false)?.map(&mut |number| match number {
        Number::Range(range) => range,
        Number::N => unreachable!("the parser was not to take n"),
    }))
}

/// As [`parse`], where any number may also be `n`.
pub(crate) fn parse_with_n(text: &str, files: &mut Files) -> Result<Term<Number>, Error> {
    parse_whole(text, files, true)
}

fn parse_whole(text: &str, files: &mut Files, takes_n: bool) -> Result<Term<Number>, Error> {
    let mut parser = Parser { rest: text.trim(), terms: 0, takes_n };
    let opens_family = parser.opens_family();
    let term = parser.term(0, files);
    // A path may begin like a family, as `grid(2).csv` does.
    if opens_family && (term.is_err() || !parser.rest.is_empty()) && files.has(text) {
        return Ok(Term::given(&FILE, files.read(text)?));
    }
    let term = term?;
    if parser.rest.is_empty() {
        Ok(term)
    } else {
        Err(parser.expected(format!("nothing after `{term}`")))
    }
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a str,
    terms: usize,
    takes_n: bool,
}

impl<'a> Parser<'a> {
    fn term(&mut self, depth: usize, files: &mut Files) -> Result<Term<Number>, Error> {
        self.terms += 1;
        if depth > MAX_DEPTH {
            return Err(Error::Invalid(format!("graphs may be nested at most {MAX_DEPTH} deep")));
        } else if self.terms > MAX_TERMS {
            let cause = format!("a graph's name may have at most {MAX_TERMS} parts");
            return Err(Error::Invalid(cause));
        }
        if !self.opens_family() {
            let mut ahead = self.clone();
            let path = ahead.take(|c| depth == 0 || !",)".contains(c)).trim_end();
            if files.has(path) || self.clone().name().contains(['.', '/', '\\']) {
                *self = ahead;
                return Ok(Term::given(&FILE, files.read(path)?));
            }
        }
        let family = match self.name() {
            "" => return Err(self.expected("a graph, such as ladder:13".to_owned())),
            name => Family::named(name).ok_or_else(|| unknown(name))?,
        };
        self.require(if family.has_parts() { "(" } else { ":" }, family)?;
        if family.name() == "g6" {
            return Ok(Term::given(family, self.graph6()?));
        }
        let mut parts = Vec::new();
        if family.has_column {
            parts.push(self.column(family, files)?);
        }
        let numbers = self.numbers(family)?;
        if family.has_parts() {
            while parts.len() < *family.parts.start()
                || parts.len() < *family.parts.end() && self.rest.starts_with(',')
            {
                if numbers.len() + parts.len() > 0 {
                    self.require(",", family)?;
                }
                parts.push(self.term(depth + 1, files)?);
            }
            self.require(")", family)?;
        }
        Ok(Term { family, numbers, parts, given: None })
    }

    /// A column's path, and the comma after it.
    fn column(&mut self, family: &Family, files: &mut Files) -> Result<Term<Number>, Error> {
        let missing = self.expected(format!("a column's file in {}", family.usage));
        let is_graph = self.opens_family();
        let path = self.take(|c| !",)".contains(c)).trim_end();
        if path.is_empty() || is_graph && !files.has(path) {
            return Err(missing);
        }
        if !self.eat(",") {
            let path = "after a path that holds no `,` or `)`";
            return Err(self.expected(format!("`,` in {}, {path}", family.usage)));
        }
        Ok(Term::given(&FILE, files.read_column(path)?))
    }

    fn name(&mut self) -> &'a str {
        self.take(|c| !c.is_whitespace() && !":(),".contains(c))
    }

    fn opens_family(&self) -> bool {
        let mut ahead = self.clone();
        Family::named(ahead.name()).is_some() && ahead.rest.starts_with([':', '('])
    }

    fn graph6(&mut self) -> Result<Arc<Given>, Error> {
        let missing = self.expected("a graph6 or sparse6 string".to_owned());
        let text = self.take(|c| !",)".contains(c)).trim_end();
        let mut decoder = Decoder::default();
        match decoder.decode(text.as_bytes()) {
            Ok(Parsed::Graph) => {
                Ok(Arc::new(Given { name: format!("g6:{text}"), graph: decoder.graph() }))
            }
            Ok(Parsed::Skipped) => Err(missing),
            Err(cause) => Err(Error::Invalid(format!("`g6:{text:.40}`: {cause}"))),
        }
    }

    fn numbers(&mut self, family: &Family) -> Result<Vec<Number>, Error> {
        let mut numbers = Vec::new();
        while numbers.len() < *family.numbers.start()
            || numbers.len() < *family.numbers.end()
                && self.number_follows(family.before(numbers.len()))
        {
            self.require(family.before(numbers.len()), family)?;
            if self.takes_n && (self.eat("n") || self.eat("N")) {
                numbers.push(Number::N);
            } else {
                let (range, times) = (self.range(family)?, self.times(family, numbers.len())?);
                numbers.extend(range.repeated(times).map(Number::Range));
            }
        }
        Ok(numbers)
    }

    /// How many numbers a range stands for, after `earlier` others.
    fn times(&mut self, family: &Family, earlier: usize) -> Result<usize, Error> {
        if !self.eat("^") {
            return Ok(1);
        }
        let most = MAX_ORDER.min(*family.numbers.end()).saturating_sub(earlier);
        match self.number(family)? {
            0 => Err(Error::Invalid("the number after `^` must be at least 1".to_owned())),
            times if times <= most as u64 => Ok(times as usize),
            times => {
                Err(Error::Invalid(format!("`^{times}` gives {} too many numbers", family.usage)))
            }
        }
    }

    /// A comma before a digit or `n` goes on with the numbers; any other belongs to an outer bracket.
    fn number_follows(&self, separator: &str) -> bool {
        let mut ahead = self.clone();
        ahead.eat(separator)
            && (ahead.at_digit() || self.takes_n && ahead.name().eq_ignore_ascii_case("n"))
    }

    fn range(&mut self, family: &Family) -> Result<Range, Error> {
        let (first, &Family { usage, least, .. }) = (self.number(family)?, family);
        if first < least {
            let cause = format!("{first} is too small for {usage}, which starts at {least}");
            return Err(Error::Invalid(cause));
        }
        if !self.eat("..") {
            return Ok(Range::only(first));
        }
        let end = self.at_digit().then(|| self.number(family)).transpose()?;
        let step = if self.eat("..") { self.number(family)? } else { 1 };
        Range::new(first, end, step)
    }

    fn number(&mut self, family: &Family) -> Result<u64, Error> {
        match self.take(|c| c.is_ascii_digit()) {
            "" => {
                let or_n = if self.takes_n { " or `n`" } else { "" };
                Err(self.expected(format!("a whole number{or_n} in {}", family.usage)))
            }
            digits => digits.parse().map_err(|_| Error::TooLarge(digits.to_owned())),
        }
    }

    fn at_digit(&self) -> bool {
        self.rest.starts_with(|c: char| c.is_ascii_digit())
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (token, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn require(&mut self, token: &str, family: &Family) -> Result<(), Error> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(format!("`{token}` in {}", family.usage)))
        }
    }

    fn expected(&self, expected: String) -> Error {
        Error::Invalid(match self.rest {
            "" => format!("expected {expected}, but found nothing"),
            rest => format!("expected {expected}, but found `{rest:.20}`"),
        })
    }
}
