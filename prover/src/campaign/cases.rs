//! Proving the cases of a theorem: whole progressions by a search, and small boards one by one.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Case, Proof};
use mbd_core::{Count, Player};

use super::{Campaign, Knowledge, Progression};
use crate::family::Board;
use crate::gauges::Gauges;
use crate::goal::{Slope, number, sign, written};
use crate::plan::Claim;
use crate::search::{Effort, Search};
use crate::{Progress, fingerprint};

/// A bound to be proved, and the place of its first player among the starts.
pub(crate) type Target = (usize, Progression);

/// Which of the bounds that one search proves are written down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Any,
    AllOrNone,
}

impl Campaign<'_> {
    /// Tries to prove bounds, each from the first n at which its board has a run. Returns whether
    /// all now stand.
    pub fn attempt(&mut self, targets: &[Target], effort: Effort, keep: Keep) -> bool {
        let stands = |starts: &[Knowledge], &(start, target): &Target| {
            target.follows_from(&starts[start].progressions())
        };
        let count = self.oracle.rules.count;
        let slope = |&(_, target): &Target| Slope {
            count,
            hero: target.hero,
            period: target.step,
            rise: target.rise,
            scale: target.log.map(|term| term.scale),
        };
        for its_slope in targets.iter().map(slope).unique() {
            let open = targets
                .iter()
                .filter(|target| slope(target) == its_slope && !stands(&self.starts, target));
            let open = open.copied().collect_vec();
            // What a search leaves open is not sought again with the same effort.
            let key = |target: &Target| fingerprint((target, effort.total, effort.only_tiles));
            if self.is_stopped() || open.iter().all(|target| self.stage.done.contains(&key(target)))
            {
                continue;
            }
            self.search(its_slope, &open, effort, keep);
            if !self.is_stopped() {
                self.stage.done.extend(open.iter().map(key));
                self.note(false, None);
            }
        }
        targets.iter().all(|target| stands(&self.starts, target))
    }

    fn search(&mut self, slope: Slope, targets: &[Target], effort: Effort, keep: Keep) {
        let Ok(pattern) = self.pattern else { return };
        let rooted = |&(start, target): &Target| {
            let later = (0..).take_while(|_| !self.is_stopped()).map(|steps| target.part(steps, 1));
            let mut boards =
                later.map_while(|target| Some((target, (self.family.board)(target.from)?)));
            boards.find_map(|(target, board)| {
                let word =
                    pattern.root(&board).filter(|_| sign(slope.count) * target.bound >= 0)?;
                let gauges =
                    Gauges(Vec::from_iter(target.log.map(|term| Some(term.gauge(target.from)))));
                let claim = Claim::new(slope, word, self.starts[start].first, target.bound, gauges);
                Some((claim, (start, target, board)))
            })
        };
        let (claims, roots): (Vec<_>, Vec<_>) = targets.iter().filter_map(rooted).unzip();
        let mut search = Search::new(slope, self.oracle, effort, claims);
        let Slope { hero, period, .. } = slope;
        let sought = roots.iter().map(|root| (root.0, root.1)).collect_vec();
        let key = fingerprint((sought, effort.total, effort.only_tiles));
        if let Some((_, nodes, spent)) = self.paused.take_if(|paused| paused.0 == key) {
            search.resume(nodes, spent);
        }
        search.run(&|search| {
            (self.report)(Progress::Searching { hero, period, claims: search.nodes.len() });
            self.note(false, Some((key, &search.nodes, search.spent)));
        });
        let mut proved = search.proved();
        if keep == Keep::AllOrNone && proved.len() < targets.len() {
            proved.clear();
        }
        search.tighten(&proved);
        // A run that can be resumed finishes its search then, and writes all of its proofs at once.
        let waits = self.notebook.is_some() && self.is_stopped();
        self.book.allow(effort.lemmas);
        let pause = || self.note(false, Some((key, &search.nodes, search.spent)));
        let written = if waits { None } else { self.book.write(&search, &proved, &pause) };
        for (root, proof) in proved.into_iter().zip(written.unwrap_or_default()) {
            let (start, target, ref board) = roots[root];
            let claim = &search.nodes[root].claim;
            let log = slope.scale.and_then(|scale| scale.written(slope.count, &claim.gauges));
            let rise = target.rise.unsigned_abs() as u16;
            let run = Some(Vertices(claim.word.tracks[0].clone()));
            let single = case(board, target.from, slope.count, (hero, target.bound), proof);
            let case = Case { step: Some(period as u16), run, rise, log, ..single };
            self.starts[start].learn(target, case);
        }
        if self.is_stopped() && !search.nodes.is_empty() {
            self.paused = Some((key, search.nodes, search.spent));
        }
    }

    /// Proves the values below some n, where no open case gives them.
    pub(super) fn certify(&mut self, below: impl Fn(&Knowledge) -> usize) {
        let mut wanted = Vec::new();
        for (index, start) in self.starts.iter().enumerate() {
            let lacking =
                |n: &usize| !start.exact.contains_key(n) && !start.proved(*n).iter().all_equal();
            wanted.extend((self.family.least..below(start)).filter(lacking).map(|n| (n, index)));
        }
        wanted.sort_unstable();
        let prove = |&(n, index): &(usize, usize)| {
            (self.report)(Progress::Certifying { n });
            self.note(false, None);
            let (start, board) = (&self.starts[index], (self.family.board)(n)?);
            let sets = board.sets();
            let swept =
                start.swept.get(n - self.family.least).map(|point| number(start.count, point.1));
            let solve = || self.oracle.bounds(&sets, start.first, None, u64::MAX).exact();
            let bound = swept.or_else(solve)?;
            let side = |hero| {
                let proof = self.book.finite(self.oracle, &sets, start.first, (hero, bound))?;
                Some(case(&board, n, start.count, (hero, bound), proof))
            };
            Some((bound, [side(Player::Staller)?, side(Player::Dominator)?]))
        };
        let found = self.oracle.solver.map(&wanted, prove);
        for ((n, index), exact) in wanted.into_iter().zip(found) {
            self.starts[index].exact.extend(exact.map(|exact| (n, exact)));
        }
    }
}

fn case(board: &Board, n: usize, count: Count, (hero, bound): (Player, i32), proof: Proof) -> Case {
    let labels = board.labels.clone();
    Case {
        hero,
        n: n as u16,
        labels,
        step: None,
        run: None,
        bound: written(count, bound),
        rise: 0,
        log: None,
        proof,
    }
}
