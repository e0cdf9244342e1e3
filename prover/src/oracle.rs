//! Questions to the solver about ordinary positions, with the answers remembered.
//!
//! The answers only guide the search. Whatever a proof needs of them is proved again in its lemmas.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashmap::DashMap;
use mbd_core::{Bounds, Control, Player, Position, Rules};
use mbd_solver::{Query, Solver};
use serde::{Deserialize, Serialize};

use crate::goal::{Interval, enforced, implies, value};
use crate::word::{Set, spans};

/// A part with no more vertices than this is always solved.
const SMALL: usize = 16;
/// The work for telling whether Staller wins at once.
pub(crate) const GLANCE: u64 = 300;
const ANSWER_BYTES: usize = 96;

pub(crate) struct Oracle<'a> {
    pub solver: &'a Solver,
    pub control: &'a Control,
    pub rules: Rules,
    pub answers: DashMap<u64, Answer, ahash::RandomState>,
    pub most_answers: usize,
    calls: AtomicU64,
}

/// What is proven, the last question that was left open, and the work that it had.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Answer(Bounds, Option<(Player, i32)>, u64);

impl<'a> Oracle<'a> {
    pub fn new(solver: &'a Solver, control: &'a Control, rules: Rules, memory: usize) -> Self {
        let (answers, most_answers) = (DashMap::default(), memory / ANSWER_BYTES);
        Self { solver, control, rules, answers, most_answers, calls: AtomicU64::new(0) }
    }

    /// A measure of the solver's time so far, in its nodes.
    pub fn work(&self) -> u64 {
        self.control.nodes() + 4 * self.calls.load(Relaxed)
    }

    /// What is proven of a position, which `key` stands for, within some work. With a goal, only
    /// whether its hero can enforce its bound is sought.
    pub fn ask(
        &self,
        key: u64,
        sets: impl FnOnce() -> Option<Vec<Set>>,
        mover: Player,
        goal: Option<(Player, i32)>,
        work: u64,
    ) -> Interval {
        let key = crate::fingerprint((key, mover));
        let known = self.answers.get(&key).map(|answer| *answer);
        let Answer(mut bounds, asked, spent) = known.unwrap_or(Answer(Bounds::UNKNOWN, None, 0));
        let count = self.rules.count;
        let proven = Interval::new(count, bounds);
        let decided = goal.is_some_and(|goal| verdict(proven, goal).is_some());
        if decided || bounds.exact().is_some() || (asked == goal && spent >= work) {
            return proven;
        }
        let Some(position) = sets().and_then(|sets| position(&sets)) else { return proven };
        let query = Query { position: &position, rules: self.rules, mover };
        let aim = goal.map(|(hero, bound)| (hero, value(count, bound)));
        let found = self.solver.estimate(query, aim, work, self.control);
        bounds = bounds.meet(found);
        if self.calls.fetch_add(1, Relaxed).is_multiple_of(1024)
            && self.answers.len() > self.most_answers
        {
            self.answers.clear();
        }
        // A question that a stop cut short has not had its work.
        let spent = if self.control.is_stopped() { 0 } else { work };
        self.answers.insert(key, Answer(bounds, goal, spent));
        Interval::new(count, bounds)
    }

    /// As [`Self::ask`], for sets that are at hand.
    pub fn bounds(
        &self,
        sets: &[Set],
        mover: Player,
        goal: Option<(Player, i32)>,
        work: u64,
    ) -> Interval {
        let sets = renumbered(sets);
        self.ask(crate::fingerprint(&sets), || Some(sets), mover, goal, work)
    }

    /// Whether the hero is shown to enforce the bound.
    pub fn confirms(&self, sets: &[Set], mover: Player, goal: (Player, i32), work: u64) -> bool {
        verdict(self.bounds(sets, mover, Some(goal), work), goal) == Some(true)
    }

    /// The value of a small part, if it is the same whoever starts.
    pub fn cold(&self, sets: &[Set]) -> Option<i32> {
        let solve = |mover| self.bounds(sets, mover, None, u64::MAX);
        let bounds = (Set::union(sets).len() <= SMALL).then(|| solve(Player::Staller))?;
        bounds.exact().filter(|_| bounds == solve(Player::Dominator))
    }

    /// A connected part of these sets in which Staller plainly enforces a bound if she starts.
    pub fn trap(&self, sets: &[Set], bound: i32, patience: u64) -> Option<Vec<Set>> {
        spans(sets.iter().copied()).into_iter().find_map(|span| {
            let part: Vec<Set> = sets.iter().copied().filter(|set| set.meets(span)).collect();
            let goal = (Player::Staller, bound);
            let sharp = part.iter().any(|set| set.len() <= 2);
            (sharp && self.confirms(&part, Player::Staller, goal, GLANCE * patience))
                .then_some(part)
        })
    }
}

/// Whether the hero can enforce the bound, if these bounds tell.
pub(crate) fn verdict(bounds: Interval, (hero, bound): (Player, i32)) -> Option<bool> {
    let met = |player| implies(hero, enforced(player, bounds), bound);
    (met(hero) == met(hero.opponent())).then(|| met(hero))
}

/// The sets as the solver takes them, unless they are too many.
pub(crate) fn position(sets: &[Set]) -> Option<Position> {
    let order = Set::union(sets).iter().last().map_or(0, |last| usize::from(last) + 1);
    Position::new(order, sets.iter().map(|set| set.iter().map(usize::from))).ok()
}

fn renumbered(sets: &[Set]) -> Vec<Set> {
    let mut names = [0; 256];
    Set::union(sets).iter().zip(0..=u8::MAX).for_each(|(old, new)| names[usize::from(old)] = new);
    let mut sets: Vec<Set> = sets.iter().map(|set| set.renamed(&names)).collect();
    sets.sort_unstable();
    sets
}
