//! A condition on graphs, and its lazy evaluation.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::num::NonZeroU8;

use mbd_engine::{Count, Game, Player};

use super::board::Change;
use super::number::Number;
use super::real::Real;
use crate::rows::BiasThreshold;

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
    /// A value of this game, or else of the census's own, when this player starts.
    Game(Option<Game>, Count, Player),
    Bias(BiasThreshold),
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Constant(Number),
    Name(Name),
    Unary(fn(Real) -> Option<Real>, Box<Term>),
    Binary(fn(Real, Real) -> Option<Real>, Box<[Term; 2]>),
    /// The least winning bias of `player`, when the other's is `against`.
    Bias {
        player: Player,
        first: Player,
        against: Box<Term>,
    },
    /// The least (`Less`) or the greatest (`Greater`) of a term over the derived graphs.
    Extreme(Ordering, Change, Box<Term>),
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
    pub(super) names: Vec<Use>,
    /// The outermost words that ask something of the graph, each with its text.
    pub(super) words: Vec<(String, Node)>,
}

/// A name in an expression.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub name: Name,
    /// Whether it is asked of graphs with a dominated vertex.
    pub is_dominated: bool,
}

/// What an expression is evaluated on.
pub(super) trait Subject {
    /// The value of a name, or `None` if that is not known.
    fn number(&mut self, name: Name) -> Option<Number>;

    /// Tries the derived graphs in turn until one `settles` the matter, and tells whether one did.
    /// `None` if they are not all known.
    fn any(&mut self, change: Change, settles: &mut dyn FnMut(&mut Lookup) -> bool)
    -> Option<bool>;
}

pub(super) type Lookup<'a> = dyn Subject + 'a;

/// Values without a graph behind them.
impl<F: FnMut(Name) -> Option<Number>> Subject for F {
    fn number(&mut self, name: Name) -> Option<Number> {
        self(name)
    }

    fn any(&mut self, _: Change, _: &mut dyn FnMut(&mut Lookup) -> bool) -> Option<bool> {
        None
    }
}

/// The bias that a number stands for, if any.
pub(super) fn as_bias(number: &Real) -> Option<NonZeroU8> {
    let Real::Known(Number::Exact(ratio)) = number else { return None };
    NonZeroU8::new(u8::try_from(*ratio.numer()).ok().filter(|_| ratio.is_integer())?)
}

/// Folds what `of` gives for each derived graph, from `start`. Nothing can change the result once it
/// is `end`, so the other graphs are then passed over, and it no longer matters if some had no value.
fn fold<T: Clone + PartialEq>(
    (lookup, change): (&mut Lookup, Change),
    [start, end]: [T; 2],
    of: impl Fn(&mut Lookup) -> Option<T>,
    choose: impl Fn(T, T) -> Option<T>,
) -> Option<T> {
    let (mut so_far, mut has_gap) = (start, false);
    let is_settled = lookup.any(change, &mut |derived| {
        match of(derived).and_then(|next| choose(so_far.clone(), next)) {
            Some(chosen) => so_far = chosen,
            None => has_gap = true,
        }
        so_far == end
    })?;
    (is_settled || !has_gap).then_some(so_far)
}

impl Term {
    pub(super) fn value(&self, lookup: &mut Lookup) -> Option<Real> {
        match self {
            Self::Constant(number) => Some(Real::Known(*number)),
            Self::Name(name) => lookup.number(*name).map(Real::Known),
            Self::Unary(apply, term) => apply(term.value(lookup)?),
            Self::Binary(apply, terms) => apply(terms[0].value(lookup)?, terms[1].value(lookup)?),
            &Self::Bias { player, first, ref against } => {
                let against = as_bias(&against.value(lookup)?)?;
                lookup.number(Name::Bias(BiasThreshold { player, against, first })).map(Real::Known)
            }
            Self::Extreme(side, change, term) => {
                let [low, high] = [Number::Below, Number::Above].map(Real::Known);
                let (range, of) = ((lookup, *change), |derived: &mut Lookup| term.value(derived));
                match side {
                    Less => fold(range, [high, low], of, Real::min),
                    _ => fold(range, [low, high], of, Real::max),
                }
            }
        }
    }

