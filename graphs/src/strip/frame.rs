//! The rows that the labels of a family's graphs fall into.

use std::collections::HashSet;

use super::{LARGEST, at};
use crate::Error;
use crate::families::BY_LEFT_FACTOR;
use crate::parse::Number;
use crate::term::{Given, Term};

/// The vertices whose labels differ only in the number that runs with n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    /// Empty, or with no digit at its end.
    pub before: String,
    /// Empty, or with no digit at its start.
    pub after: String,
    /// The number of its first vertex.
    pub first: i64,
}

impl Row {
    /// The label with this in the place of the number.
    pub fn label(&self, number: impl std::fmt::Display) -> String {
        format!("{}{number}{}", self.before, self.after)
    }

    /// The label whose number is n and so much more.
    pub fn label_from_end(&self, more: i64) -> String {
        self.label(if more == 0 { "n".to_owned() } else { format!("n{more:+}") })
    }

    /// What `label` has in the place of the number.
    pub fn middle<'a>(&self, label: &'a str) -> Option<&'a str> {
        label.strip_prefix(&self.before)?.strip_suffix(&self.after)
    }

    /// The number that `label` has, in its plain spelling.
    pub fn number(&self, label: &str) -> Option<i64> {
        let digits = self.middle(label)?;
        whole(digits).filter(|_| digits == "0" || !digits.starts_with('0'))
    }

    /// The K of a label with `n`, `n+K` or, negated, `n-K` for its number.
    pub fn beyond_n(&self, label: &str) -> Option<i64> {
        match self.middle(label)?.strip_prefix(['n', 'N'])?.split_at_checked(1) {
            None => self.middle(label).filter(|middle| middle.len() == 1).map(|_| 0),
            Some(("+", digits)) => whole(digits),
            Some(("-", digits)) => whole(digits).map(|below| -below),
            Some(_) => None,
        }
    }

    /// Whether `label` has either kind of number.
    pub fn fits(&self, label: &str) -> bool {
        self.number(label).or_else(|| self.beyond_n(label)).is_some()
    }
}

/// Any number past every limit is as good as another.
fn whole(digits: &str) -> Option<i64> {
    let is_number = !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
    is_number.then(|| digits.parse::<u32>().unwrap_or(u32::MAX).into())
}

/// The labels of a strip's graphs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub rows: Vec<Row>,
    /// How far the last number of each row is above n.
    pub last: i64,
    /// The labels in no row.
    pub others: Vec<String>,
}

impl Frame {
    /// Reads it off the graphs at `n` and the next two, if each adds one vertex to each row.
    pub fn of(name: &Term<Number>, n: u64) -> Result<Option<Self>, Error> {
        let name = by_left_factors(name);
        let labels = |n| {
            let term = at(&name, n);
            term.order_within(LARGEST)
                .and_then(|_| term.build())
                .map(|graph| graph.labels().to_vec())
        };
        let all = [labels(n)?, labels(n + 1)?, labels(n + 2)?];
        let [short, _, long] = all.each_ref().map(HashSet::<&String>::from_iter);
        let middle = HashSet::<&String>::from_iter(&all[1]);
        // The row of a new label, and its number: the one that is greater by 1 in the next graph.
        let row = |label: &String| {
            let is_digit = |c: char| c.is_ascii_digit();
            let mut starts = label.match_indices(is_digit).map(|(start, _)| label.split_at(start));
            starts.find_map(|(before, rest)| {
                let after = rest.trim_start_matches(is_digit).to_owned();
                let mut row = Row { before: before.to_owned(), after, first: 0 };
                let number = row.number(label).filter(|_| !before.ends_with(is_digit))?;
                let next = row.label(number + 1);
                (long.contains(&next) && !middle.contains(&next)).then_some(())?;
                row.first =
                    (0..number).rev().take_while(|i| short.contains(&row.label(i))).last()?;
                Some((row, number - 1 - n as i64))
            })
        };
        let new = all[1].iter().filter(|label| !short.contains(label));
        let Some((rows, lasts)) = new.map(row).collect::<Option<(Vec<_>, Vec<_>)>>() else {
            return Ok(None);
        };
        let Some(&last) = lasts.first().filter(|&first| lasts.iter().all(|last| last == first))
        else {
            return Ok(None);
        };
        let in_row =
            |row: &Row| (row.first..=n as i64 + last).map(|i| row.label(i)).collect::<Vec<_>>();
        let in_rows: HashSet<_> = rows.iter().flat_map(in_row).collect();
        let others = all[0].iter().filter(|&label| !in_rows.contains(label)).cloned().collect();
        Ok(Some(Self { rows, last, others }))
    }

    /// A label of this frame, as `other` spells it.
    pub fn respelt(&self, label: &str, other: &Self) -> Option<String> {
        let fixed = self.others.iter().zip(&other.others).find(|(own, _)| *own == label);
        fixed.map(|(_, other)| other.clone()).or_else(|| {
            let (own, other) =
                self.rows.iter().zip(&other.rows).find(|(own, _)| own.fits(label))?;
            Some(other.label(own.middle(label)?))
        })
    }
}

/// `term`, with the vertices of each product in one order whichever factor is the larger.
fn by_left_factors(term: &Term<Number>) -> Term<Number> {
    let is_product =
        matches!(term.family.name(), "product" | "strong" | "direct" | "lexicographic");
    let family = if is_product { &BY_LEFT_FACTOR } else { term.family };
    Term { family, parts: term.parts.iter().map(by_left_factors).collect(), ..term.clone() }
}

/// `term` with the ids of its files in the place of their labels.
pub(super) fn under_ids(term: &Term<Number>) -> Term<Number> {
    let renamed = |file: &Given| Given { name: file.name.clone(), graph: file.graph.under_ids() };
    let given = term.given.as_deref().map(|file| renamed(file).into());
    Term { parts: term.parts.iter().map(under_ids).collect(), given, ..term.clone() }
}
