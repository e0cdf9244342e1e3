//! Guessing formulas from values. A guess proves nothing about an n that it has not seen.

use crate::{Class, Formula, Value};

type Point = (u64, Value);

/// The longest period that is tried, in points.
const MAX_PERIOD: usize = 8;
/// How many finite values must confirm a formula that has several slopes, or under three periods.
const CONFIRMATIONS: usize = 4;

impl Formula {
    /// The best conjecture for all large n, from the last of `points`, which are equally spaced in
    /// rising order of n. Its range goes back as far as it fits.
    ///
    /// The period is at most 8 points. It must be seen three times, or more than twice if all finite
    /// classes have one slope and four further values confirm it. Several slopes need both the three
    /// periods and the four values. A longer period displaces a shorter one only if it explains two
    /// whole periods more, since any two changes of a linear formula look like one period.
    pub fn tail(points: &[Point]) -> Option<Self> {
        best_fit(points).map(|fit| fit.formula)
    }

    /// `points`, in rising order of n, cut into few ranges with a formula each, in the same order.
    /// The last is the [tail](Self::tail), if there is one. A point that is left alone is a constant.
    pub fn cover(points: &[Point]) -> Vec<Self> {
        let (mut formulas, mut rest) = (Vec::new(), points);
        while let Some(fit) = best_fit(rest).or_else(|| pair(rest, points)).or_else(|| last(rest)) {
            rest = &rest[..rest.len() - fit.length];
            formulas.push(fit.formula);
        }
        formulas.reverse();
        formulas
    }
}

/// A formula for the last `length` points.
struct Fit {
    formula: Formula,
    length: usize,
}

impl Fit {
    /// The formula that the last two periods fix, taken back as far as it holds.
    fn of(points: &[Point], period: usize) -> Option<Self> {
        let [.., before, last] = points else { return None };
        let spacing = last.0.checked_sub(before.0)?;
        let rise_from = |index: usize| rise(points[index], points[index + period]);
        let fits = |&index: &usize| {
            points[index].0.checked_add(spacing) == Some(points[index + 1].0)
                && (index + period >= points.len() || rise_from(index).is_some())
                && (index + 2 * period >= points.len()
                    || rise_from(index) == rise_from(index + period))
        };
        let start = (0..points.len() - 1).rev().take_while(fits).last()?;
        let length = Some(points.len() - start).filter(|&length| length >= 2 * period)?;
        let class = |index: usize| {
            let (from, value) = points[index];
            let step = points[index + period].0 - from;
            Some(Class { from, step, value, rise: rise_from(index)?, log: None })
        };
        let classes: Option<Vec<_>> = (start..start + period).map(class).collect();
        Some(Self { formula: Formula::new(classes?, last.0)?, length })
    }

    fn is_supported(&self) -> bool {
        let classes = self.formula.classes();
        let finite = |class: &&Class| class.value != Value::Infinite;
        let rises: Vec<_> = classes.iter().filter(finite).map(|class| class.rise).collect();
        let seen = classes.iter().cycle().take(self.length).filter(finite).count();
        let thrice = self.length >= 3 * classes.len();
        // One value of each class, and one more for each slope, would fit in any case.
        if rises.iter().any(|&rise| rise != rises[0]) {
            return thrice && seen >= 2 * rises.len() + CONFIRMATIONS;
        }
        thrice || (self.length > 2 * classes.len() && seen >= rises.len() + 1 + CONFIRMATIONS)
    }
}

/// The rise from one point to a later one, if they can be in one class.
fn rise((_, earlier): Point, (_, later): Point) -> Option<u32> {
    match (earlier, later) {
        (Value::Finite(earlier), Value::Finite(later)) => later.checked_sub(earlier),
        _ => (earlier == later).then_some(0),
    }
}

fn best_fit(points: &[Point]) -> Option<Fit> {
    let fits = (1..=MAX_PERIOD).filter_map(|period| Fit::of(points, period));
    fits.filter(Fit::is_supported).reduce(|shorter, longer| {
        let displaces = longer.length >= shorter.length + 2 * longer.formula.classes().len();
        if displaces { longer } else { shorter }
    })
}

/// The line through the last two points, if its slope is 0, 1 or the usual one among `all`, and
/// the first of the two is not needed to end a longer range.
fn pair(points: &[Point], all: &[Point]) -> Option<Fit> {
    let fit = Fit::of(points, 1)?;
    let Class { step, rise: its_rise, .. } = fit.formula.classes()[0];
    let alike = || all.windows(2).filter(|pair| rise(pair[0], pair[1]) == Some(its_rise)).count();
    let is_plain =
        its_rise == 0 || u64::from(its_rise) == step || alike() >= (all.len() / 2).max(2);
    (is_plain && best_fit(&points[..points.len() - 1]).is_none()).then_some(fit)
}

fn last(points: &[Point]) -> Option<Fit> {
    let &(from, value) = points.last()?;
    let formula = Formula::new([Class { from, step: 1, value, rise: 0, log: None }], from)?;
    Some(Fit { formula, length: 1 })
}
