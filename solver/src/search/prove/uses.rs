//! Bounding a position by lemmas about its parts.

use super::lemmas::Use;
use super::{Aim, Halt, Prover};
use crate::board::State;
use crate::pruning::sum::Both;
use crate::pruning::{forced, supersets, traps};
use crate::range::INF;
use crate::search::Turn;
use crate::turn::Costs;
use crate::{Count, Player};

/// A part, who moves in it, and what is to be proved of it.
pub(super) type Share<const W: usize> = (State<W>, Turn, Aim);

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// Lemmas that give the aim, for a position that has no empty set.
    pub(super) fn uses(&mut self, state: State<W>, turn: Turn, aim: Aim) -> Result<Vec<Use>, Halt> {
        let (board, rules) = (self.worker.board, self.worker.setting.rules);
        let threats = forced::threats(board, state, state.open).ok_or(Halt::Untrue)?;
        let state = supersets::reduce(board, state, state.open);
        if turn.owed || !rules.is_unbiased() || !threats.is_empty() {
            return Ok(vec![self.lemma(state, turn, aim)?]);
        }
        if aim.hero == Player::Staller
            && turn.mover == Player::Staller
            && let Some(chain) = traps::find(board, state)
            && let range = rules.wins_with(Player::Staller, turn, chain.len())
            && aim.is_met(range)
        {
            let chain = State { open: chain, free: board.span(state, chain) };
            return Ok(vec![self.lemma(chain, turn, Aim { bound: aim.end(range), ..aim })?]);
        }
        let parts: Vec<_> =
            board.parts(state).map(|part| (part, self.worker.part(part).1)).collect();
        let shares = match by_sum_rule(&parts, turn, aim, rules.count) {
            Some(shares) => shares,
            None => without_cold_parts(&parts, state, turn, aim, rules.count)?,
        };
        shares.into_iter().map(|(part, turn, aim)| self.lemma(part, turn, aim)).collect()
    }
}

/// Divides an aim among parts, if their known bounds add up to it.
pub(super) fn by_sum_rule<const W: usize>(
    parts: &[(State<W>, Both)],
    turn: Turn,
    aim: Aim,
    count: Count,
) -> Option<Vec<Share<W>>> {
    let waiting = Turn { mover: aim.hero.opponent(), ..turn };
    let openers = (0..parts.len()).filter(|_| turn.mover == aim.hero).map(Some);
    std::iter::once(None).chain(openers).find_map(|opener| {
        let share = |(index, &(part, both)): (usize, &(State<W>, Both))| {
            let turn = if opener == Some(index) { turn } else { waiting };
            (part, turn, Aim { bound: aim.end(both.of(turn.mover)), ..aim })
        };
        let mut shares: Vec<_> = parts.iter().enumerate().map(share).collect();
        if count == Count::Staller {
            // She needs one part, and he needs them all.
            let needed = if aim.upper { 1 } else { parts.len() };
            shares.retain(|share| aim.met_by(share.2.bound));
            shares.truncate(needed);
            shares.iter_mut().for_each(|share| share.2 = aim);
            return (shares.len() == needed).then_some(shares);
        }
        let sum = |shares: &[Share<W>]| {
            shares.iter().fold(0u8, |sum, share| sum.saturating_add(share.2.bound))
        };
        if !aim.met_by(sum(&shares)) {
            return None;
        }
        if let Some(&lost) = shares.iter().find(|share| share.2.bound == INF) {
            return Some(vec![(lost.0, lost.1, aim)]);
        }
        // Whatever is to spare goes to the largest part, where a weaker bound saves the most.
        shares.sort_by_key(|share| share.0.free.len());
        if let Some((largest, others)) = shares.split_last_mut() {
            largest.2 = aim.less(sum(others)).ok()?;
        }
        shares.retain(|share| aim.upper || share.2.bound > 0);
        Some(shares)
    })
}

/// A lemma for each cold part, and one for all the rest.
fn without_cold_parts<const W: usize>(
    parts: &[(State<W>, Both)],
    mut rest: State<W>,
    turn: Turn,
    mut aim: Aim,
    count: Count,
) -> Result<Vec<Share<W>>, Halt> {
    let mut shares = Vec::new();
    for (part, bound) in parts.iter().filter_map(|&(part, both)| Some((part, both.cold(count)?))) {
        let waiting = Turn { mover: aim.hero.opponent(), ..turn };
        match count {
            Count::Staller if aim.upper => {}
            Count::Staller => shares.push((part, waiting, aim)),
            _ if bound > 0 || aim.upper => shares.push((part, waiting, Aim { bound, ..aim })),
            _ => {}
        }
        (rest, aim) = (rest.without(part), aim.less(bound)?);
    }
    if rest.open.is_empty() {
        return Err(Halt::Untrue);
    }
    shares.push((rest, turn, aim));
    Ok(shares)
}
