//! Finding the rule that proves one lemma.

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};

use super::uses::by_sum_rule;
use super::{Goal, Halt, Prover};
use crate::Player;
use crate::evaluation::{Move, Node};
use crate::hypergraph::{Bits, State};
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
            return self.proof(state, turn, goal);
        }
        if let Some(step) = self.static_step(state, turn, goal) {
            return Ok(vec![step]);
        }
        if let Some(pair) = self.worker.eval.pendant(state, turn) {
            return self.exchange(state, pair, goal);
        }
        let mut node = Node::raw(state, turn);
        let moves = self.worker.moves(&node);
        if turn.mover != goal.hero {
            let (groups, all_known) = self.group_replies(state, turn, goal, &moves);
            let cut = if all_known { None } else { self.by_cut(state, turn, goal) };
            return cut.unwrap_or_else(|| self.replies(state, turn, goal, groups));
        }
        let mut wins = |&action: &Move| {
            goal.is_met(self.worker.eval.probe_move(state, turn, action, Bits::EMPTY).0.total())
        };
        let action = match moves.into_iter().find(&mut wins) {
            Some(action) => action,
            None if turn.taken == 0
                && goal.is_met(self.worker.eval.probe(state, turn.next()).total()) =>
            {
                return self.proof(state, turn.next(), goal);
            }
            None => {
                let (found, _) =
                    self.worker.expand(&mut node, goal.question(), u64::MAX, 0.0, true);
                found.ok_or(if self.worker.thread.halted() {
                    Halt::Stopped
                } else {
                    Halt::Untrue
                })?
            }
        };
        let step = action.map_or(Step::Pass, Step::Move);
        Ok([step].into_iter().chain(self.proof_after(state, turn, action, goal)?).collect())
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

    /// Staller makes the exchange at a pendant pair, or Dominator peels the pair off.
    fn exchange(
        &mut self,
        state: State<W>,
        pair: (usize, usize),
        goal: Goal,
    ) -> Result<Proof, Halt> {
        let (turn, vertex) = (Turn::STALLER, pair.1 as u8);
        if goal.hero == Player::Staller {
            let rest = self.proof_after(state, turn, Some(vertex), goal)?;
            return Ok([Step::Move(vertex)].into_iter().chain(rest).collect());
        }
        let peeled = pairing::peel(self.worker.eval.board, state, pair);
        let cost = self.worker.eval.rules.claim(Turn::DOMINATOR).1;
        let mut uses = self.uses(peeled, turn, goal.less(cost)?)?;
        uses.push(self.pair(pair, turn, goal));
        Ok(vec![Step::Use(uses)])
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

    /// Puts together the moves that lose to one trap chain, and says whether the table answers all.
    fn group_replies(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
        moves: &[Move],
    ) -> (Vec<Group<W>>, bool) {
        let (mut groups, mut all_known) = (Vec::new(), true);
        let mut left: Bits<W> = moves.iter().flatten().map(|&vertex| usize::from(vertex)).collect();
        for &action in moves {
            if action.is_some_and(|vertex| !left.has(vertex.into())) {
                continue;
            }
            let (child, chain) = self.worker.eval.probe_move(state, turn, action, Bits::EMPTY);
            all_known &= goal.is_met(child.total());
            let mut vertices: Bits<W> = action.map(usize::from).into_iter().collect();
            let chain = chain
                .filter(|_| action.is_some())
                .map(|open| State { open, free: self.worker.eval.board.span(state, open) });
            vertices |= chain.map_or(Bits::EMPTY, |chain| left - chain.free);
            left -= vertices;
            groups.push(Group { action, vertices, chain });
        }
        (groups, all_known)
    }

    fn replies(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
        mut groups: Vec<Group<W>>,
    ) -> Result<Proof, Halt> {
        // Each thread starts elsewhere, and later finds the others' lemmas written.
        let start = groups.len() * self.worker.thread.index / self.worker.thread.size;
        groups.rotate_left(start);
        let within = self.worker.eval.must_hit(state, turn).map(list);
        let mut replies = Replies { moves: Vec::new(), pass: None, within };
        for Group { action, vertices, chain } in groups {
            let proof = match chain {
                Some(chain) => {
                    let (_, next, cost) = self.worker.eval.play(state, turn, action);
                    let uses = self.uses(chain, Turn { owed: false, ..next }, goal.less(cost)?)?;
                    let forgive = turn.owed.then_some(Step::Forgive);
                    forgive.into_iter().chain([Step::Use(uses)]).collect()
                }
                None => self.proof_after(state, turn, action, goal)?,
            };
            match action {
                Some(_) => replies.moves.push((list(vertices), proof)),
                None => replies.pass = Some(proof),
            }
        }
        replies.moves.sort_unstable_by_key(|(moves, _)| moves.0.first().copied());
        Ok(vec![Step::Replies(replies)])
    }
}

/// Moves that get one answer. `action` is one of them.
struct Group<const W: usize> {
    action: Move,
    vertices: Bits<W>,
    chain: Option<State<W>>,
}

fn list<const W: usize>(vertices: Bits<W>) -> Vertices {
    Vertices(vertices.map(|vertex| vertex as u8).collect())
}
