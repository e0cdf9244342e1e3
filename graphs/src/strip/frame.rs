//! Which names are strips, and the rows that their labels fall into.

use crate::Error;
use crate::parse::Number;
use crate::term::{Given, Term};

/// What a refusal offers instead.
const STRIPS: &str = "The strips are path:n, cycle:n, ladder:n, X:n, Y:n, Z:n, W:n, R:n, prism:n, \
    mobius:n, grid and torus with n on either side, petersen:n,K, circulant:n,A,B,..., \
    strip(FILE,n) and ring(FILE,n); the product or strong of a strip and a graph; \
    corona(STRIP,B); and power(K,STRIP)";

/// The vertices whose labels differ only in the number that runs with n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    /// Empty, or with no digit at its end.
    pub before: String,
    /// Empty, or with a dot at its start.
    after: String,
    /// The number of its first vertex.
    pub first: u64,
}

impl Row {
    fn new(before: impl ToString, after: impl ToString, first: u64) -> Self {
        Self { before: before.to_string(), after: after.to_string(), first }
    }

    fn within(&self, before: &str, after: &str) -> Self {
        Self::new(format!("{before}{}", self.before), format!("{}{after}", self.after), self.first)
    }

    /// The label with this in the place of the number.
    pub fn label(&self, number: impl std::fmt::Display) -> String {
        format!("{}{number}{}", self.before, self.after)
    }

    /// What `label` has in the place of the number.
    pub fn middle<'a>(&self, label: &'a str) -> Option<&'a str> {
        label.strip_prefix(&self.before)?.strip_suffix(&self.after)
    }

    /// The number of the vertex that has this label, once n is large enough.
    pub fn number(&self, label: &str) -> Option<u64> {
        let number = self.middle(label)?.parse().ok()?;
        (number >= self.first && self.label(number) == label).then_some(number)
    }

    /// Whether `label` has a number, `n` or `n-K` in the place of this row's number.
    pub fn fits(&self, label: &str) -> bool {
        let is_number =
            |text: &str| (1..=5).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_digit());
        self.middle(label).is_some_and(|text| match text.strip_prefix("n-") {
            Some(below) => is_number(below),
            None => text == "n" || text == "0" || is_number(text) && !text.starts_with('0'),
        })
    }

    /// Whether a label of this row is also one of `other`, whose number stands no further left.
    fn meets(&self, other: &Self) -> bool {
        let Some(further) = other.before.strip_prefix(&self.before) else { return false };
        let label = match further.split_once('.') {
            Some((number, _)) => self.label(number),
            None => self.label(1),
        };
        self.number(&label).and(other.number(&label)).is_some()
    }
}

/// What a strip's graphs have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub rows: Vec<Row>,
    /// How far the last column's number is below n.
    pub lag: u64,
    pub is_closed: bool,
    pub reach: usize,
    /// The least number that the family with the n takes.
    pub least: u64,
}

impl Frame {
    /// The frame of a name that has one n, and no range.
    pub fn of(name: &Term<Number>) -> Result<Self, Error> {
        let frame = Self::within(name, name)?;
        let rows = || frame.rows.iter().enumerate();
        if frame.rows.is_empty() {
            return Err(no_strip(name, "it has no vertices"));
        } else if rows().any(|(i, a)| rows().any(|(j, b)| i != j && a.meets(b))) {
            return Err(no_strip(name, "the dots in a file's labels give two vertices one label"));
        }
        Ok(frame)
    }

    /// The frame of `term`, a part of `name` that holds the n.
    fn within(term: &Term<Number>, name: &Term<Number>) -> Result<Self, Error> {
        let has_n = |part: &Term<Number>| part.all_numbers().contains(&Number::N);
        let frame = match term.parts.iter().position(has_n) {
            Some(place) => Self::around(term, place, Self::within(&term.parts[place], name)?)?,
            None => Self::innermost(term)?,
        };
        let usage = term.family.usage;
        let cause = format!("n cannot stand in that place of {usage}");
        frame.ok_or_else(|| no_strip(name, format!("{cause}. {STRIPS}")))
    }

