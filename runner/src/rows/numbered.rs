//! The numbers in a graph's name, any of which may be the n of a series.
//!
//! They are read from the name alone, so files that a shell has listed one by one form the same
//! series as a range in their path, and a checker can confirm a table's n.

use std::ops::Range;

use itertools::Itertools;

use super::Question;

/// A longer number in a path is a date or a seed, and no size.
const MAX_DIGITS: usize = 6;

/// For each number in `name`, the name with n in its place, and the number. An argument becomes
/// `n`, as in `grid:3xn`, and a part of a path `{n}`, as in `mobius{n}.edges`.
pub fn templates(name: &str) -> Vec<(String, u64)> {
    numbers(name).into_iter().map(|number| (number.template(name), number.value)).collect()
}

/// If the names differ in just one number, their common name with n, and the n of each.
pub fn one_family(questions: &[&Question]) -> Option<(String, Vec<u64>)> {
    let first = *questions.first()?;
    let other = questions.iter().find(|question| question.graph != first.graph)?;
    let mut pairs = of(first).into_iter().zip(of(other));
    let index = pairs.position(|(a, b)| a.value != b.value)?;
    let at = |question: &&Question| {
        of(question).get(index).map(|number| (number.template(&question.graph), number.value))
    };
    let (names, ns): (Vec<_>, _) = questions.iter().map(at).collect::<Option<_>>()?;
    Some((names.into_iter().all_equal_value().ok()?, ns))
}

pub(super) struct Number {
    pub(super) value: u64,
    place: Range<usize>,
    /// Whether it is written as a family's argument is, or as a graph's place in its file.
    stands_alone: bool,
}

impl Number {
    pub(super) fn template(&self, name: &str) -> String {
        let n = if self.stands_alone { "n" } else { "{n}" };
        [&name[..self.place.start], n, &name[self.place.end..]].concat()
    }
}

/// The numbers of a question's name: its parameters and, if it has a file, those in the path.
pub(super) fn of(question: &Question) -> Vec<Number> {
    let mut numbers = numbers(&question.graph);
    if question.content.is_none() {
        numbers.retain(|number| number.stands_alone);
        if !numbers.iter().map(|number| number.value).eq(question.params.iter().copied()) {
            numbers.clear();
        }
    }
    numbers
}

/// The text around these numbers of `name`.
pub(super) fn shape(name: &str, numbers: &[Number]) -> String {
    let mut shape = name.to_owned();
    numbers.iter().rev().for_each(|number| shape.replace_range(number.place.clone(), "{}"));
    shape
}

fn numbers(name: &str) -> Vec<Number> {
    let (mut numbers, mut end) = (Vec::new(), 0);
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let place = end..end + run.len();
        end = place.end;
        if !run[0].is_ascii_digit() || run.len() > MAX_DIGITS {
            continue;
        }
        let (before, after) = (&name[..place.start], &name[end..]);
        let is_side =
            before.strip_suffix('x').is_some_and(|b| b.ends_with(|c: char| c.is_ascii_digit()));
        let stands_alone = (is_side || before.ends_with([':', ',', '(', '#']))
            && (after.is_empty() || after.starts_with([',', ')', 'x']));
        let value = name[place.clone()].parse().expect("a few digits are a number");
        numbers.push(Number { value, place, stands_alone });
    }
    numbers
}
