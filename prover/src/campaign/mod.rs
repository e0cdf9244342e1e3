//! The whole job: sweep, guess a formula, try to prove it, and do so again with more effort.

mod knowledge;
mod linear;
mod progression;

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::Case;
use mbd_core::{Count, Formula, Player, Value};

pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::progression::Progression;
use crate::Progress;
use crate::book::Book;
use crate::family::{Board, Family, Pattern};
use crate::goal::{Slope, number, written};
use crate::oracle::Oracle;
use crate::plan::Claim;
use crate::search::{Effort, Search};

/// Each round has four times the work of the one before. The last takes hours.
const ROUNDS: u32 = 7;
/// In the first round: the solver's work on one board of the sweep, and on a sample.
const SWEEP_WORK: u64 = 300_000;
const SAMPLE_WORK: u64 = 10_000;
/// In the first round: one search's work, in the solver's nodes.
const SEARCH_WORK: u64 = 1_000_000;
/// The boards that each round adds to the sweep, if it can solve them.
const SWEEP_LENGTH: usize = 26;
/// The first boards, whose values are certified whatever else comes of it.
const SMALL_CASES: usize = 10;
/// The least number of columns in the longest sample.
const HORIZON: usize = 12;
const CLAIM_BYTES: usize = 8 << 10;

pub(crate) struct Campaign<'a> {
    pub family: &'a dyn Family,
    /// Without one, only single boards can be proved.
    pub pattern: Option<&'a Pattern>,
    pub oracle: &'a Oracle<'a>,
    /// The bytes for one search.
    pub memory: usize,
    pub report: &'a (dyn Fn(Progress) + Sync),
    pub book: Book,
    pub starts: Vec<Knowledge>,
}

/// A bound to be proved, and the place of its first player among the starts.
pub(crate) type Target = (usize, Progression);

