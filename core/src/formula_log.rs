//! Guessing formulas with a logarithm, which arise where a move in the middle halves the board.

use std::cmp::Reverse;

use crate::{Class, Formula, Value};

type Point = (u64, Value);

/// The longest period that is tried, in points.
const MAX_PERIOD: usize = 4;
/// The steps of the logarithm that must be seen. Any two fit some logarithm.
const STEPS: u32 = 3;
/// The fewest points of a class from the last step but one to the last. Small boards are irregular.
const LAST_GAP: usize = 4;
/// The widest spacing at which each place of a step between two points is tried.
const MAX_SPACING: u64 = 16;

/// A value that is a·n + b ± ⌊log₂((n + c)/d)⌋ on one residue class of n, which may be all n, and
/// linear or infinite on the others. It is only ever a guess.
///
/// ```
/// use mbd_core::{Logarithmic, Value};
///
/// let points: Vec<_> = (1..20_u64).map(|n| (n, Value::Finite(n.ilog2() + 1))).collect();
/// let formula = Logarithmic::tail(&points).unwrap();
/// assert_eq!(formula.to_string(), "⌊log₂ n⌋+1");
/// assert_eq!(formula.at(1024), Some(Value::Finite(11)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logarithmic(Formula);

/// `sign`·⌊log₂((n + `shift`)/`divisor`)⌋.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Logarithm {
    /// 1 or −1.
    pub sign: i128,
    /// What is added to n.
    pub shift: i128,
    /// An odd number.
    pub divisor: i128,
}

impl Logarithm {
    /// The one that differs by a constant from this, whose divisor is positive but may be even.
    pub fn new(falls: bool, shift: i128, divisor: u64) -> Self {
        let divisor = (divisor >> divisor.trailing_zeros()).into();
        Self { sign: if falls { -1 } else { 1 }, shift, divisor }
    }

    /// The one that steps at these two n, and not between them.
    fn stepping(sign: i128, before: u64, last: u64) -> Self {
        let gap = last - before;
        Self::new(sign < 0, 2 * i128::from(gap) - i128::from(last), gap)
    }

    /// Each n at which it may differ from its value at n − 1.
    pub(crate) fn steps(self) -> impl Iterator<Item = u64> {
        let halves = (1..=self.divisor.ilog2()).map(move |k| ((self.divisor - 1) >> k) + 1);
        let doubles = (0..63).map(move |k| self.divisor << k);
        halves.chain(doubles).filter_map(move |above| (above - self.shift).try_into().ok())
    }

    /// Its value, if n + `shift` is positive.
    pub fn at(self, n: u64) -> Option<i128> {
        let above = i128::from(n) + self.shift;
        let (high, low) = (above.checked_ilog2()?, self.divisor.ilog2());
        let falls_short = above << (100 - high) < self.divisor << (100 - low);
        Some(self.sign * (i128::from(high) - i128::from(low) - i128::from(falls_short)))
    }
}

impl Logarithmic {
    /// The formula that the last of `points` fit, which are equally spaced in rising order of n. Its
    /// range goes back as far as it fits.
    ///
    /// Three steps of the logarithm must be seen, the last two at least four points of its class
    /// apart, and it must go further back than the [linear tail](Formula::tail).
    pub fn tail(points: &[Point]) -> Option<Self> {
        let spacing = points.get(1)?.0.checked_sub(points[0].0).filter(|&gap| gap > 0)?;
        if !points.is_sorted_by(|a, b| a.0.checked_add(spacing) == Some(b.0)) {
            return None;
        }
        let mut classes = (1..=MAX_PERIOD).flat_map(|period| (0..period).map(move |i| (period, i)));
        let found = classes.find_map(|(period, index)| Self::on_class(points, period, index))?;
        Formula::tail(points).is_none_or(|linear| found.from() < linear.from()).then_some(found)
    }

    /// The best with its logarithm at every `period`-th point from the one at `index`.
    fn on_class(points: &[Point], period: usize, index: usize) -> Option<Self> {
        let own = Vec::from_iter(points.iter().copied().skip(index).step_by(period));
        let step = Some(own.get(1)?.0 - own[0].0).filter(|&step| step <= MAX_SPACING)?;
        let rise = |pair: &[Point]| Some((pair[1].0, number(pair[1].1)? - number(pair[0].1)?));
        let rises = Vec::from_iter(own.windows(2).rev().map_while(rise));
        // At most one of the last three rises has a step in it.
        let mut latest = Vec::from_iter(rises.get(..3)?.iter().map(|rise| rise.1));
        latest.sort_unstable();
        let usual = latest[1];
        let mut steps = rises.iter().filter(|rise| rise.1 != usual);
        let (&(last, unusual), &(before, _)) = (steps.next()?, steps.next()?);
        let sign = unusual - usual;
        // No value falls for ever.
        if sign.abs() != 1 || usual.min(unusual) < 0 || last - before < step * LAST_GAP as u64 {
            return None;
        }
        let places = (0..step).flat_map(|a| (0..step).map(move |b| (before - a, last - b)));
        let terms = places.map(|(before, last)| Logarithm::stepping(sign, before, last));
        let fits =
            terms.filter_map(|term| Some((Self::fit(points, period, index, (usual, term))?, term)));
        let best =
            fits.max_by_key(|(fit, term)| Reverse((fit.from(), term.divisor, term.shift.abs())));
        best.map(|(fit, _)| fit)
    }

    /// The formula with this rise and logarithm on that class, if it holds through enough steps.
    fn fit(
        points: &[Point],
        period: usize,
        index: usize,
        (rise, term): (i128, Logarithm),
    ) -> Option<Self> {
        // What the line must add from a point to the next of its class.
        let rise_from = |place: usize| {
            let ((m, earlier), (n, later)) = (points[place], points[place + period]);
            if place % period != index && earlier == later {
                return Some(0);
            }
            let steps = if place % period == index { term.at(n)? - term.at(m)? } else { 0 };
            let found = number(later)? - number(earlier)? - steps;
            u32::try_from(found).ok().filter(|_| place % period != index || found == rise)
        };
        let end = points.len() - period;
        let fits = |&place: &usize| {
            let own = rise_from(place);
            own.is_some() && (place + period >= end || own == rise_from(place + period))
        };
        let start = (0..end).rev().take_while(fits).last().filter(|start| start + period <= end)?;
        let class = |place: usize| {
            let (from, value) = points[place];
            let step = points[place + period].0 - from;
            let log = (place % period == index).then_some(term);
            Some(Class { from, step, value, rise: rise_from(place)?, log })
        };
        let classes: Vec<_> = (start..start + period).map(class).collect::<Option<_>>()?;
        let (line, to) = (classes[(index + period - start % period) % period], points.last()?.0);
        let seen = term.at(to - (to - line.from) % line.step)? - term.at(line.from)?;
        Formula::new(classes, to).filter(|_| seen.abs() >= STEPS.into()).map(Self)
    }

    /// All its classes, of which one has the logarithm.
    pub fn formula(&self) -> &Formula {
        &self.0
    }

    /// The first n of the range.
    pub fn from(&self) -> u64 {
        self.0.from()
    }

    /// The last n that was seen.
    pub fn to(&self) -> u64 {
        self.0.to()
    }

    /// The value at `n`, beyond the range too. There is none before the range or outside the classes.
    pub fn at(&self, n: u64) -> Option<Value> {
        self.0.at(n)
    }
}

fn number(value: Value) -> Option<i128> {
    match value {
        Value::Finite(moves) => Some(moves.into()),
        Value::Infinite => None,
    }
}
