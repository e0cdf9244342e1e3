//! Writing a formula as a mathematician would, in plain text or in LaTeX.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use num_integer::Integer;

use crate::formula_log::Logarithm;
use crate::{Class, Count, Formula, Logarithmic, Value};

impl Formula {
    /// Such as `n-2`, `⌊n/2⌋-1`, `Dominator wins` or `n if n is even, inf if n is odd`.
    ///
    /// It leaves the range to the caller: the first n, the last, and the [step](Self::step).
    pub fn text(&self, count: Count) -> String {
        self.written(count, &TEXT)
    }

    /// The same for LaTeX's math mode, with the package `amsmath`.
    pub fn latex(&self, count: Count) -> String {
        self.written(count, &LATEX)
    }

    fn written(&self, count: Count, style: &Style) -> String {
        let period = self.period();
        let floor = Line::above(self.classes().iter().filter_map(Line::through));
        let mut terms: BTreeMap<Term, BTreeSet<u64>> = BTreeMap::new();
        for class in self.classes() {
            let term = match (count, Line::through(class)) {
                (Count::None, Some(_)) => Term::Words("Dominator wins"),
                (Count::None, None) => Term::Words("Staller wins"),
                (_, Some(line)) => floor.map_or(Term::Exact(line), Term::Floor),
                (_, None) => Term::Infinite,
            };
            terms.entry(term).or_default().insert(class.from % period);
        }
        let mut terms = Vec::from_iter(terms);
        let is_whole = self.classes().len() as u64 == period / self.step();
        if is_whole && let [(term, _)] = terms[..] {
            return term.written(style);
        }
        terms.sort_by_key(|(term, residues)| (*term == Term::Infinite, residues.first().copied()));
        let cases = terms
            .iter()
            .map(|(term, residues)| (term.written(style), condition(residues, period, style)));
        (style.cases)(cases.collect())
    }
}

/// Such as `n-1-⌊log₂((n+1)/3)⌋` or `⌊log₂ n⌋+1 if n is odd, inf if n is even`.
impl fmt::Display for Logarithmic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Logarithm { sign, shift, divisor } = self.term;
        let logarithm = match (shift, divisor) {
            (0, 1) => "⌊log₂ n⌋".to_owned(),
            (0, _) => format!("⌊log₂(n/{divisor})⌋"),
            (_, 1) => format!("⌊log₂(n{shift:+})⌋"),
            _ => format!("⌊log₂((n{shift:+})/{divisor})⌋"),
        };
        let first = Line::through(&self.line).zip(self.term.at(self.line.from));
        let (line, first) = first.expect("the class with the logarithm is finite");
        let line = Line { offset: line.offset - first * line.divisor, ..line };
        let own = match (line.slope, line.offset) {
            (0, 0) => logarithm,
            (0, offset) => format!("{logarithm}{offset:+}"),
            _ => {
                format!("{}{}{logarithm}", line.written(["", ""]), if sign > 0 { '+' } else { '-' })
            }
        };
        if self.others.is_empty() {
            return f.write_str(&own);
        }
        let period = self.line.step;
        let mut terms: BTreeMap<Term, BTreeSet<u64>> = BTreeMap::new();
        for class in &self.others {
            let term = Line::through(class).map_or(Term::Infinite, Term::Exact);
            terms.entry(term).or_default().insert(class.from % period);
        }
        let others = terms.into_iter().map(|(term, residues)| (term.written(&TEXT), residues));
        let all = [(own, BTreeSet::from([self.line.from % period]))].into_iter().chain(others);
        let cases = all.map(|(term, residues)| (term, condition(&residues, period, &TEXT)));
        f.write_str(&(TEXT.cases)(cases.collect()))
    }
}

