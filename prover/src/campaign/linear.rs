//! Linear bounds, where no formula has been proved.
//!
//! Slopes are tried by bisection, simplest fractions first, between the best that is proved and the
//! one that the sweep shows. Each gets a generous constant at first, which is then narrowed.

use itertools::Itertools;
use mbd_core::Player;
use num_integer::Integer;
use num_rational::Ratio;

use super::knowledge::points;
use super::{Campaign, Progression, Target};
use crate::goal::INFINITE;
use crate::search::Effort;

/// The greatest denominator of a slope.
const LONGEST_PERIOD: i32 = 16;
/// The most moves by which a constant is weaker than the sweep allows.
const SLACK: i32 = 3;
/// The failures after which a round tries no further slope.
const FAILURES: usize = 2;

type Slope = Ratio<i32>;

impl Campaign<'_> {
    pub(super) fn close_in(&mut self, effort: Effort) {
        let effort = Effort { total: effort.total / 4, ..effort };
        for hero in [Player::Dominator, Player::Staller] {
            let Some(mut slopes) = self.slopes(hero, effort.horizon) else { continue };
            let mut failures = 0;
            while let Some(&slope) = slopes.iter().min_by_key(|slope| *slope.denom())
                && failures < FAILURES
                && !self.is_stopped()
            {
                let place = slopes.partition_point(|other| is_weaker(hero, *other, slope));
                if self.attempt(&self.line(hero, slope, SLACK), effort) {
                    slopes.drain(..=place);
                } else {
                    slopes.truncate(place);
                    failures += 1;
                }
            }
            if let Some(slope) = self.proved_slope(hero) {
                let _ = (0..SLACK)
                    .rev()
                    .all(|slack| self.attempt(&self.line(hero, slope, slack), effort));
            }
        }
    }

    /// The weakest slope among the hero's bounds, unless some large n has none.
    fn proved_slope(&self, hero: Player) -> Option<Slope> {
        let open = self.starts.iter().filter(|start| !start.is_closed()).collect_vec();
        let trivial = if hero == Player::Staller { 0 } else { INFINITE - 1 };
        let any = Progression { hero, from: 0, step: 1, bound: 0, rise: trivial.min(1 << 16) };
        let covered = open.iter().all(|start| any.follows_from(&start.progressions()));
        let own = open.iter().flat_map(|start| start.progressions());
        let own = own.filter(|own| covered && own.hero == hero && own.bound != INFINITE);
        let slopes = own.map(|own| Slope::new(own.rise, own.step as i32));
        slopes.reduce(|a, b| if is_weaker(hero, a, b) { a } else { b })
    }

    /// The slopes that would be news and that the sweep does not rule out, the weakest first.
    fn slopes(&self, hero: Player, horizon: usize) -> Option<Vec<Slope>> {
        let start = self.starts.iter().find(|start| !start.is_closed())?;
        let late = points(&start.swept[start.swept.len() / 3..]);
        if hero == Player::Dominator && late.clone().any(|point| point.1 == INFINITE) {
            return None;
        }
        let mut finite = late.filter(|point| point.1 != INFINITE);
        let (first, last) = (finite.next()?, finite.next_back()?);
        // The values are whole, so the true slope may be a little better than they show.
        let rounding = if hero == Player::Staller { 1 } else { -1 };
        let seen = Slope::new(last.1 - first.1 + rounding, (last.0 - first.0) as i32);

        let steepest = self.pattern?.motif.rows as i32;
        let periods = 1..=LONGEST_PERIOD.min(horizon as i32);
        let all = periods
            .flat_map(|period| (1..=steepest * period).map(move |rise| Slope::new(rise, period)));
        let (own, other) = (self.proved_slope(hero), self.proved_slope(hero.opponent()));
        let possible = |&slope: &Slope| {
            own.is_none_or(|own| is_weaker(hero, own, slope))
                && ![Some(seen), other]
                    .into_iter()
                    .flatten()
                    .any(|limit| is_weaker(hero, limit, slope))
        };
        let mut slopes = all.filter(possible).sorted().dedup().collect_vec();
        if hero == Player::Dominator {
            slopes.reverse();
        }
        Some(slopes)
    }

    /// For each start, the line of that slope that just clears the swept values, and then by `slack`.
    fn line(&self, hero: Player, slope: Slope, slack: i32) -> Vec<Target> {
        let (rise, period) = slope.into_raw();
        let mut targets = Vec::new();
        for (index, start) in self.starts.iter().enumerate().filter(|(_, start)| !start.is_closed())
        {
            let late =
                points(&start.swept[start.swept.len() / 3..]).filter(|point| point.1 != INFINITE);
            let offsets = late.clone().map(|(n, value)| period * value - rise * n as i32);
            let (Some((from, _)), Some((low, high))) =
                (late.clone().next(), offsets.minmax().into_option())
            else {
                continue;
            };
            for from in from..from + period as usize {
                let bound = match hero {
                    Player::Dominator => {
                        Integer::div_floor(&(rise * from as i32 + high), &period) + slack
                    }
                    Player::Staller => {
                        Integer::div_ceil(&(rise * from as i32 + low), &period) - slack
                    }
                };
                targets
                    .push((index, Progression { hero, from, step: period as usize, bound, rise }));
            }
        }
        targets
    }
}

fn is_weaker(hero: Player, slope: Slope, other: Slope) -> bool {
    if hero == Player::Dominator { slope > other } else { slope < other }
}
