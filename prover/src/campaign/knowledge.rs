//! What has been proved with one first player, and the statement that it makes.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_certificate::theorem::{Case, Piece, Proof};
use mbd_core::{Count, Formula, Player, Value};
use num_integer::Integer;
use num_rational::Ratio;
use serde::{Deserialize, Serialize};

use super::{Progression, Term};
use crate::goal::{INFINITE, implies, is_infinite, number, plus, sign, value, won, written};

/// The format's limit on a piece's step.
const LONGEST_STEP: usize = 256;
const EXCEPTIONS: usize = 5;
const HEROES: [Player; 2] = [Player::Staller, Player::Dominator];

#[derive(Serialize, Deserialize)]
pub(crate) struct Knowledge {
    pub first: Player,
    /// Only Staller's count is set apart here, so notes that name none are read rightly.
    #[serde(default)]
    pub count: Count,
    /// The values that the solver has found, from the family's first n on.
    pub swept: Vec<(u64, Value)>,
    /// Those that have proofs: Staller's, and Dominator's.
    pub exact: BTreeMap<usize, (i32, [Case; 2])>,
    pub open: Vec<(Progression, Case)>,
    /// The bounds of short tiles. They steer no search, and are stated only for want of better ones.
    #[serde(default)]
    pub spare: Vec<(Progression, Case)>,
}

/// Staller's bound and Dominator's.
type Interval = [i32; 2];

impl Knowledge {
    pub fn new(first: Player, count: Count) -> Self {
        Self {
            first,
            count,
            swept: Vec::new(),
            exact: BTreeMap::new(),
            open: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Forgets what is about boards before this one.
    pub fn begin_at(&mut self, least: usize) {
        self.swept.retain(|point| point.0 as usize >= least);
        self.exact = self.exact.split_off(&least);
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
        late.iter().map(|&(n, value)| (n as usize, number(self.count, value)))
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
        (start..start + 2 * self.period())
            .all(|n| self.proved(n).iter().all_equal() && self.terms(n).iter().all_equal())
    }

    /// The first n from which every open case applies.
    pub fn settled(&self) -> usize {
        self.open.iter().map(|open| open.0.from).max().unwrap_or(0)
    }

    /// What the open cases give at n.
    pub fn proved(&self, n: usize) -> Interval {
        let trivial = |hero: Player| won(self.count, hero.opponent());
        HEROES.map(|hero| self.best(hero, n).map_or_else(|| trivial(hero), |best| best.bound))
    }

    /// The logarithms in those bounds.
    fn terms(&self, n: usize) -> [Option<Term>; 2] {
        HEROES.map(|hero| self.best(hero, n)?.log)
    }

    /// Of the hero's open cases that cover n, the best for large n, from there on.
    fn best(&self, hero: Player, n: usize) -> Option<Progression> {
        let own = self.open.iter().map(|open| open.0).filter(|own| own.hero == hero);
        let covering = own.filter(|own| own.at(n).is_some());
        let here = |own: Progression| own.part((n - own.from) / own.step, self.period() / own.step);
        covering.map(here).reduce(|a, b| if a.follows_from(&[b]) { b } else { a })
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

    /// What is known at n, without these logarithms.
    fn linear_part(&self, n: usize, terms: [Option<Term>; 2]) -> Interval {
        let known = self.known(n);
        [0, 1].map(|side| plus(known[side], -terms[side].map_or(0, |term| term.at(n))))
    }

    /// The logarithms that the bounds have in the end, on the class of n.
    fn late_terms(&self, n: usize) -> [Option<Term>; 2] {
        self.terms(n + self.settled() * self.period())
    }

    /// Whether one piece can state what is known at n and at the next two steps.
    fn is_regular(&self, n: usize, step: usize) -> bool {
        let terms = self.late_terms(n);
        let [a, b, c] = [0, 1, 2].map(|steps| self.linear_part(n + steps * step, terms));
        let is_linear = |side: usize| {
            let first = self.rise(a[side], b[side]);
            first.is_some() && first == self.rise(b[side], c[side])
        };
        let has_level = |term: &Term| term.gauge(n) >= term.scale.unit.into();
        terms == self.late_terms(n + step)
            && terms.iter().flatten().all(has_level)
            && (0..2).all(is_linear)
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
        let repeats = |&step: &usize| {
            period % step == 0 && (from..from + 2 * period).all(|n| self.is_regular(n, step))
        };
        let step = (1..period).find(repeats).unwrap_or(period);
        while from > least && self.is_regular(from - 1, step) {
            from -= 1;
        }

        let mut pieces = Vec::new();
        for (is_exact, lengths) in &(least..from).chunk_by(|&n| self.known(n).iter().all_equal()) {
            if !is_exact {
                pieces.extend(lengths.map(|n| self.piece(n, 1, Some(n))));
                continue;
            }
            let points =
                lengths.map(|n| (n as u64, value(self.count, self.known(n)[0]))).collect_vec();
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
        let terms = if to.is_none() { self.late_terms(from) } else { [None; 2] };
        let next = if to == Some(from) { from } else { from + step };
        let (known, [first, next]) =
            (self.known(from), [from, next].map(|n| self.linear_part(n, terms)));
        let sides = if self.count == Count::Staller { [1, 0] } else { [0, 1] };
        let [(lower, lower_rise, lower_log), (upper, upper_rise, upper_log)] = sides.map(|side| {
            let log = terms[side].map(|term| term.scale.in_piece(self.count, term.gauge(from)));
            (written(self.count, known[side]), self.rise(first[side], next[side]).unwrap_or(0), log)
        });
        let (from, step, to) = (from as u16, step as u16, to.map(|to| to as u16));
        Piece { from, step, to, lower, lower_rise, lower_log, upper, upper_rise, upper_log }
    }

    /// What the value gains from one bound of a piece to the next, if they can be in one.
    fn rise(&self, bound: i32, next: i32) -> Option<u16> {
        if is_infinite(bound) || is_infinite(next) {
            return (bound == next).then_some(0);
        }
        (sign(self.count) * (next - bound)).try_into().ok()
    }
}
