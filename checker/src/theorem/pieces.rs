//! When the pieces take each n once, and the cases cover them.

use mbd_certificate::theorem::{Case, Logarithm, Piece, Theorem};
use mbd_core::{Count, Player};

use super::cases::goal_of_case;
use super::goal::{Goal, rules};
use super::meeting::{Part, meet};
use crate::game::{Value, opponent};
use crate::rejection::{Rejection, Result, need, reject};

const MAX_PERIOD: usize = 65535;

/// One bound of a piece or a case, along its values of n.
#[derive(Clone, Copy)]
pub struct Linear {
    from: usize,
    step: usize,
    to: usize,
    pub goal: Goal,
}

impl Linear {
    pub fn of_piece(piece: &Piece, count: Count, hero: Player) -> Result<Self> {
        let (bound, rise, log) = if hero == rules(count).minimiser() {
            (piece.upper, piece.upper_rise, piece.upper_log)
        } else {
            (piece.lower, piece.lower_rise, piece.lower_log)
        };
        let (step, log) = (piece.step.into(), log.map(Logarithm::from));
        let goal = Goal::new(count, hero, (bound, rise, log.as_ref()), (step, 1))?;
        let to = piece.to.map_or(usize::MAX, usize::from);
        Ok(Self { from: piece.from.into(), step, to, goal })
    }

    pub fn of_case(case: &Case, count: Count) -> Result<Self> {
        let (step, to) = case.step.map_or((1, case.n.into()), |step| (step.into(), usize::MAX));
        Ok(Self { from: case.n.into(), step, to, goal: goal_of_case(count, case)? })
    }

    /// The goal stretched to n, if it says anything of n.
    fn stretched(mut self, n: usize) -> Option<Goal> {
        let applies =
            (self.from..=self.to).contains(&n) && (n - self.from).is_multiple_of(self.step);
        applies.then(|| {
            self.goal.stretch(0, (n - self.from) / self.step);
            self.goal
        })
    }

    /// The bound at n, if it says anything of n.
    pub fn at(self, n: usize) -> Option<Value> {
        Some(self.stretched(n)?.at(&[]))
    }

    fn values_to(self, last: usize) -> impl Iterator<Item = usize> {
        (self.from..=self.to.min(last)).step_by(self.step)
    }

    /// Whether it is at least as strong at n as another bound for the same hero.
    pub fn meets(self, other: Self, n: usize) -> bool {
        let base = |bound: Self| Some(bound.stretched(n)?.base().unwrap_or(i64::MAX));
        let meets =
            |(ours, theirs)| if self.goal.minimises { ours <= theirs } else { ours >= theirs };
        base(self).zip(base(other)).is_some_and(meets)
    }

    /// Whether it is so at n and every `period` further on.
    fn keeps_up_with(self, other: Self, n: usize, period: usize) -> bool {
        let along = |bound: Self| Some(bound.stretched(n)?.with_stride(period / bound.step));
        along(self).zip(along(other)).is_some_and(|(ours, theirs)| {
            meet(&theirs, 1, 0, &[Part { goal: ours, seams: vec![(0, 0)] }]).is_ok()
        })
    }
}

/// The bound that needs no proof.
pub fn trivial(count: Count, hero: Player) -> Value {
    rules(count).trivial(hero)
}

/// Checks the statement against the cases, each of which has been checked.
pub fn check(count: Count, theorem: &Theorem) -> Result {
    let Theorem { pieces, cases, from, .. } = theorem;
    for (number, piece) in pieces.iter().enumerate() {
        well_formed(count, piece, *from).map_err(|r| r.within(format!("piece {number}")))?;
    }
    let written = pieces.iter().map(|piece| piece.to.unwrap_or(piece.from));
    let settled = usize::from(written.chain(cases.iter().map(|case| case.n)).fold(*from, u16::max));
    let endless = pieces.iter().filter(|piece| piece.to.is_none()).map(|piece| piece.step);
    let mut period = 1;
    for step in endless.chain(cases.iter().filter_map(|case| case.step)).map(usize::from) {
        period *= (1..step).find(|times| (period * times) % step == 0).unwrap_or(step);
        need!(period <= MAX_PERIOD, "the steps have no common multiple up to {MAX_PERIOD}");
    }
    let (first, last) = (usize::from(*from), settled + period);

    let minimiser = rules(count).minimiser();
    let mut owners = vec![None; last + 1];
    for (number, piece) in pieces.iter().enumerate() {
        for n in Linear::of_piece(piece, count, minimiser)?.values_to(last) {
            if let Some(other) = owners[n].replace(number) {
                reject!("pieces {other} and {number} overlap at n = {n}");
            }
        }
    }
    let owner = |n: usize| owners[n].ok_or_else(|| Rejection::new(format!("no piece has n = {n}")));
    let owners = (first..=last).map(owner).collect::<Result<Vec<_>, _>>()?;

    for (hero, side) in [(opponent(minimiser), "lower"), (minimiser, "upper")] {
        let bounds = pieces.iter().map(|piece| Linear::of_piece(piece, count, hero));
        let bounds = bounds.collect::<Result<Vec<_>>>()?;
        let stated = |n: usize| bounds[owners[n - first]];
        let goal = Goal::constant(count, hero, trivial(count, hero));
        let mut proved = vec![Linear { from: first, step: 1, to: usize::MAX, goal }];
        for case in cases.iter().filter(|case| case.hero == hero) {
            proved.push(Linear::of_case(case, count)?);
        }
        // For each n: whether a case is as strong there, and whether one also stays so.
        let mut covered = vec![[false; 2]; last + 1];
        for case in proved {
            for n in case.values_to(last).filter(|&n| n >= first) {
                if !covered[n][1] && case.meets(stated(n), n) {
                    covered[n] = [true, n <= settled || case.keeps_up_with(stated(n), n, period)];
                }
            }
        }
        for n in first..=last {
            let (piece, [there, onwards]) = (owners[n - first], covered[n]);
            need!(there, "no case proves the {side} bound of piece {piece} at n = {n}");
            need!(onwards, "no case keeps up with the {side} rise of piece {piece} from n = {n}");
        }
    }
    Ok(())
}

fn well_formed(count: Count, piece: &Piece, least: u16) -> Result {
    need!(piece.step > 0, "its step is 0");
    need!(piece.from >= least, "it begins before the theorem");
    let reaches = |to: u16| to >= piece.from && (to - piece.from).is_multiple_of(piece.step);
    need!(piece.to.is_none_or(reaches), "its steps do not lead to its end");
    let mut heroes = [Player::Staller, Player::Dominator].into_iter();
    heroes.try_for_each(|hero| Linear::of_piece(piece, count, hero).map(drop))
}
