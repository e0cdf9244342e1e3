//! A position of several parts, each solved in its own way, and the [sum rule](crate::pruning::sum).

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};
use mbd_core::{Count, Player};

use super::job::{Found, Job, Pen};
use super::{Query, Solver};
use crate::direct::{self, Aim, Part};
use crate::hypergraph::is_wide;
use crate::proof::{Halt, Use, lift};
use crate::pruning::Rule;
use crate::pruning::sum::RangePair;
use crate::range::{INF, Range};

/// The parts, and what is known of each.
pub(super) struct Sum {
    parts: Vec<Part>,
    known: Vec<RangePair>,
}

fn total(known: impl Iterator<Item = RangePair>, query: Query) -> Range {
    let count = query.rules.count;
    known.fold(RangePair::empty(count), |sum, part| sum.plus(part, count)).of(query.mover)
}

impl Sum {
    pub fn range(&self, query: Query) -> Range {
        total(self.known.iter().copied(), query)
    }

    fn query<'a>(&'a self, index: usize, mover: Player, whole: Query) -> Query<'a> {
        Query { position: &self.parts[index].position, rules: whole.rules, mover }
    }

    /// What the hero can enforce in a part, if `mover` starts there.
    fn bound(&self, index: usize, hero: Player, mover: Player, whole: Query) -> u8 {
        let range = self.known[index].of(mover);
        if hero == whole.rules.minimiser() { range.upper } else { range.lower }
    }

    /// The part in which the mover does best to open.
    fn opening(&self, query: Query) -> usize {
        let (hero, all) = (query.mover, 0..self.parts.len());
        let enforced = |&opened: &usize| {
            let mover = |index| if index == opened { hero } else { hero.opponent() };
            let bounds = all.clone().map(|index| self.bound(index, hero, mover(index), query));
            match (query.rules.count, hero) {
                (Count::Staller, Player::Staller) => self.bound(opened, hero, hero, query),
                (Count::Staller, Player::Dominator) => bounds.fold(INF, u8::min),
                _ => bounds.fold(0, u8::saturating_add),
            }
        };
        let best = match hero == query.rules.minimiser() {
            true => all.clone().min_by_key(enforced),
            false => all.clone().rev().max_by_key(enforced),
        };
        best.unwrap_or(0)
    }
}

impl Solver {
    /// Solves a position's parts for both starts, until the sum rule gives what is wanted. The main
    /// search does that itself, so this is only for parts that it is not suited to.
    pub(super) fn sum(&self, query: Query, job: Job) -> Option<Sum> {
        let Query { position, rules, mover } = query;
        let parts = self.switches.valid_in(rules).has(Rule::Sum).then(|| Part::all(position))??;
        if !is_wide(position) && !parts.iter().any(|part| direct::suits(&part.position, rules)) {
            return None;
        }
        let mut sum = Sum { known: vec![RangePair::UNKNOWN; parts.len()], parts };
        for index in 0..sum.parts.len() {
            for starter in [mover, mover.opponent()] {
                if job.aim.is_met(sum.range(query)) {
                    return Some(sum);
                }
                let with = |range| sum.known[index].with(starter, range).ordered(rules.count);
                let report = &|range| {
                    let known = sum.known.iter().enumerate();
                    let known = known.map(|(at, &it)| if at == index { with(range) } else { it });
                    (job.report)(total(known, query));
                };
                let job = Job { aim: Aim::Value, report, ..job };
                sum.known[index] = with(self.drive(sum.query(index, starter, query), job).0);
            }
        }
        Some(sum)
    }

    pub(super) fn solve_by_sum(&self, query: Query, sum: Sum, job: Job) -> Found {
        let (range, index) = (sum.range(query), sum.opening(query));
        let best = || self.drive(sum.query(index, query.mover, query), Job::unheard(job.control)).1;
        let best = (range.is_exact() && job.aim == Aim::Value).then(best).flatten();
        (range, best.map(|turn| sum.parts[index].lift_turn(turn)))
    }

    pub(super) fn prove_by_sum(
        &self,
        query: Query,
        sum: &Sum,
        (hero, value): (Player, u8),
        pen: Pen,
    ) -> Result<Proof, Halt> {
        if sum.range(query) != Range::exactly(value) {
            return Err(if pen.control.is_stopped() { Halt::Stopped } else { Halt::Untrue });
        }
        let uses = |index: usize, mover, bound| -> Result<Vec<Use>, Halt> {
            let part = sum.query(index, mover, query);
            let uses =
                self.uses(part, &self.way(part, Job::unheard(pen.control)), (hero, bound), pen)?;
            Ok(uses.into_iter().map(|it| lift(it, &sum.parts[index].names)).collect())
        };
        let opened = (query.mover == hero).then(|| sum.opening(query));
        let mut shares = Vec::from_iter((0..sum.parts.len()).map(|index| {
            let mover = if opened == Some(index) { hero } else { hero.opponent() };
            (index, mover, sum.bound(index, hero, mover, query))
        }));
        match (query.rules.count, hero) {
            (Count::Staller, Player::Dominator) => {
                shares.iter_mut().for_each(|share| share.2 = value)
            }
            (_, Player::Dominator) => {}
            (count, Player::Staller) if count != Count::Staller && value < INF => {
                shares.retain(|share| share.2 > 0)
            }
            // One part is enough for her.
            _ if let Some(&share) = shares.iter().find(|share| share.2 == value) => {
                shares = vec![share]
            }
            // She has two, and he can spoil only one.
            _ => {
                let mut quick =
                    (0..shares.len()).filter(|&at| sum.bound(at, hero, hero, query) <= value);
                let (one, other) = quick.next().zip(quick.next()).ok_or(Halt::Untrue)?;
                let names = |index: usize| sum.parts[index].names.iter().map(|&name| name as u8);
                let rest = (0..shares.len()).filter(|&index| index != one).flat_map(names);
                let moves = vec![
                    (Vertices(names(one).collect()), vec![Step::Use(uses(other, hero, value)?)]),
                    (Vertices(rest.collect()), vec![Step::Use(uses(one, hero, value)?)]),
                ];
                return Ok(vec![Step::Zones(Replies { moves, pass: None, within: None })]);
            }
        }
        let all = shares.into_iter().map(|(index, mover, bound)| uses(index, mover, bound));
        Ok(vec![Step::Use(all.collect::<Result<Vec<_>, _>>()?.concat())])
    }
}