    /// The frame of a term with n among its own numbers, if it is a strip.
    fn innermost(term: &Term<Number>) -> Result<Option<Self>, Error> {
        let (family, numbers) = (term.family.name(), super::at(term, 0).numbers);
        let place = term.numbers.iter().position(|&number| number == Number::N);
        let rails = |first_u, first_v| vec![Row::new("u", "", first_u), Row::new("v", "", first_v)];
        // The other numbers are sizes or jumps, so none may exceed a graph's order.
        let other = numbers.iter().copied().max().unwrap_or_default();
        if other > crate::MAX_ORDER as u64 {
            return Err(Error::TooLarge(term.to_string()));
        }
        let (rows, lag, reach) = match (family, place) {
            ("path" | "cycle", _) => (vec![Row::new("", "", 0)], 1, 1),
            ("circulant", Some(0)) => (vec![Row::new("", "", 0)], 1, other),
            ("ladder" | "mobius", _) => (rails(1, 1), 0, 1),
            ("X" | "Y" | "Z" | "R", _) => (rails(1, 1), 0, 2),
            ("W", _) => (rails(1, 0), 0, 2),
            ("petersen", Some(0)) => (rails(0, 0), 1, other),
            ("prism", _) => (vec![Row::new("", ".0", 0), Row::new("", ".1", 0)], 1, 1),
            ("grid" | "torus", Some(0)) => {
                ((1..=other).map(|b| Row::new("", format!(".{b}"), 1)).collect(), 0, 1)
            }
            ("grid" | "torus", _) => {
                ((1..=other).map(|a| Row::new(format!("{a}."), "", 1)).collect(), 0, 1)
            }
            ("strip" | "ring", _) => {
                let column = labels(&term.parts[0])?;
                (column.iter().map(|a| Row::new(format!("{a}."), "", 1)).collect(), 0, 1)
            }
            _ => return Ok(None),
        };
        let is_closed = ["cycle", "circulant", "mobius", "petersen", "prism", "torus", "ring"]
            .contains(&family);
        Ok(Some(Self { rows, lag, is_closed, reach: reach as usize, least: term.family.least }))
    }

    /// The frame of a term whose part at `place` has the frame `inner`, if it is a strip.
    fn around(term: &Term<Number>, place: usize, inner: Self) -> Result<Option<Self>, Error> {
        let mut rows = Vec::new();
        let mut reach = inner.reach;
        match (term.family.name(), place) {
            ("product" | "strong", 0) => {
                let right = labels(&term.parts[1])?;
                for row in &inner.rows {
                    rows.extend(right.iter().map(|b| row.within("", &format!(".{b}"))));
                }
            }
            ("product" | "strong", _) => {
                for a in labels(&term.parts[0])? {
                    rows.extend(inner.rows.iter().map(|row| row.within(&format!("{a}."), "")));
                }
            }
            ("corona", 0) => {
                let crown = labels(&term.parts[1])?;
                for row in &inner.rows {
                    rows.push(row.within("1.", ""));
                    rows.extend(crown.iter().map(|b| row.within("2.", &format!(".{b}"))));
                }
            }
            ("power", _) => {
                rows.clone_from(&inner.rows);
                reach = reach.saturating_mul(super::at(term, 0).numbers[0] as usize);
            }
            _ => return Ok(None),
        }
        if rows.len() > crate::MAX_ORDER {
            return Err(Error::TooLarge(term.to_string()));
        }
        Ok(Some(Self { rows, reach, ..inner }))
    }

    /// Each vertex of the graph at `n`, as its row and its number.
    pub fn vertices(&self, n: u64) -> impl Iterator<Item = (usize, u64)> {
        let end = (n + 1).saturating_sub(self.lag);
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(index, row)| (row.first..end).map(move |number| (index, number)))
    }
}

/// `term` with the ids of its files in the place of their labels.
pub(super) fn under_ids(term: &Term<Number>) -> Term<Number> {
    let renamed = |file: &Given| Given { name: file.name.clone(), graph: file.graph.under_ids() };
    let given = term.given.as_deref().map(|file| renamed(file).into());
    Term { parts: term.parts.iter().map(under_ids).collect(), given, ..term.clone() }
}

/// The labels of a part without n.
fn labels(part: &Term<Number>) -> Result<Vec<String>, Error> {
    Ok(crate::Spec(super::at(part, 0)).build()?.labels().to_vec())
}

pub(super) fn no_strip(name: &Term<Number>, cause: impl ToString) -> Error {
    Error::NoStrip { name: name.to_string(), cause: cause.to_string() }
}
