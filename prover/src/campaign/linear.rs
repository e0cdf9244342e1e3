//! Linear bounds, where no formula has been proved.
//!
//! The first slope is that of the best tile. Better ones are tried with all the plans, by bisection
//! and simplest fractions first, up to the one that the sweep shows. Each gets a generous constant at first, which is then narrowed.

use itertools::Itertools;
use mbd_core::Player;
use num_integer::Integer;
use num_rational::Ratio;

use super::{Campaign, Keep, Progression, Target};
use crate::goal::{INFINITE, enforced, implies};
use crate::plan::tiles;
use crate::search::Effort;
use crate::word::Word;
use crate::{Progress, fingerprint};

const LONGEST_TILE: usize = 24;
/// Before the first sweep: the lengths of tile that are tried, and the work on one tile or search.
const SHORT_TILES: usize = 3;
const SHORT_WORK: u64 = 5_000;
/// The greatest denominator of a slope that is sought by play.
const LONGEST_PERIOD: i32 = 8;
/// The most moves by which a constant is weaker than the sweep allows.
const SLACK: i32 = 3;
/// The failures after which a round tries no further slope.
const FAILURES: usize = 2;

type Slope = Ratio<i32>;

impl<'a> Campaign<'a> {
    /// Proves each player's line of the best short tile, so that an early stop has both bounds.
    pub(super) fn bound_cheaply(&mut self) {
        let Some(root) = self.first_root() else { return };
        let effort =
            Effort { only_tiles: true, lemma: SHORT_WORK, total: SHORT_WORK, ..self.effort(0) };
        for hero in [Player::Staller, Player::Dominator] {
            let slopes = (root.motif.span + 1..).take(SHORT_TILES).filter_map(|columns| {
                (self.report)(Progress::Tiling { hero, columns });
                let rise = self.best_tile(&root, hero, columns, effort)?;
                Some(Slope::new_raw(rise, columns as i32))
            });
            let best = slopes.reduce(|a, b| if is_weaker(hero, a, b) { b } else { a });
            let Some(slope) = best else { continue };
            for slack in 0..=SLACK {
                if self.attempt_line(hero, slope, slack, effort) {
                    break;
                }
            }
        }
        if !self.is_stopped() {
            self.starts.iter_mut().for_each(|start| start.spare.append(&mut start.open));
        }
    }

    pub(super) fn close_in(&mut self, effort: Effort) {
        for hero in [Player::Dominator, Player::Staller] {
            let tiling = Effort { only_tiles: true, ..effort };
            self.once(fingerprint(("tiles", hero)), |campaign| campaign.tile(hero, tiling));

            let effort = Effort { total: effort.total / 4, ..effort };
            let mut slopes = self.slopes(hero).unwrap_or_default();
            let mut failures = 0;
            while let Some(&slope) = slopes.iter().min_by_key(|slope| *slope.denom())
                && failures < FAILURES
            {
                let place = slopes.partition_point(|other| is_weaker(hero, *other, slope));
                if self.narrow(hero, slope, effort) {
                    slopes.drain(..=place);
                } else {
                    slopes.truncate(place);
                    failures += 1;
                }
            }
        }
    }

    /// Proves lines of one slope, ever closer to the values. Returns whether the first held.
    fn narrow(&mut self, hero: Player, slope: Slope, effort: Effort) -> bool {
        (0..=SLACK).rev().take_while(|&slack| self.attempt_line(hero, slope, slack, effort)).count()
            > 0
    }

    fn attempt_line(&mut self, hero: Player, slope: Slope, slack: i32, effort: Effort) -> bool {
        self.attempt(&self.line(hero, slope, slack), effort, Keep::AllOrNone)
    }

