//! Writing a formula as a mathematician would, in plain text or in LaTeX.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use num_integer::Integer;

use crate::formula::SHORT_STEP;
use crate::{Class, Count, Formula, Logarithm, Logarithmic, Value};

impl Formula {
    /// Such as `n-2`, `⌊n/2⌋-1`, `⌊log₂ n⌋+1`, `Dominator wins` or `n if n is even, inf if n is odd`.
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
        let classes = self.with_least_shift().unwrap_or_else(|| self.classes().to_vec());
        let finite = classes.iter().filter(|class| class.value != Value::Infinite);
        let logs = BTreeSet::from_iter(finite.map(|class| class.log));
        let floor =
            Line::above(classes.iter().filter_map(Line::through)).filter(|_| logs.len() == 1);
        let mut terms: BTreeMap<Term, BTreeSet<u64>> = BTreeMap::new();
        for class in &classes {
            let term = match (count, Line::through(class)) {
                (Count::None, Some(_)) => Term::Words("Dominator wins"),
                (Count::None, None) => Term::Words("Staller wins"),
                (_, Some(line)) => Term::Finite {
                    line: floor.unwrap_or(line),
                    is_rounded: floor.is_some(),
                    log: class.log,
                },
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

    /// The same classes with one shift in all logarithms, as near to 0 as can be. On odd n from 3,
    /// ⌊log₂(n − 1)⌋ is ⌊log₂ n⌋.
    fn with_least_shift(&self) -> Option<Vec<Class>> {
        let period = Some(self.period()).filter(|&period| period <= SHORT_STEP)?;
        let near = self.classes().iter().find_map(|class| class.log)?.shift;
        let mut shifts = Vec::from_iter(near - i128::from(period)..=near + i128::from(period));
        shifts.sort_by_key(|shift| shift.abs());
        let shifted = |&class: &Class, shift| {
            let new = Class { log: class.log.map(|log| Logarithm { shift, ..log }), ..class };
            class.agrees_with(new).then_some(new)
        };
        shifts
            .into_iter()
            .find_map(|shift| self.classes().iter().map(|class| shifted(class, shift)).collect())
    }
}

/// Such as `n-1-⌊log₂((n+1)/3)⌋` or `⌊log₂ n⌋+1 if n is odd, inf if n is even`.
impl fmt::Display for Logarithmic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.formula().text(Count::Dominator))
    }
}

/// How plain text and LaTeX differ.
struct Style {
    infinity: &'static str,
    floor: [&'static str; 2],
    log: &'static str,
    words: fn(&str) -> String,
    congruence: fn(residues: &str, modulus: u64) -> String,
    /// Joins terms, each with its condition.
    cases: fn(Vec<(String, String)>) -> String,
}

const TEXT: Style = Style {
    infinity: "inf",
    floor: ["⌊", "⌋"],
    log: "log₂",
    words: str::to_owned,
    congruence: |residues, modulus| format!("n ≡ {residues} (mod {modulus})"),
    cases: |cases| {
        Vec::from_iter(cases.iter().map(|(term, when)| format!("{term} if {when}"))).join(", ")
    },
};

const LATEX: Style = Style {
    infinity: r"\infty",
    floor: [r"\lfloor ", r" \rfloor"],
    log: r"\log_2",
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
    Finite { line: Line, is_rounded: bool, log: Option<Logarithm> },
    Infinite,
    Words(&'static str),
}

impl Term {
    fn written(self, style: &Style) -> String {
        match self {
            Self::Finite { line, is_rounded, log } => {
                let linear = line.written(if is_rounded { style.floor } else { ["", ""] });
                let Some(Logarithm { sign, shift, divisor }) = log else { return linear };
                let argument = match (shift, divisor) {
                    (0, 1) => " n".to_owned(),
                    (0, _) => format!("(n/{divisor})"),
                    (_, 1) => format!("(n{shift:+})"),
                    _ => format!("((n{shift:+})/{divisor})"),
                };
                let log = [style.floor[0], style.log, &argument, style.floor[1]].concat();
                match (sign > 0, line.slope, line.offset) {
                    (false, ..) => format!("{linear}-{log}"),
                    (true, 0, 0) => log,
                    (true, 0, offset) => format!("{log}{offset:+}"),
                    (true, ..) => format!("{linear}+{log}"),
                }
            }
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
    /// The line on which a finite class lies, once its logarithm is taken off.
    fn through(class: &Class) -> Option<Self> {
        let Value::Finite(value) = class.value else { return None };
        let (rise, step) = (i128::from(class.rise), i128::from(class.step));
        let (slope, divisor) = (rise / rise.gcd(&step), step / rise.gcd(&step));
        let log = class.log.map_or(Some(0), |log| log.at(class.from))?;
        let offset = (i128::from(value) - log) * divisor - slope * i128::from(class.from);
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
