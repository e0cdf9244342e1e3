//! Finding the rule that proves one lemma.

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};
use mbd_core::{Bits, Player};

use super::choose::Choice;
use super::lemmas::Use;
use super::uses::{Share, by_sum_rule};
use super::{Goal, Halt, Prover};
use crate::evaluation::Move;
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
            let step = action.map_or(Step::Pass, Step::Move);
            return Ok([step]
                .into_iter()
                .chain(self.line_after(state, turn, action, goal)?)
                .collect());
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
            return Some(if goal.hero == Player::Dominator {
                Step::Smallest
            } else {
                Step::Packing(sets())
            });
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
            (
                side,
                RangePair { s: self.worker.eval.probe(side, turn).total(), ..RangePair::UNKNOWN },
            )
        };
        let shares = by_sum_rule(&sides.map(known), turn, goal, self.worker.eval.rules.count)?;
        let uses: Result<Vec<_>, _> =
            shares.into_iter().map(|(side, turn, goal)| self.uses(side, turn, goal)).collect();
        Some(uses.map(|uses| vec![Step::Use(uses.concat())]))
    }

    /// The opponent's moves, with those together that lose to one trap chain.
    fn group_replies(&self, state: State<W>, turn: Turn, goal: Goal) -> Vec<Group<W>> {
        let eval = &self.worker.eval;
        let (mut left, mut groups) = (eval.candidates(state, turn), Vec::new());
        while let Some(vertex) = left.next() {
            let (after, next, cost) = eval.play(state, turn, Some(vertex as u8));
            let chain = goal
                .less(cost)
                .ok()
                .and_then(|goal| self.trap_chain(after, Turn { owed: false, ..next }, goal));
            let others =
                chain.map_or(Bits::EMPTY, |(chain, ..)| left - eval.board.span(state, chain.open));
            left -= others;
            groups.push(Group {
                action: Some(vertex as u8),
                vertices: others | Bits::one(vertex),
                chain,
            });
        }
        groups.extend(eval.may_pass(turn).then_some(Group {
            action: None,
            vertices: Bits::EMPTY,
            chain: None,
        }));
        groups
    }

    fn replies(&mut self, state: State<W>, turn: Turn, goal: Goal) -> Result<Proof, Halt> {
        let groups = self.group_replies(state, turn, goal);
        let line = |prover: &mut Self, index: usize| match groups[index].chain {
            Some((chain, next, goal)) => {
                let uses = vec![prover.lemma(chain, next, goal)?];
                let forgive = turn.owed.then_some(Step::Forgive);
                Ok(forgive.into_iter().chain([Step::Use(uses)]).collect())
            }
            None => prover.line_after(state, turn, groups[index].action, goal),
        };
        let about = ((self.key(state), turn, goal.hero), goal);
        let lines = match self.draft(about, state, groups.len()) {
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
        for (Group { action, vertices, .. }, proof) in groups.into_iter().zip(lines) {
            match action {
                Some(_) => replies.moves.push((list(vertices), proof)),
                None => replies.pass = Some(proof),
            }
        }
        Ok(vec![Step::Replies(replies)])
    }
}

/// Moves that get one answer. `action` is one of them.
struct Group<const W: usize> {
    action: Move,
    vertices: Bits<W>,
    chain: Option<Share<W>>,
}

fn list<const W: usize>(vertices: Bits<W>) -> Vertices {
    Vertices(vertices.map(|vertex| vertex as u8).collect())
}
