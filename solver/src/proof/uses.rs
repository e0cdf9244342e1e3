//! Bounding a position by lemmas about its parts.

use mbd_core::{Bits, Count, Player};

use super::lemmas::Use;
use super::{Goal, Halt, Prover};
use crate::hypergraph::State;
use crate::pruning::sum::RangePair;
use crate::pruning::{forced, supersets, traps};
use crate::range::INF;
use crate::turn::{Costs, Turn};

/// A part, who moves in it, and what is to be proved of it.
pub(super) type Share<const W: usize> = (State<W>, Turn, Goal);

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// Lemmas that give the goal, for a position that has no empty set.
    pub(super) fn uses(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
    ) -> Result<Vec<Use>, Halt> {
        let shares = match self.trap_chain(state, turn, goal) {
            Some(chain) => vec![chain],
            None => self.shares(state, turn, goal)?,
        };
        shares.into_iter().map(|(part, turn, goal)| self.lemma(part, turn, goal)).collect()
    }

    /// The sets of a trap chain, if one gives the goal.
    pub(super) fn trap_chain(&self, state: State<W>, turn: Turn, goal: Goal) -> Option<Share<W>> {
        let (board, rules) = (self.worker.eval.board, self.worker.eval.rules);
        let applies = goal.hero == Player::Staller
            && turn == Turn::STALLER
            && rules.is_unbiased()
            && forced::threats(board, state, state.open) == Some(Bits::EMPTY);
        let open =
            applies.then(|| traps::find(board, supersets::reduce(board, state, state.open)))??;
        let range = rules.wins_with(Player::Staller, turn, open.len());
        let chain = State { open, free: board.span(state, open) };
        goal.is_met(range).then_some((chain, turn, Goal { bound: goal.end(range), ..goal }))
    }

    /// Simplifies a position that has no empty set, and divides the goal among its parts.
    pub(super) fn shares(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
    ) -> Result<Vec<Share<W>>, Halt> {
        let (board, rules) = (self.worker.eval.board, self.worker.eval.rules);
        let threats = forced::threats(board, state, state.open).ok_or(Halt::Untrue)?;
        let state = supersets::reduce(board, state, state.open);
        if turn.owed || !rules.is_unbiased() || !threats.is_empty() {
            return Ok(vec![(state, turn, goal)]);
        }
        let parts: Vec<_> =
            board.parts(state).map(|part| (part, self.worker.eval.part(part).1)).collect();
        match by_sum_rule(&parts, turn, goal, rules.count) {
            Some(shares) => Ok(shares),
            None => without_cold_parts(&parts, state, turn, goal, rules.count),
        }
    }
}

/// Divides a goal among parts, if their known bounds add up to it.
pub(super) fn by_sum_rule<const W: usize>(
    parts: &[(State<W>, RangePair)],
    turn: Turn,
    goal: Goal,
    count: Count,
) -> Option<Vec<Share<W>>> {
    let waiting = Turn { mover: goal.hero.opponent(), ..turn };
    let openers = (0..parts.len()).filter(|_| turn.mover == goal.hero).map(Some);
    std::iter::once(None).chain(openers).find_map(|opener| {
        let share = |(index, &(part, known)): (usize, &(State<W>, RangePair))| {
            let turn = if opener == Some(index) { turn } else { waiting };
            (part, turn, Goal { bound: goal.end(known.of(turn.mover)), ..goal })
        };
        let mut shares: Vec<_> = parts.iter().enumerate().map(share).collect();
        if count == Count::Staller {
            // She needs one part, and he needs them all.
            let needed = if goal.upper { 1 } else { parts.len() };
            shares.retain(|share| goal.met_by(share.2.bound));
            shares.truncate(needed);
            shares.iter_mut().for_each(|share| share.2 = goal);
            return (shares.len() == needed).then_some(shares);
        }
        let sum = |shares: &[Share<W>]| {
            shares.iter().fold(0u8, |sum, share| sum.saturating_add(share.2.bound))
        };
        if !goal.met_by(sum(&shares)) {
            return None;
        }
        if let Some(&lost) = shares.iter().find(|share| share.2.bound == INF) {
            return Some(vec![(lost.0, lost.1, goal)]);
        }
        // Whatever is to spare goes to the largest part, where a weaker bound saves the most.
        shares.sort_by_key(|share| share.0.free.len());
        if let Some((largest, others)) = shares.split_last_mut() {
            largest.2 = goal.less(sum(others)).ok()?;
        }
        shares.retain(|share| goal.upper || share.2.bound > 0);
        Some(shares)
    })
}

/// A lemma for each cold part, and one for all the rest.
fn without_cold_parts<const W: usize>(
    parts: &[(State<W>, RangePair)],
    mut rest: State<W>,
    turn: Turn,
    mut goal: Goal,
    count: Count,
) -> Result<Vec<Share<W>>, Halt> {
    let mut shares = Vec::new();
    for (part, bound) in parts.iter().filter_map(|&(part, known)| Some((part, known.cold(count)?)))
    {
        let waiting = Turn { mover: goal.hero.opponent(), ..turn };
        match count {
            Count::Staller if goal.upper => {}
            Count::Staller => shares.push((part, waiting, goal)),
            _ if bound > 0 || goal.upper => shares.push((part, waiting, Goal { bound, ..goal })),
            _ => {}
        }
        (rest, goal) = (rest.without(part), goal.less(bound)?);
    }
    if rest.open.is_empty() {
        return Err(Halt::Untrue);
    }
    shares.push((rest, turn, goal));
    Ok(shares)
}
