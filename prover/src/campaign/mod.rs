//! The whole job: sweep, guess a formula, try to prove it, and do so again with more effort.

mod cases;
mod knowledge;
mod linear;
mod notes;
mod progression;

use std::ops::RangeInclusive;

use itertools::Itertools;
use mbd_core::{Count, Formula, Logarithmic, Player, Value};

pub(crate) use self::cases::{Keep, Target};
pub(crate) use self::knowledge::Knowledge;
pub use self::notes::Notebook;
pub(crate) use self::notes::Notes;
use self::notes::{Paused, Stage};
pub(crate) use self::progression::{Progression, Term};
use crate::book::Book;
use crate::family::{Family, Pattern};
use crate::gauges::Scale;
use crate::goal::{number, sign, value, won};
use crate::oracle::Oracle;
use crate::search::{Effort, Node};
use crate::{Obstacle, Progress, fingerprint};

/// Each round has four times the work of the one before. The last takes hours.
const ROUNDS: u32 = 7;
/// In the first round: the solver's work on one board of the sweep, and on a sample.
const SWEEP_WORK: u64 = 300_000;
const SAMPLE_WORK: u64 = 10_000;
/// In the first round: one search's work, in the solver's nodes.
const SEARCH_WORK: u64 = 1_000_000;
/// The boards of the first sweep, if it can solve them. Each round adds half as many.
const SWEEP_LENGTH: usize = 26;
/// The first boards, whose values are certified whatever else comes of it.
const SMALL_CASES: usize = 10;
/// In the first round: the columns of the longest sample.
const HORIZON: RangeInclusive<usize> = 12..=16;
/// In the first round: the most lemmas for one bound. All are written and checked after a signal too.
const LEMMAS: usize = 100_000;
const CLAIM_BYTES: usize = 8 << 10;

pub(crate) struct Campaign<'a> {
    pub family: Family<'a>,
    /// Without one, only single boards can be proved.
    pub pattern: Result<&'a Pattern, Obstacle>,
    pub oracle: &'a Oracle<'a>,
    /// The bytes for one search.
    pub memory: usize,
    pub report: &'a (dyn Fn(Progress) + Sync),
    pub book: Book,
    pub starts: Vec<Knowledge>,
    pub stage: Stage,
    /// The search that this run or an earlier one left at a stop.
    pub paused: Option<Paused<Vec<Node<'a>>>>,
    pub notebook: Option<&'a dyn Notebook>,
}

