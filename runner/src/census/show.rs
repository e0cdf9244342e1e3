//! The expressions whose values are shown beside each graph that is kept.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Census;
use super::filter::{Lookup, Name, Node, Term, Test, Use};
use super::number::Number;
use super::real::Real;

/// A parsed `--show` list. It is displayed as text that parses to the same list.
#[derive(Clone, Debug, Default)]
pub struct Show {
    /// Each with its text, and no text twice.
    pub(super) columns: Vec<(String, Node)>,
    pub(super) names: Vec<Use>,
}

impl Show {
    /// The outermost words of the filter, but for the games whose values every row has.
    pub fn of_filter(census: &Census) -> Self {
        let Some(filter) = &census.filter else { return Self::default() };
        let is_in_row = |node: &Node| {
            matches!(node, Node::Term(Term::Name(Name::Game(game, count, first)))
            if game.is_none_or(|game| game == census.game)
                && *count == census.rules.count
                && census.firsts.contains(first))
        };
        let words = filter.words.iter().filter(|(_, node)| !is_in_row(node)).cloned();
        let columns = words.unique_by(|(title, _)| title.clone()).collect();
        Self { columns, names: filter.names.clone() }
    }

    /// The text of each expression, with single spaces.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(title, _)| title.as_str())
    }
}

impl fmt::Display for Show {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.titles().format(",").fmt(f)
    }
}

impl Node {
    pub(super) fn of(name: Name) -> Self {
        match name {
            Name::Bipartite | Name::Connected => Self::Test(Test::Property(name)),
            _ => Self::Term(Term::Name(name)),
        }
    }

    /// `None` if it is undefined or unknown.
    pub(super) fn shown(&self, lookup: &mut Lookup) -> Option<Shown> {
        Some(match self {
            Self::Test(test) => Shown::Truth(test.holds(lookup)?),
            Self::Term(term) => match term.value(lookup)? {
                Real::Known(Number::Exact(ratio)) => Shown::Exact(*ratio.numer(), *ratio.denom()),
                Real::Known(Number::Above) => Shown::Above,
                Real::Known(Number::Below) => Shown::Below,
                near => {
                    let [low, high] = near.bounds();
                    if high - low > 1e-10 * low.abs().max(1.0) {
                        return None;
                    }
                    Shown::About((low.midpoint(high) * 1e6).round() / 1e6)
                }
            },
        })
    }
}

/// The value of an expression on one graph. Numbers are ordered by size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shown {
    /// That of a condition.
    Truth(bool),
    /// Minus infinity.
    Below,
    /// A numerator and a positive denominator, in lowest terms.
    Exact(i64, i64),
    /// A number that need not be rational, rounded to six places.
    About(f64),
    /// Infinity.
    Above,
    /// It has none, as `1/0` has not.
    Undefined,
    /// A limit came first.
    Unknown,
}

impl Ord for Shown {
    fn cmp(&self, other: &Self) -> Ordering {
        let [(a, x), (b, y)] = [self, other].map(|shown| match *shown {
            Self::Truth(truth) => (f64::NEG_INFINITY, (0, truth.into())),
            Self::Below => (f64::NEG_INFINITY, (1, 0)),
            Self::Exact(up, down) => (up as f64 / down as f64, (down, up)),
            Self::About(number) => (number, (0, 0)),
            Self::Above => (f64::INFINITY, (0, 0)),
            Self::Undefined => (f64::INFINITY, (1, 0)),
            Self::Unknown => (f64::INFINITY, (2, 0)),
        });
        a.total_cmp(&b).then(x.cmp(&y))
    }
}

impl PartialOrd for Shown {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Shown {}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Below => f.write_str("-inf"),
            Self::Exact(number, 1) => write!(f, "{number}"),
            Self::Exact(up, down) => write!(f, "{up}/{down}"),
            Self::About(number) => write!(f, "{number:.6}"),
            Self::Above => f.write_str("inf"),
            Self::Undefined => f.write_str("undefined"),
            Self::Unknown => f.write_str("?"),
        }
    }
}
