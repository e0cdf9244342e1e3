//! Finding the rule that proves one lemma.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};
use mbd_core::{Bits, Player};

use super::choose::Choice;
use super::lemmas::{Use, list};
use super::uses::{Share, by_sum_rule};
use super::{Goal, Halt, Prover};
use crate::drafts::{Draft, Subject};
use crate::hypergraph::State;
use crate::pruning::sum::RangePair;
use crate::pruning::{forced, packing, pairing};
use crate::turn::{Costs, Turn};

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// A proof that rests only on smaller positions, or on this one with the hero's opponent to move.
    pub(super) fn derive(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
    ) -> Result<Proof, Halt> {
        if self.worker.thread.halted() {
            return Err(Halt::Stopped);
        }
        if forced::threats(self.worker.eval.board, state, state.open) != Some(Bits::EMPTY) {
            return self.line(state, turn, goal, 0);
        }
        if let Some(step) = self.static_step(state, turn, goal) {
            return Ok(vec![step]);
        }
        if turn.mover == goal.hero {
            let Choice::Play(action) = self.choose(state, turn, goal)? else {
                return self.line(state, turn.next(), goal, 0);
            };
            let mut proof = self.line_after(state, turn, action, goal)?;
            proof.insert(0, action.map_or(Step::Pass, Step::Move));
            return Ok(proof);
        }
        if let Some(pair) = self.worker.eval.pendant(state, turn) {
            return Ok(vec![Step::Use(self.peel(state, pair, goal)?)]);
        }
        if let Some(cut) = self.by_cut(state, turn, goal) {
            return cut;
        }
        self.replies(state, turn, goal)
    }

    pub(super) fn static_step(&self, state: State<W>, turn: Turn, goal: Goal) -> Option<Step> {
        let (eval, board) = (&self.worker.eval, self.worker.eval.board);
        if !goal.upper && goal.is_met(eval.by_packing(state, turn)) {
            let sets =
                || packing::find(board, state).map(|set| list(board.members(state, set))).collect();
            let is_his = goal.hero == Player::Dominator;
            return Some(if is_his { Step::Smallest } else { Step::Packing(sets()) });
        }
        if goal.hero == Player::Staller {
            return None;
        }
        if goal.is_met(eval.by_potential(state, turn)) {
            return Some(Step::Potential);
        }
        let mut groups = Vec::new();
        let range = eval.by_pairing(state, turn, |group| groups.extend(list(group).0));
        goal.is_met(range).then_some(Step::Pairing(Vertices(groups)))
    }

    /// Dominator's lemmas for a pendant pair, and for the position with it peeled off.
    pub(super) fn peel(
        &mut self,
        state: State<W>,
        pair: (usize, usize),
        goal: Goal,
    ) -> Result<Vec<Use>, Halt> {
        let peeled = pairing::peel(self.worker.eval.board, state, pair);
        let cost = self.worker.eval.rules.claim(Turn::DOMINATOR).1;
        let mut uses = self.uses(peeled, Turn::STALLER, goal.less(cost)?)?;
        uses.push(self.pair(pair, Turn::STALLER, goal));
        Ok(uses)
    }

    /// A cut whose sides the table already bounds well enough.
    fn by_cut(&mut self, state: State<W>, turn: Turn, goal: Goal) -> Option<Result<Proof, Halt>> {
        let (sides, _) = self.worker.find_cut(state, turn, goal.question().k, 0)?;
        let known = |side| {
            let s = self.worker.eval.probe(side, turn).total();
            (side, RangePair { s, ..RangePair::UNKNOWN })
        };
        let shares = by_sum_rule(&sides.map(known), turn, goal, self.worker.eval.rules.count)?;
        let uses: Result<Vec<_>, _> =
            shares.into_iter().map(|(side, turn, goal)| self.uses(side, turn, goal)).collect();
        Some(uses.map(|uses| vec![Step::Use(uses.concat())]))
    }

    /// The opponent's moves, with those together that lose to one trap chain. The pass has no vertices.
    fn group_replies(&self, state: State<W>, turn: Turn, goal: Goal) -> Vec<Group<W>> {
        let eval = &self.worker.eval;
        let (mut left, mut groups) = (eval.candidates(state, turn), Vec::new());
        while let Some(vertex) = left.next() {
            let (after, next, cost) = eval.play(state, turn, Some(vertex as u8));
            let next = Turn { owed: false, ..next };
            let chain = goal.less(cost).ok().and_then(|goal| self.trap_chain(after, next, goal));
            let others =
                chain.map_or(Bits::EMPTY, |(chain, ..)| left - eval.board.span(state, chain.open));
            left -= others;
            groups.push((others | Bits::one(vertex), chain));
        }
        groups.extend(eval.may_pass(turn).then_some((Bits::EMPTY, None)));
        groups
    }

    fn replies(&mut self, state: State<W>, turn: Turn, goal: Goal) -> Result<Proof, Halt> {
        let groups = self.group_replies(state, turn, goal);
        let line = |prover: &mut Self, index: usize| match groups[index] {
            (_, Some((chain, next, goal))) => {
                let uses = vec![prover.lemma(chain, next, goal)?];
                let forgive = turn.owed.then_some(Step::Forgive);
                Ok(forgive.into_iter().chain([Step::Use(uses)]).collect())
            }
            (mut moves, None) => {
                prover.line_after(state, turn, moves.next().map(|v| v as u8), goal)
            }
        };
        // The threads share a draft of the lemma, so that each line is found once.
        let about = ((self.key(state), turn, goal.hero), goal.bound);
        let blank = || std::iter::repeat_with(Default::default).take(groups.len()).collect();
        let begin = || Arc::new(Draft { state, lines: blank() });
        let draft =
            self.worker.drafts.as_ref().map(|it| it.entry(about).or_insert_with(begin).clone());
        let lines = match draft {
            None => (0..groups.len()).map(|index| line(self, index)).collect::<Result<_, _>>()?,
            Some(draft) if draft.state == state => self.complete(about, &draft, line)?,
            // Another thread is at a copy of this position, whose lemma will serve for both.
            Some(draft) => {
                self.lemma(draft.state, turn, goal)?;
                return Ok(vec![Step::Use(vec![self.lemma(state, turn, goal)?])]);
            }
        };
        let within = self.worker.eval.must_hit(state, turn).map(list);
        let mut replies = Replies { moves: Vec::new(), pass: None, within };
        for ((vertices, _), proof) in groups.into_iter().zip(lines) {
            match vertices.is_empty() {
                false => replies.moves.push((list(vertices), proof)),
                true => replies.pass = Some(proof),
            }
        }
        Ok(vec![Step::Replies(replies)])
    }

    /// All a draft's lines. This thread finds those that no other has taken, and then helps with
    /// those that are not finished.
    fn complete(
        &mut self,
        about: (Subject, u8),
        draft: &Draft<W>,
        line: impl Fn(&mut Self, usize) -> Result<Proof, Halt>,
    ) -> Result<Vec<Proof>, Halt> {
        let groups = draft.lines.len();
        let start = groups * self.worker.thread.index / self.worker.thread.size;
        for helping in [false, true] {
            for index in (start..groups).chain(0..start) {
                let (taken, found) = &draft.lines[index];
                if (!taken.swap(true, Relaxed) || helping) && found.get().is_none() {
                    _ = found.set(line(self, index)?);
                }
            }
        }
        self.worker.drafts.iter().for_each(|drafts| _ = drafts.remove(&about));
        Ok(draft.lines.iter().map(|(_, found)| found.wait().clone()).collect())
    }
}

/// Moves that get one answer, and the trap chain if that is it.
type Group<const W: usize> = (Bits<W>, Option<Share<W>>);