impl Campaign<'_> {
    pub fn run(&mut self) {
        let is_counted = self.oracle.rules.count == Count::Dominator;
        if self.stage.cheap.is_none() {
            self.settle_small_cases();
            if is_counted {
                self.once(fingerprint("short tiles"), Self::bound_cheaply);
            }
            self.sweep(0);
            let swept = self.starts.iter().map(|start| start.swept.len()).min().unwrap_or(0);
            self.stage.cheap = (!self.is_stopped()).then(|| self.family.least + swept);
        }
        let Some(cheap) = self.stage.cheap else { return };
        for round in self.stage.round..ROUNDS {
            let (effort, doubt) = self.stage.effort.unwrap_or_else(|| self.begin_round(round));
            let effort = Effort { claims: self.memory / CLAIM_BYTES, ..effort };
            // A proof may need a longer period than its formula.
            for stride in 1..=2 + round as usize / 2 {
                let share = doubt * if stride == 1 { 1 } else { 2 * stride as u64 };
                let total = effort.total / share;
                let mut targets = self.conjectured(guess, stride);
                targets.sort_by_key(|target| target.1.log.is_some());
                self.attempt(&targets, Effort { total, ..effort }, Keep::Any);
                // Beside a logarithm, the line of the last values may still be one of the two bounds.
                let lines = self.conjectured(
                    |points| Logarithmic::tail(points).and(Formula::tail(points)),
                    stride,
                );
                self.attempt(&lines, Effort { total: total / 16, ..effort }, Keep::Any);
            }
            let any_closed = self.starts.iter().any(Knowledge::is_closed);
            self.book.allow(if any_closed { usize::MAX } else { LEMMAS / 4 });
            self.certify(|start| {
                if start.is_closed() { start.settled() } else { start.settled().min(cheap) }
            });
            let all_closed = self.starts.iter().all(Knowledge::is_closed);
            if all_closed || self.pattern.is_err() || self.is_stopped() {
                return;
            }
            if is_counted {
                // A formula that is true mostly closes in the next round, so the first bounds are cheap ones.
                let share = if round == 0 { 16 } else { 2 };
                let lemmas = effort.lemmas / (2 * share as usize);
                self.close_in(Effort { total: effort.total / share, lemmas, ..effort });
            }
            if self.is_stopped() {
                return;
            }
            self.stage = Stage { round: round + 1, cheap: Some(cheap), ..Stage::default() };
        }
    }

    /// Sweeps, and returns the round's effort and what divides it for the formulas.
    fn begin_round(&mut self, round: u32) -> (Effort, u64) {
        let guesses = self.starts.iter().map(|start| guess(&start.swept)).collect_vec();
        self.sweep(round);
        // Where longer boards have just refuted a formula, the next is doubtful too.
        let is_refuted = |(guess, start): (&Option<Formula>, &Knowledge)| {
            let last = guess.as_ref().zip(start.swept.last());
            last.is_some_and(|(guess, &(n, value))| guess.at(n) != Some(value))
        };
        let doubt = if guesses.iter().zip(&self.starts).any(is_refuted) { 8 } else { 1 };
        self.stage.effort = (!self.is_stopped()).then(|| (self.effort(round), doubt));
        (self.effort(round), doubt)
    }

    fn is_stopped(&self) -> bool {
        self.oracle.control.check_limits();
        self.oracle.control.is_stopped()
    }

    /// Proves each of the first boards as soon as it is solved, so that an early stop keeps it.
    fn settle_small_cases(&mut self) {
        let least = self.family.least;
        self.book.allow(LEMMAS / 4);
        for n in least..least + SMALL_CASES {
            self.solve_boards(n + 1, SWEEP_WORK);
            self.certify(|start| least + start.swept.len());
            if !self.starts.iter().all(|start| start.exact.contains_key(&n)) {
                break;
            }
        }
    }

    /// Solves longer boards, until one is too hard for this round.
    fn sweep(&mut self, round: u32) {
        let end = self.family.least + SWEEP_LENGTH * (2 + round as usize) / 2;
        let work = SWEEP_WORK << (2 * round);
        self.solve_boards(end, work);
        // Her count seldom moves, so a late step may be a logarithm's, whose next is twice as far.
        let is_late = |start: &Knowledge| {
            guess(&start.swept).is_some_and(|formula| 4 * formula.from() as usize > end)
        };
        if self.oracle.rules.count == Count::Staller && self.starts.iter().any(is_late) {
            self.solve_boards(3 * end, work);
        }
    }

    fn solve_boards(&mut self, end: usize, work: u64) {
        let longer = |start: &Knowledge| {
            let lengths = self.family.least + start.swept.len()..end;
            let solve = |n| {
                (self.report)(Progress::Sweeping { n });
                self.note(false, None);
                let sets = (self.family.board)(n).filter(|_| !self.is_stopped())?.sets();
                let exact = self.oracle.bounds(&sets, start.first, None, work).exact()?;
                Some((n as u64, value(start.count, exact)))
            };
            lengths.take_while(|_| !start.is_closed()).map_while(solve).collect_vec()
        };
        let found = self.oracle.solver.map(&self.starts, longer);
        self.starts.iter_mut().zip(found).for_each(|(start, found)| start.swept.extend(found));
    }

    pub fn effort(&self, round: u32) -> Effort {
        let open = self.starts.iter().filter(|start| !start.is_closed());
        let reach = open.clone().filter_map(|start| Some(start.swept.last()?.0)).min().unwrap_or(0);
        // A bound that fails only on long boards does so about where the formula sets in.
        let tails = open.filter_map(|start| Formula::tail(&start.swept));
        let onset = tails.map(|tail| tail.from() + tail.period() + 1).max().unwrap_or(0);
        let horizon = (onset as usize).clamp(*HORIZON.start(), *HORIZON.end()) + 2 * round as usize;
        Effort {
            horizon: horizon.min(reach as usize + 1),
            sample: SAMPLE_WORK << round,
            lemma: SWEEP_WORK << round,
            total: SEARCH_WORK << (2 * round),
            only_tiles: false,
            lemmas: LEMMAS << round,
            claims: self.memory / CLAIM_BYTES,
        }
    }

    /// The bounds that the formulas state, with each class split into `stride` classes.
    fn conjectured(
        &self,
        guess: fn(&[(u64, Value)]) -> Option<Formula>,
        stride: usize,
    ) -> Vec<Target> {
        let (count, mut targets) = (self.oracle.rules.count, Vec::new());
        for (index, start) in self.starts.iter().enumerate().filter(|start| !start.1.is_closed()) {
            for class in guess(&start.swept).iter().flat_map(Formula::classes) {
                let (from, step) = (class.from as usize, class.step as usize);
                let (bound, rise) = (number(count, class.value), sign(count) * class.rise as i32);
                let log = class.log.map(|log| Term {
                    scale: Scale { sign: sign(count) * log.sign as i32, unit: log.divisor as u16 },
                    shift: log.shift as i32,
                });
                let is_trivial =
                    |hero: Player| (bound, rise, log) == (won(count, hero.opponent()), 0, None);
                let heroes = [Player::Dominator, Player::Staller].into_iter();
                for (hero, offset) in
                    heroes.filter(|&hero| !is_trivial(hero)).cartesian_product(0..stride)
                {
                    let whole = Progression { hero, from, step, bound, rise, log };
                    targets.push((index, whole.with_levels().part(offset, stride)));
                }
            }
        }
        targets
    }
}

/// The formula that the last values fit.
fn guess(points: &[(u64, Value)]) -> Option<Formula> {
    Logarithmic::tail(points).map(|tail| tail.formula().clone()).or_else(|| Formula::tail(points))
}
