//! When the pieces take each n once, and the cases cover them.

use mbd_certificate::theorem::{Case, Piece, Theorem};
use mbd_core::Count;
use mbd_core::Player::{self, Dominator, Staller};

use super::shapes::Goal;
use crate::game::Value;
use crate::rejection::{Rejection, Result, need, reject};

const MAX_PERIOD: usize = 65535;

/// One bound of a piece or a case, along its values of n.
#[derive(Clone, Copy)]
pub struct Linear {
    from: usize,
    step: usize,
    to: usize,
    goal: Goal,
}

impl Linear {
    pub fn of_piece(piece: &Piece, hero: Player) -> Self {
        let (bound, rise) = match hero {
            Dominator => (piece.upper, piece.upper_rise),
            Staller => (piece.lower, piece.lower_rise),
        };
        let goal = Goal { hero, bound: bound.into(), rise: rise.into() };
        let to = piece.to.map_or(usize::MAX, usize::from);
        Self { from: piece.from.into(), step: piece.step.into(), to, goal }
    }

    pub fn of_case(case: &Case) -> Self {
        let goal = Goal { hero: case.hero, bound: case.bound.into(), rise: case.rise.into() };
        let (step, to) = case.step.map_or((1, case.n.into()), |step| (step.into(), usize::MAX));
        Self { from: case.n.into(), step, to, goal }
    }

    /// The bound at n, if it says anything of n.
    pub fn at(self, n: usize) -> Option<Value> {
        let applies =
            (self.from..=self.to).contains(&n) && (n - self.from).is_multiple_of(self.step);
        applies.then(|| self.goal.after((n - self.from) / self.step))
    }

    fn values_to(self, last: usize) -> impl Iterator<Item = usize> {
        (self.from..=self.to.min(last)).step_by(self.step)
    }

    /// Whether it is at least as strong at n as another bound for the same hero.
    pub fn meets(self, other: Self, n: usize) -> bool {
        self.at(n).zip(other.at(n)).is_some_and(|(ours, theirs)| self.goal.implies(ours, theirs))
    }

    fn keeps_up_with(self, other: Self) -> bool {
        let rise = |a: Self, b: Self| Value::Finite(a.goal.rise * b.step as u64);
        [self.goal.bound, other.goal.bound].contains(&Value::Infinite)
            || self.goal.implies(rise(self, other), rise(other, self))
    }
}

/// The bound that needs no proof.
pub fn trivial(hero: Player) -> Value {
    if hero == Dominator { Value::Infinite } else { Value::Finite(0) }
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

    let mut owners = vec![None; last + 1];
    for (number, piece) in pieces.iter().enumerate() {
        for n in Linear::of_piece(piece, Staller).values_to(last) {
            if let Some(other) = owners[n].replace(number) {
                reject!("pieces {other} and {number} overlap at n = {n}");
            }
        }
    }
    let owner = |n: usize| owners[n].ok_or_else(|| Rejection::new(format!("no piece has n = {n}")));
    let owners = (first..=last).map(owner).collect::<Result<Vec<_>, _>>()?;

    for (hero, side) in [(Staller, "lower"), (Dominator, "upper")] {
        let stated = |n: usize| Linear::of_piece(&pieces[owners[n - first]], hero);
        // For each n: whether a case is as strong there, and whether one also stays so.
        let mut covered = vec![[false; 2]; last + 1];
        for case in cases.iter().filter(|case| case.hero == hero).map(Linear::of_case) {
            for n in case.values_to(last).filter(|&n| n >= first && case.meets(stated(n), n)) {
                covered[n] = [true, covered[n][1] || n <= settled || case.keeps_up_with(stated(n))];
            }
        }
        for n in (first..=last).filter(|&n| stated(n).at(n) != Some(trivial(hero))) {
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
    Goal::new(count, Staller, piece.lower, piece.lower_rise)?;
    Goal::new(count, Dominator, piece.upper, piece.upper_rise).map(drop)
}