    /// The word of the first board that has a run.
    fn first_root(&self) -> Option<Word<'a>> {
        let pattern = self.pattern.ok()?;
        let lengths = (self.family.least..).take_while(|_| !self.is_stopped());
        lengths.map_while(self.family.board).find_map(|board| pattern.root(&board))
    }

    /// Proves the slopes of ever longer tiles, while they are better and the effort lasts.
    fn tile(&mut self, hero: Player, effort: Effort) {
        let Some(root) = self.first_root() else { return };
        let (limit, mut best) = (self.oracle.work() + effort.total, None);
        // In a shorter tile, the two cuts would cross the same sets.
        for columns in root.motif.span + 1..=LONGEST_TILE {
            (self.report)(Progress::Tiling { hero, columns });
            self.note(false, None);
            if self.is_stopped() || self.oracle.work() > limit {
                break;
            }
            let Some(rise) = self.best_tile(&root, hero, columns, effort) else { continue };
            let slope = Slope::new_raw(rise, columns as i32);
            if !self.attempt_line(hero, slope, SLACK, effort) {
                break;
            }
            best = Some(slope);
        }
        if let Some(slope) = best {
            self.narrow(hero, slope, effort);
        }
    }

    /// The most that the hero can make of a tile of this length, if that beats the proved slope.
    fn best_tile(&self, root: &Word, hero: Player, columns: usize, effort: Effort) -> Option<i32> {
        let news = self.proved_slope(hero).map(|proved| match hero {
            Player::Dominator => (hero, (proved * columns as i32).ceil().to_integer() - 1),
            Player::Staller => (hero, (proved * columns as i32).floor().to_integer() + 1),
        });
        let worth = |tile: &Vec<_>| {
            let (oracle, mover) = (self.oracle, hero.opponent());
            let is_news = news.is_none_or(|goal| oracle.confirms(tile, mover, goal, effort.lemma));
            let worth =
                is_news.then(|| enforced(hero, oracle.bounds(tile, mover, None, effort.lemma)));
            worth.filter(|worth| (1..INFINITE).contains(worth))
        };
        let worths =
            self.oracle.solver.map(&tiles(root, hero, columns), worth).into_iter().flatten();
        worths.reduce(|a, b| if implies(hero, a, b) { a } else { b })
    }

    /// The hero's best slope that holds for all large n, with each start that is still open.
    fn proved_slope(&self, hero: Player) -> Option<Slope> {
        let open = self.starts.iter().filter(|start| !start.is_closed());
        let slopes: Option<Vec<_>> = open.map(|start| start.slope(hero)).collect();
        slopes?.into_iter().reduce(|a, b| if is_weaker(hero, a, b) { a } else { b })
    }

    /// The slopes that would be news and that the sweep does not rule out, the weakest first.
    fn slopes(&self, hero: Player) -> Option<Vec<Slope>> {
        let start = self.starts.iter().find(|start| !start.is_closed())?;
        let late = start.late_values();
        if hero == Player::Dominator && late.clone().any(|point| point.1 == INFINITE) {
            return None;
        }
        let mut finite = late.filter(|point| point.1 != INFINITE);
        let (first, last) = (finite.next()?, finite.next_back()?);
        // The values are whole, so the true slope may be a little better than they show.
        let rounding = if hero == Player::Staller { 1 } else { -1 };
        let seen = Slope::new(last.1 - first.1 + rounding, (last.0 - first.0) as i32);

        let steepest = self.pattern.ok()?.motif.rows as i32;
        let periods = 1..=LONGEST_PERIOD;
        let all = periods
            .flat_map(|period| (1..=steepest * period).map(move |rise| Slope::new(rise, period)));
        let (own, other) = (self.proved_slope(hero), self.proved_slope(hero.opponent()));
        let possible = |&slope: &Slope| {
            let beats = |limit| is_weaker(hero, limit, slope);
            own.is_none_or(beats) && !beats(seen) && !other.is_some_and(beats)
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
        let (step, mut targets) = (period as usize, Vec::new());
        let open = self.starts.iter().enumerate().filter(|(_, start)| !start.is_closed());
        for (index, start) in open {
            let mut late = start.late_values().filter(|point| point.1 != INFINITE);
            let offsets = late.clone().map(|(n, value)| period * value - rise * n as i32);
            let Some((low, high)) = offsets.minmax().into_option() else { continue };
            let Some((from, _)) = late.next() else { continue };
            for from in from..from + step {
                let height = rise * from as i32;
                let bound = match hero {
                    Player::Dominator => Integer::div_floor(&(height + high), &period) + slack,
                    Player::Staller => Integer::div_ceil(&(height + low), &period) - slack,
                };
                targets.push((index, Progression { hero, from, step, bound, rise, log: None }));
            }
        }
        targets
    }
}

fn is_weaker(hero: Player, slope: Slope, other: Slope) -> bool {
    if hero == Player::Dominator { slope > other } else { slope < other }
}