    /// How it compares with `bound`, clamped to the outcomes from `low` to `high`.
    ///
    /// That is a rising function of the term, so it commutes with the least and the greatest. The
    /// least is thus known as soon as one derived graph gives `low`, and the greatest at `high`.
    fn compare(
        &self,
        bound: &Real,
        [low, high]: [Ordering; 2],
        lookup: &mut Lookup,
    ) -> Option<Ordering> {
        let place = |value: Real| Some(value.compare(bound)?.clamp(low, high));
        let Self::Extreme(side, change, term) = self else { return place(self.value(lookup)?) };
        let [below, above] = [Number::Below, Number::Above].map(|end| place(Real::Known(end)));
        let (range, of) =
            ((lookup, *change), |derived: &mut Lookup| term.compare(bound, [low, high], derived));
        match side {
            Less => fold(range, [above?, below?], of, |a, b| Some(a.min(b))),
            _ => fold(range, [below?, above?], of, |a, b| Some(a.max(b))),
        }
    }
}

/// Whether a comparison holds, with as few derived graphs as settle it.
fn accepted(
    accepts: impl Fn(Ordering) -> bool,
    [term, bound]: [&Term; 2],
    lookup: &mut Lookup,
) -> Option<bool> {
    let outcomes = [Less, Greater].map(|it| if accepts(it) == accepts(Equal) { Equal } else { it });
    term.compare(&bound.value(lookup)?, outcomes, lookup).map(accepts)
}

impl Test {
    /// `None` if the answer depends on a number that is undefined or unknown.
    pub(super) fn holds(&self, lookup: &mut Lookup) -> Option<bool> {
        match self {
            Self::Compare(accepts, [a @ Term::Extreme(..), b]) => accepted(accepts, [a, b], lookup),
            Self::Compare(accepts, [a, b @ Term::Extreme(..)]) => {
                accepted(|order| accepts(order.reverse()), [b, a], lookup)
            }
            Self::Compare(accepts, [a, b]) => {
                Some(accepts(a.value(lookup)?.compare(&b.value(lookup)?)?))
            }
            Self::Finite(term) => Some(term.value(lookup)?.is_finite()),
            Self::Property(name) => Some(lookup.number(*name)? != Number::ZERO),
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

pub(super) const NAMES: [(&str, Name); 21] = [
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
    ("gmb", Name::Game(None, Count::Dominator, Player::Dominator)),
    ("gmb_s", Name::Game(None, Count::Dominator, Player::Staller)),
    ("gsmb", Name::Game(None, Count::Staller, Player::Dominator)),
    ("gsmb_s", Name::Game(None, Count::Staller, Player::Staller)),
    ("gmbt", Name::Game(Some(Game::Total), Count::Dominator, Player::Dominator)),
    ("gmbt_s", Name::Game(Some(Game::Total), Count::Dominator, Player::Staller)),
    ("gmbr", Name::Game(Some(Game::Resolving), Count::Dominator, Player::Dominator)),
    ("gmbr_s", Name::Game(Some(Game::Resolving), Count::Dominator, Player::Staller)),
];

/// The bias thresholds, each with whose it is and who starts.
pub(super) const BIASES: [(&str, Player, Player); 4] = [
    ("dominator_bias", Player::Dominator, Player::Dominator),
    ("dominator_bias_s", Player::Dominator, Player::Staller),
    ("staller_bias", Player::Staller, Player::Dominator),
    ("staller_bias_s", Player::Staller, Player::Staller),
];

pub(super) const EXTREMES: [(&str, Ordering, Change); 6] = [
    ("min_edge", Less, Change::Edge),
    ("max_edge", Greater, Change::Edge),
    ("min_vertex", Less, Change::Vertex),
    ("max_vertex", Greater, Change::Vertex),
    ("min_dominated", Less, Change::Dominated),
    ("max_dominated", Greater, Change::Dominated),
];