/// How plain text and LaTeX differ.
struct Style {
    infinity: &'static str,
    floor: [&'static str; 2],
    words: fn(&str) -> String,
    congruence: fn(residues: &str, modulus: u64) -> String,
    /// Joins terms, each with its condition.
    cases: fn(Vec<(String, String)>) -> String,
}

const TEXT: Style = Style {
    infinity: "inf",
    floor: ["⌊", "⌋"],
    words: str::to_owned,
    congruence: |residues, modulus| format!("n ≡ {residues} (mod {modulus})"),
    cases: |cases| {
        Vec::from_iter(cases.iter().map(|(term, when)| format!("{term} if {when}"))).join(", ")
    },
};

const LATEX: Style = Style {
    infinity: r"\infty",
    floor: [r"\lfloor ", r" \rfloor"],
    words: |words| format!(r"\text{{{words}}}"),
    congruence: |residues, modulus| format!(r"n \equiv {residues} \pmod{{{modulus}}}"),
    cases: |cases| {
        let rows = cases.iter().map(|(term, when)| format!(r"{term} & \text{{if }} {when}"));
        format!(r"\begin{{cases}} {} \end{{cases}}", Vec::from_iter(rows).join(r" \\ "))
    },
};

/// That n has one of these residues, under the least modulus that says the same.
fn condition(residues: &BTreeSet<u64>, period: u64, style: &Style) -> String {
    let repeats = |&modulus: &u64| {
        residues.range(modulus..).all(|residue| residues.contains(&(residue - modulus)))
            && residues.range(..modulus).count() as u64 * (period / modulus)
                == residues.len() as u64
    };
    let parts = (1..=residues.len() as u64).rev().filter(|&parts| period.is_multiple_of(parts));
    let modulus = parts.map(|parts| period / parts).find(repeats).unwrap_or(period);
    let least = Vec::from_iter(residues.range(..modulus).copied());
    match (modulus, &least[..]) {
        (2, [0]) => format!("n{}", (style.words)(" is even")),
        (2, [1]) => format!("n{}", (style.words)(" is odd")),
        _ => {
            let list =
                Vec::from_iter(least.iter().map(u64::to_string)).join(&(style.words)(" or "));
            (style.congruence)(&list, modulus)
        }
    }
}

/// What a formula is on some of its classes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Exact(Line),
    Floor(Line),
    Infinite,
    Words(&'static str),
}

impl Term {
    fn written(self, style: &Style) -> String {
        match self {
            Self::Exact(line) => line.written(["", ""]),
            Self::Floor(line) => line.written(style.floor),
            Self::Infinite => style.infinity.to_owned(),
            Self::Words(words) => (style.words)(words),
        }
    }
}

/// (`slope`·n + `offset`)/`divisor`, where the slope and the divisor have no common factor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    slope: i128,
    divisor: i128,
    offset: i128,
}

impl Line {
    /// The line on which a finite class lies.
    fn through(class: &Class) -> Option<Self> {
        let Value::Finite(value) = class.value else { return None };
        let (rise, step) = (i128::from(class.rise), i128::from(class.step));
        let (slope, divisor) = (rise / rise.gcd(&step), step / rise.gcd(&step));
        let offset = i128::from(value) * divisor - slope * i128::from(class.from);
        Some(Self { slope, divisor, offset })
    }

    /// A line that rounds down to each of several parallel ones, wherever that one is whole.
    fn above(lines: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        // Lines are ordered by their direction first, so all are parallel if these two are.
        let (low, high) = (lines.clone().min()?, lines.max()?);
        let offsets = high.offset..low.offset + low.divisor;
        let round = Integer::next_multiple_of(&high.offset, &high.divisor);
        let offset = [round, high.offset].into_iter().find(|offset| offsets.contains(offset))?;
        let parallel = (low.slope, low.divisor) == (high.slope, high.divisor);
        (parallel && low != high).then_some(Self { offset, ..high })
    }

    /// With `open` and `close` around its fraction.
    fn written(self, [open, close]: [&str; 2]) -> String {
        let Self { slope, divisor, offset } = self;
        let times_n = if slope == 1 { "n".to_owned() } else { format!("{slope}n") };
        let plus = |number: i128| if number == 0 { String::new() } else { format!("{number:+}") };
        match (slope, divisor, offset % divisor) {
            (0, ..) => offset.to_string(),
            (_, 1, _) => times_n + &plus(offset),
            (.., 0) => format!("{open}{times_n}/{divisor}{close}{}", plus(offset / divisor)),
            _ => format!("{open}({times_n}{offset:+})/{divisor}{close}"),
        }
    }
}
