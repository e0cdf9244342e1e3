//! Testing a claim on some of its instances. This is what keeps the search from wandering.

use itertools::Itertools;
use mbd_core::Player;

use super::{Outline, Search};
use crate::gauges::Gauges;
use crate::goal::{Interval, enforced, implies, is_infinite};
use crate::oracle::{GLANCE, verdict};
use crate::word::Word;

/// A run is always tried with up to so many more columns, however long the word is.
const NEAR: usize = 2;
/// How often a bound is weakened in looking for one that holds.
const CONCESSIONS: i32 = 3;

impl Search<'_> {
    /// The claim with its runs as short as the samples allow, unless they refute it as it stands.
    /// Where the uncounted player plainly wins, that is claimed: every finite bound would hold, and each would
    /// become a claim of its own.
    pub(super) fn generalise(
        &self,
        skeleton: &Word,
        wanted: &Outline,
        rigid: bool,
    ) -> Option<Outline> {
        let (hero, bound) = (self.slope.hero, self.slope.win());
        let wins = || {
            let proven =
                self.sample(skeleton, wanted, &wanted.periods, Some((hero, bound)), GLANCE);
            verdict(proven, (hero, bound)) == Some(true)
        };
        let promoted = (is_infinite(bound) && wanted.bound != bound && wins()).then(|| {
            let won = Outline { bound, gauges: Gauges::default(), ..wanted.clone() };
            self.shortest(skeleton, &won, rigid)
        });
        promoted.flatten().or_else(|| self.shortest(skeleton, wanted, rigid))
    }

    fn shortest(&self, skeleton: &Word, wanted: &Outline, rigid: bool) -> Option<Outline> {
        let (slope, trivial) = (self.slope, self.slope.trivial());
        // A shape's gauge is at least the unit.
        let unit = slope.scale.map_or(0, |scale| i32::from(scale.unit));
        let spare =
            |run| wanted.gauges.get(run).map(|gauge| (gauge - unit) as usize / slope.period);
        let least = |(run, &own): (usize, &usize)| {
            if rigid { own } else { own.saturating_sub(spare(run).unwrap_or(own)) }
        };
        if wanted.gauges.iter().any(|(_, gauge)| gauge < unit) {
            return None;
        }
        let mut periods = wanted.periods.iter().enumerate().map(least).collect_vec();
        loop {
            let mut outline = wanted.at(slope, &periods);
            if implies(slope.hero, trivial, outline.bound) {
                outline.bound = trivial;
            }
            let Some(refuted) = self.counterexample(skeleton, &outline) else {
                // A gauge far beyond the word's length has drifted, and no cycle can close on it.
                let columns = skeleton.size() / skeleton.motif.rows
                    + slope.period * outline.periods.iter().sum::<usize>();
                return (outline.gauges.greatest() <= 2 * (columns as i32 + unit))
                    .then_some(outline);
            };
            let too_short = (0..refuted.len()).filter(|&run| refuted[run] < wanted.periods[run]);
            let run = too_short.min_by_key(|&run| refuted[run])?;
            periods = outline.periods;
            periods[run] = refuted[run] + 1;
        }
    }

    /// The strongest bound for these lengths that the samples allow.
    pub(super) fn strongest(&self, skeleton: &Word, outline: Outline) -> Option<Outline> {
        let hero = self.slope.hero;
        let best = enforced(
            hero,
            self.sample(skeleton, &outline, &outline.periods, None, self.effort.sample),
        );
        let concessions = 0..if is_infinite(best) { 1 } else { CONCESSIONS };
        let weaker = |by| if hero == Player::Dominator { best + by } else { best - by };
        let mut outlines = concessions.map(|by| Outline { bound: weaker(by), ..outline.clone() });
        outlines.find(|outline| self.counterexample(skeleton, outline).is_none())
    }

    /// Lengths at which the claim is false, among the shortest ones and the longest that are cheap.
    pub(super) fn counterexample(&self, skeleton: &Word, outline: &Outline) -> Option<Vec<usize>> {
        let period = self.slope.period;
        let columns =
            skeleton.size() / skeleton.motif.rows + period * outline.periods.iter().sum::<usize>();
        let longest = self.effort.horizon.saturating_sub(columns).max(NEAR) / period;
        let stretches = [1, 2, longest].into_iter().filter(|more| (1..=longest).contains(more));
        let longer =
            stretches.dedup().cartesian_product(0..outline.periods.len()).map(|(more, run)| {
                let mut periods = outline.periods.clone();
                periods[run] += more;
                periods
            });
        let steps = outline.gauges.iter().filter_map(|(run, gauge)| {
            let mut periods = outline.periods.clone();
            periods[run] += self.periods_to_step(&outline.gauges, gauge)?;
            Some(periods)
        });
        [outline.periods.clone()].into_iter().chain(longer).chain(steps).find(|periods| {
            let goal = (self.slope.hero, outline.at(self.slope, periods).bound);
            verdict(self.sample(skeleton, outline, periods, Some(goal), self.effort.sample), goal)
                == Some(false)
        })
    }

    /// How far a run with this gauge is from where the logarithm is next at its strongest.
    fn periods_to_step(&self, gauges: &Gauges, gauge: i32) -> Option<usize> {
        let lacking = self.slope.scale?.next_step(gauges) - i64::from(gauge);
        Some((lacking as usize).div_ceil(self.slope.period) - usize::from(!self.slope.is_keeper()))
    }

    fn sample(
        &self,
        skeleton: &Word,
        outline: &Outline,
        periods: &[usize],
        goal: Option<(Player, i32)>,
        work: u64,
    ) -> Interval {
        let (key, mover) = outline.subject;
        let sets = || Some(skeleton.instance(periods, self.slope.period)?.base());
        self.oracle.ask(crate::fingerprint((key, periods)), sets, mover, goal, work)
    }
}
