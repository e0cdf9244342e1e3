//! When the bounds of some parts, added up, meet a goal in every instance.

use std::cmp::Ordering;

use super::goal::Goal;
use crate::rejection::{Result, need};

/// A bound that is given for a part of the position.
pub struct Part {
    pub goal: Goal,
    /// Each track of the position that it matches, with its own track there.
    pub seams: Vec<(usize, usize)>,
}

impl Part {
    /// One that matches no seam.
    pub fn new(goal: Goal) -> Self {
        Self { goal, seams: Vec::new() }
    }

    /// The seams at which it has a gauge: the position's track, its own, and that gauge.
    fn gauged(&self) -> impl Iterator<Item = (usize, usize, i64)> {
        self.seams.iter().filter_map(|&(run, own)| Some((run, own, self.goal.gauge(own)?)))
    }
}

/// Requires that the sum of the parts and the moves spent meet a goal on so many tracks.
pub fn meet(goal: &Goal, tracks: usize, spent: u64, parts: &[Part]) -> Result {
    let given = parts.iter().try_fold(spent as i64, |sum, part| Some(sum + part.goal.base()?));
    let wanted = goal.base();
    let weaker = if goal.minimises { Ordering::Greater } else { Ordering::Less };
    let spelt = |bound: Option<i64>| bound.map_or("inf".to_owned(), |moves| moves.to_string());
    need!(
        given.unwrap_or(i64::MAX).cmp(&wanted.unwrap_or(i64::MAX)) != weaker,
        "the proof gives {}, not {}",
        spelt(given),
        spelt(wanted)
    );
    let Some((given, wanted)) = given.zip(wanted) else { return Ok(()) };

    for run in 0..tracks {
        let part = parts.iter().find(|part| part.seams.iter().any(|seam| seam.0 == run));
        let slope = part.map_or(0, |part| part.goal.rise * (goal.period / part.goal.period));
        let holds = slope.cmp(&goal.rise) != weaker;
        need!(holds || part.is_some(), "the goal has a rise, but no part matches seam {run}");
        need!(holds, "at seam {run} its slope is {slope}, not {}", goal.rise);
    }
    logarithms(goal, tracks, parts, (given - wanted).abs())
}

fn logarithms(goal: &Goal, tracks: usize, parts: &[Part], slack: i64) -> Result {
    let mut weakening = parts.iter().filter(|it| it.goal.is_halvers() && it.gauged().count() > 0);
    if let Some(part) = weakening.next() {
        need!(weakening.next().is_none(), "two parts grow weaker by a logarithm");
        need!(goal.is_halvers(), "a part grows weaker by a logarithm, and the goal does not");
        for (run, own, gauge) in part.gauged() {
            let is_alone = part.gauged().all(|other| other.0 == run || other.1 != own);
            need!(is_alone, "a track with a gauge matches two seams");
            let follows = |x| follows(goal.period, slack, (&part.goal, gauge), (goal, x));
            need!(
                goal.gauge(run).is_some_and(follows),
                "at seam {run} the goal's logarithm does not follow the part's"
            );
        }
    } else if !goal.is_halvers() {
        for (run, gauge) in (0..tracks).filter_map(|run| Some((run, goal.gauge(run)?))) {
            let is_followed = parts.iter().any(|part| {
                let follows = |x| follows(goal.period, slack, (goal, gauge), (&part.goal, x));
                part.gauged().any(|(there, _, x)| there == run && follows(x))
            });
            need!(is_followed, "at seam {run} no part's logarithm follows the goal's");
        }
    }
    Ok(())
}

/// Whether the follower gains at most `slack` levels less than the leader, however many periods
/// are added to the gauge of each. Each later threshold is twice the one before, so it is enough
/// that the first that matters be no greater and no farther off.
fn follows(period: i64, slack: i64, leader: (&Goal, i64), follower: (&Goal, i64)) -> bool {
    leader.0.threshold(slack + 1).zip(follower.0.threshold(1)).is_some_and(|(far, near)| {
        let grain = gcd(gcd(period.into(), far), near);
        let rounded = |gauge: i64| i128::from(gauge).div_euclid(grain) * grain;
        near <= far && near - rounded(follower.1) <= far - rounded(leader.1)
    })
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