impl Campaign<'_> {
    pub fn run(&mut self) {
        for round in 0..ROUNDS {
            self.sweep(round);
            let least = self.family.least();
            if round == 0 {
                self.certify(|_| least + SMALL_CASES);
            }
            let effort = self.effort(round);
            // A proof may need a longer period than its formula.
            for stride in 1..=2 + round as usize / 2 {
                let share = if stride == 1 { 1 } else { 2 * stride as u64 };
                let targets = self.conjectured(stride);
                self.attempt(&targets, Effort { total: effort.total / share, ..effort });
            }
            self.certify(|start| if start.is_closed() { start.settled() } else { 0 });
            if self.starts.iter().all(Knowledge::is_closed)
                || self.pattern.is_none()
                || self.is_stopped()
            {
                return;
            }
            if self.oracle.rules.count == Count::Dominator {
                self.close_in(effort);
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.oracle.control.check_limits();
        self.oracle.control.is_stopped()
    }

    /// Solves longer boards, until one is too hard for this round.
    fn sweep(&mut self, round: u32) {
        let (least, work) = (self.family.least(), SWEEP_WORK << (2 * round));
        let longer = |start: &Knowledge| {
            let lengths = least + start.swept.len()..least + SWEEP_LENGTH * (1 + round as usize);
            let solve = |n| {
                (self.report)(Progress::Sweeping { n });
                let sets = self.family.board(n).filter(|_| !self.is_stopped())?.sets();
                Some((n as u64, self.oracle.bounds(&sets, start.first, None, work).exact()?))
            };
            lengths.take_while(|_| !start.is_closed()).map_while(solve).collect_vec()
        };
        let found = self.oracle.solver.map(&self.starts, longer);
        self.starts.iter_mut().zip(found).for_each(|(start, found)| start.swept.extend(found));
    }

    fn effort(&self, round: u32) -> Effort {
        let open = self.starts.iter().filter(|start| !start.is_closed());
        let reach = open.clone().filter_map(|start| Some(start.swept.last()?.0)).min().unwrap_or(0);
        // A bound that fails only on long boards does so about where the formula sets in.
        let tails = open.filter_map(|start| Formula::tail(&start.swept));
        let onset = tails.map(|tail| tail.from() + tail.period() + 1).max().unwrap_or(0);
        let horizon = HORIZON.max(onset as usize) + 2 * round as usize;
        Effort {
            horizon: horizon.min(reach as usize + 1),
            sample: SAMPLE_WORK << round,
            lemma: SWEEP_WORK << round,
            total: SEARCH_WORK << (2 * round),
            claims: self.memory / CLAIM_BYTES,
        }
    }

    /// The bounds that the formulas state, with each class split into `stride` classes.
    fn conjectured(&self, stride: usize) -> Vec<Target> {
        let mut targets = Vec::new();
        for (index, start) in self.starts.iter().enumerate() {
            for class in Formula::tail(&start.swept).iter().flat_map(Formula::classes) {
                let (from, step, rise) =
                    (class.from as usize, class.step as usize, class.rise as i32);
                let heroes = match class.value {
                    Value::Infinite => &[Player::Staller][..],
                    Value::Finite(0) if rise == 0 => &[Player::Dominator],
                    Value::Finite(_) => &[Player::Dominator, Player::Staller],
                };
                for (&hero, offset) in heroes.iter().cartesian_product(0..stride) {
                    let whole = Progression { hero, from, step, bound: number(class.value), rise };
                    targets.push((index, whole.part(offset, stride)));
                }
            }
        }
        targets
    }

    /// Tries to prove bounds, each from the first n at which its board has a run. Returns whether
    /// all now stand.
    pub fn attempt(&mut self, targets: &[Target], effort: Effort) -> bool {
        let stands = |starts: &[Knowledge], &(start, target): &Target| {
            target.follows_from(&starts[start].progressions())
        };
        let count = self.oracle.rules.count;
        let slope = |&(_, target): &Target| Slope {
            count,
            hero: target.hero,
            period: target.step,
            rise: target.rise,
        };
        for its_slope in targets.iter().map(slope).unique() {
            let open = targets
                .iter()
                .filter(|target| slope(target) == its_slope && !stands(&self.starts, target));
            let open = open.copied().collect_vec();
            self.search(its_slope, &open, effort);
        }
        targets.iter().all(|target| stands(&self.starts, target))
    }

    fn search(&mut self, slope: Slope, targets: &[Target], effort: Effort) {
        let Some(pattern) = self.pattern else { return };
        let rooted = |&(start, target): &Target| {
            let later = (0..).map(|steps| target.part(steps, 1));
            let mut boards =
                later.map_while(|target| Some((target, self.family.board(target.from)?)));
            boards.find_map(|(target, board)| {
                let word = pattern.root(&board).filter(|_| target.bound >= 0)?;
                let claim =
                    Claim { slope, word, mover: self.starts[start].first, bound: target.bound };
                Some((claim, (start, target, board)))
            })
        };
        let (claims, roots): (Vec<_>, Vec<_>) = targets.iter().filter_map(rooted).unzip();
        let mut search = Search::new(slope, self.oracle, effort, claims);
        let Slope { hero, period, .. } = slope;
        search.run(&|claims| (self.report)(Progress::Searching { hero, period, claims }));
        let proved = search.proved();
        let written = self.book.write(&search, &proved);
        for (root, proof) in proved.into_iter().zip(written.unwrap_or_default()) {
            let (start, target, ref board) = roots[root];
            let run = Some(Vertices(search.nodes[root].claim.word.tracks[0].clone()));
            let single = case(board, target.from, (hero, target.bound), proof);
            let case = Case { step: Some(period as u16), run, rise: target.rise as u16, ..single };
            self.starts[start].learn(target, case);
        }
    }

    /// Proves the values below some n, where no open case gives them.
    fn certify(&mut self, below: impl Fn(&Knowledge) -> usize) {
        let mut wanted = Vec::new();
        for (index, start) in self.starts.iter().enumerate() {
            let lacking =
                |n: &usize| !start.exact.contains_key(n) && !start.proved(*n).iter().all_equal();
            wanted.extend((self.family.least()..below(start)).filter(lacking).map(|n| (n, index)));
        }
        wanted.sort_unstable();
        let prove = |&(n, index): &(usize, usize)| {
            (self.report)(Progress::Certifying { n });
            let (start, board) = (&self.starts[index], self.family.board(n)?);
            // Only a closed formula's small cases are worth any effort.
            let (sets, work) = (board.sets(), if start.is_closed() { u64::MAX } else { 0 });
            let swept = start.swept.get(n - self.family.least()).map(|point| point.1);
            let solve = || self.oracle.bounds(&sets, start.first, None, work).exact();
            let bound = number(swept.or_else(solve)?);
            let side = |hero| {
                let proof = self.book.finite(self.oracle, &sets, start.first, (hero, bound))?;
                Some(case(&board, n, (hero, bound), proof))
            };
            Some((bound, [side(Player::Staller)?, side(Player::Dominator)?]))
        };
        let found = self.oracle.solver.map(&wanted, prove);
        for ((n, index), exact) in wanted.into_iter().zip(found) {
            self.starts[index].exact.extend(exact.map(|exact| (n, exact)));
        }
    }
}

fn case(
    board: &Board,
    n: usize,
    (hero, bound): (Player, i32),
    proof: mbd_certificate::theorem::Proof,
) -> Case {
    let labels = board.labels.clone();
    Case { hero, n: n as u16, labels, step: None, run: None, bound: written(bound), rise: 0, proof }
}
