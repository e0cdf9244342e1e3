//! What has been proved with one first player, and the statement that it makes.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_certificate::theorem::{Case, Piece, Proof};
use mbd_core::{Formula, Player, Value};
use num_integer::Integer;
use num_rational::Ratio;
use serde::{Deserialize, Serialize};

use super::Progression;
use crate::goal::{INFINITE, implies, number, plus, value, written};

/// The format's limit on a piece's step.
const LONGEST_STEP: usize = 256;
const EXCEPTIONS: usize = 5;
const HEROES: [Player; 2] = [Player::Staller, Player::Dominator];

#[derive(Serialize, Deserialize)]
pub(crate) struct Knowledge {
    pub first: Player,
    /// The values that the solver has found, from the family's first n on.
    pub swept: Vec<(u64, Value)>,
    /// Those that have proofs: for the lower bound, and for the upper.
    pub exact: BTreeMap<usize, (i32, [Case; 2])>,
    pub open: Vec<(Progression, Case)>,
    /// The bounds of short tiles. They steer no search, and are stated only for want of better ones.
    #[serde(default)]
    pub spare: Vec<(Progression, Case)>,
}

/// A lower bound and an upper one.
type Interval = [i32; 2];

impl Knowledge {
    pub fn new(first: Player) -> Self {
        Self {
            first,
            swept: Vec::new(),
            exact: BTreeMap::new(),
            open: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub fn progressions(&self) -> Vec<Progression> {
        self.open.iter().map(|open| open.0).collect()
    }

    pub fn proofs(&mut self) -> impl Iterator<Item = &mut Proof> {
        let exact = self.exact.values_mut().flat_map(|exact| &mut exact.1);
        let open = self.open.iter_mut().chain(&mut self.spare);
        exact.chain(open.map(|open| &mut open.1)).map(|case| &mut case.proof)
    }

    /// The swept values, without the first few, which are often exceptions.
    pub fn late_values(&self) -> impl DoubleEndedIterator<Item = (usize, i32)> + Clone {
        let late = &self.swept[(self.swept.len() / 3).min(EXCEPTIONS)..];
        late.iter().map(|&(n, value)| (n as usize, number(value)))
    }

    /// Adds a proved bound, and forgets those that it outdoes, unless they still serve for small n
    /// and do not lengthen the statement's period.
    pub fn learn(&mut self, progression: Progression, case: Case) {
        self.open.push((progression, case));
        for index in (0..self.open.len() - 1).rev() {
            let mut others = self.progressions();
            let own = others.remove(index);
            let serves = own.from < progression.from && progression.step.is_multiple_of(own.step);
            if !serves && own.follows_from(&others) {
                self.open.remove(index);
            }
        }
    }

    /// Whether the value is proved for all large n.
    pub fn is_closed(&self) -> bool {
        let start = self.settled();
        (start..start + 2 * self.period()).all(|n| self.proved(n).iter().all_equal())
    }

    /// The first n from which every open case applies.
    pub fn settled(&self) -> usize {
        self.open.iter().map(|open| open.0.from).max().unwrap_or(0)
    }

    /// What the open cases give at n. Where several cover it, the best for large n is taken.
    pub fn proved(&self, n: usize) -> Interval {
        HEROES.map(|hero| {
            let own = self.open.iter().map(|open| open.0).filter(|own| own.hero == hero);
            let covering = own.filter(|own| own.at(n).is_some());
            let here =
                |own: Progression| own.part((n - own.from) / own.step, self.period() / own.step);
            let best = covering.map(here).reduce(|a, b| if a.follows_from(&[b]) { b } else { a });
            best.map_or(if hero == Player::Staller { 0 } else { INFINITE }, |best| best.bound)
        })
    }

    /// The weakest slope that the hero's bound has for large n, where it is finite. Dominator has none
    /// unless that is everywhere.
    pub fn slope(&self, hero: Player) -> Option<Ratio<i32>> {
        let (start, period) = (self.settled(), self.period());
        let bound = |n| self.proved(n)[usize::from(hero == Player::Dominator)];
        let finite = (start..start + period).filter(|&n| bound(n) != INFINITE);
        let rises = finite.map(|n| bound(n + period) - bound(n)).collect_vec();
        let weakest = match hero {
            Player::Dominator => rises.iter().max().filter(|_| rises.len() == period),
            Player::Staller => rises.iter().min(),
        };
        weakest.map(|&rise| Ratio::new(rise, period as i32))
    }

    fn period(&self) -> usize {
        self.open.iter().fold(1, |period, open| period.lcm(&open.0.step))
    }

    fn known(&self, n: usize) -> Interval {
        self.exact.get(&n).map_or_else(|| self.proved(n), |exact| [exact.0; 2])
    }

    /// Pieces that cover each n from `least` once, and the cases that prove them.
    pub fn statement(mut self, least: usize) -> (Vec<Piece>, Vec<Case>) {
        if !self.is_closed() {
            let found = self.progressions();
            self.open.extend(self.spare.drain(..).filter(|spare| !spare.0.follows_from(&found)));
        }
        while self.period() > LONGEST_STEP {
            let longest = self.open.iter().map(|open| open.0.step).max();
            self.open.retain(|open| Some(open.0.step) != longest);
        }
        let after_exact = self.exact.keys().last().map_or(least, |n| n + 1);
        let (mut from, period) = (self.settled().max(after_exact), self.period());
        let is_linear = |n: usize, step: usize| {
            let [a, b, c] = [0, 1, 2].map(|steps| self.known(n + steps * step));
            (0..2).all(|side| {
                rise(a[side], b[side]).is_some_and(|by| rise(b[side], c[side]) == Some(by))
            })
        };
        let repeats = |&step: &usize| {
            period % step == 0 && (from..from + 2 * period).all(|n| is_linear(n, step))
        };
        let step = (1..period).find(repeats).unwrap_or(period);
        while from > least && is_linear(from - 1, step) {
            from -= 1;
        }

        let mut pieces = Vec::new();
        for (is_exact, lengths) in &(least..from).chunk_by(|&n| self.known(n).iter().all_equal()) {
            if !is_exact {
                pieces.extend(lengths.map(|n| self.piece(n, 1, Some(n))));
                continue;
            }
            let points = lengths.map(|n| (n as u64, value(self.known(n)[0]))).collect_vec();
            for formula in Formula::cover(&points) {
                pieces.extend(formula.classes().iter().map(|class| {
                    let last = formula.to() - (formula.to() - class.from) % class.step;
                    self.piece(class.from as usize, class.step as usize, Some(last as usize))
                }));
            }
        }
        pieces.extend((from..from + step).map(|n| self.piece(n, step, None)));

        let mut cases = Vec::new();
        for (&n, (exact, both)) in &self.exact {
            let open = self.proved(n);
            let lacking = (0..2).filter(|&side| !implies(HEROES[side], open[side], *exact));
            cases.extend(lacking.map(|side| both[side].clone()));
        }
        cases.extend(self.open.into_iter().map(|open| open.1));
        (pieces, cases)
    }

    fn piece(&self, from: usize, step: usize, to: Option<usize>) -> Piece {
        let first = self.known(from);
        let next = if to == Some(from) { first } else { self.known(from + step) };
        let rise = |side: usize| rise(first[side], next[side]).unwrap_or(0) as u16;
        Piece {
            from: from as u16,
            step: step as u16,
            to: to.map(|to| to as u16),
            lower: written(first[0]),
            lower_rise: rise(0),
            upper: written(first[1]),
            upper_rise: rise(1),
            lower_log: None,
            upper_log: None,
        }
    }
}

/// From one bound of a piece to the next, if they can be in one.
fn rise(bound: i32, next: i32) -> Option<i32> {
    let by = if next == INFINITE { 0 } else { next - bound.min(next) };
    (plus(bound, by) == next).then_some(by)
}
