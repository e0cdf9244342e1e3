//! A condition on graphs, and its lazy evaluation.

use std::cmp::Ordering;

use mbd_engine::{Count, Player};

use super::number::Number;
use super::real::Real;

/// Something that a condition can ask of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Order,
    Size,
    MinDegree,
    MaxDegree,
    Leaves,
    Girth,
    Diameter,
    Matching,
    Independence,
    Gamma,
    TotalGamma,
    Bipartite,
    Connected,
    Game(Count, Player),
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Constant(Number),
    Name(Name),
    Unary(fn(Real) -> Option<Real>, Box<Term>),
    Binary(fn(Real, Real) -> Option<Real>, Box<[Term; 2]>),
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Compare(fn(Ordering) -> bool, [Term; 2]),
    Finite(Term),
    /// A name whose value is 1 or 0.
    Property(Name),
    Not(Box<Test>),
    /// `||` if the flag is set, and otherwise `&&`: the flag is the truth value that decides it.
    Either(bool, Box<[Test; 2]>),
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Term(Term),
    Test(Test),
}

/// A parsed `--where` expression.
#[derive(Clone, Debug)]
pub struct Filter {
    pub(super) test: Test,
    pub(super) names: Vec<Name>,
}

/// Gives the value of a name, or `None` if that is not known.
pub(super) type Lookup<'a> = dyn FnMut(Name) -> Option<Number> + 'a;

impl Term {
    pub(super) fn value(&self, lookup: &mut Lookup) -> Option<Real> {
        match self {
            Self::Constant(number) => Some(Real::Known(*number)),
            Self::Name(name) => lookup(*name).map(Real::Known),
            Self::Unary(apply, term) => apply(term.value(lookup)?),
            Self::Binary(apply, terms) => apply(terms[0].value(lookup)?, terms[1].value(lookup)?),
        }
    }
}

impl Test {
    /// `None` if the answer depends on a number that is undefined or unknown.
    pub(super) fn holds(&self, lookup: &mut Lookup) -> Option<bool> {
        match self {
            Self::Compare(accepts, [a, b]) => {
                Some(accepts(a.value(lookup)?.compare(&b.value(lookup)?)?))
            }
            Self::Finite(term) => Some(term.value(lookup)?.is_finite()),
            Self::Property(name) => Some(lookup(*name)? != Number::ZERO),
            Self::Not(test) => test.holds(lookup).map(|holds| !holds),
            Self::Either(decisive, tests) => {
                let left = tests[0].holds(lookup);
                if left == Some(*decisive) {
                    return left;
                }
                tests[1].holds(lookup).filter(|right| right == decisive || left.is_some())
            }
        }
    }
}

pub(super) const NAMES: [(&str, Name); 17] = [
    ("n", Name::Order),
    ("m", Name::Size),
    ("mindeg", Name::MinDegree),
    ("maxdeg", Name::MaxDegree),
    ("leaves", Name::Leaves),
    ("girth", Name::Girth),
    ("diameter", Name::Diameter),
    ("matching", Name::Matching),
    ("alpha", Name::Independence),
    ("gamma", Name::Gamma),
    ("gamma_t", Name::TotalGamma),
    ("bipartite", Name::Bipartite),
    ("connected", Name::Connected),
    ("gmb", Name::Game(Count::Dominator, Player::Dominator)),
    ("gmb_s", Name::Game(Count::Dominator, Player::Staller)),
    ("gsmb", Name::Game(Count::Staller, Player::Dominator)),
    ("gsmb_s", Name::Game(Count::Staller, Player::Staller)),
];

pub(super) fn spelling(name: Name) -> &'static str {
    NAMES.iter().find(|known| known.1 == name).expect("every name was read from this table").0
}
