//! Finding the rule that proves one lemma.

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};

use super::uses::by_sum_rule;
use super::{Aim, Halt, Prover};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::{forced, packing};
use crate::search::expand::Move;
use crate::search::relax::Relaxation;
use crate::search::{Node, Turn};
use crate::{Count, Player};

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// A proof that rests only on smaller positions, or on this one with the hero's opponent to move.
    pub(super) fn derive(&mut self, state: State<W>, turn: Turn, aim: Aim) -> Result<Proof, Halt> {
        if self.worker.team.halted() {
            return Err(Halt::Stopped);
        }
        if forced::threats(self.worker.board, state, state.open) != Some(Bits::EMPTY) {
            return self.proof(state, turn, aim);
        }
        if let Some(step) = self.on_sight(state, turn, aim) {
            return Ok(vec![step]);
        }
        let mut node = Node::raw(state, turn);
        let moves = self.worker.moves(&node);
        if turn.mover != aim.hero {
            let (groups, all_known) = self.group_replies(state, turn, aim, &moves);
            let relaxed = if all_known { None } else { self.relaxed(state, turn, aim) };
            return relaxed.unwrap_or_else(|| self.replies(state, turn, aim, groups));
        }
        let mut wins = |&action: &Move| {
            aim.is_met(self.worker.probe_move(state, turn, action, Bits::EMPTY).0.total())
        };
        let action = match moves.into_iter().find(&mut wins) {
            Some(action) => action,
            None if turn.taken == 0
                && aim.is_met(self.worker.probe(state, turn.next()).total()) =>
            {
                return self.proof(state, turn.next(), aim);
            }
            None => match self.relaxed(state, turn, aim) {
                Some(proof) => return proof,
                None => {
                    let found = self.worker.expand(&mut node, aim.question(), u64::MAX, 0.0, true);
                    found.ok_or(if self.worker.team.halted() {
                        Halt::Stopped
                    } else {
                        Halt::Untrue
                    })?
                }
            },
        };
        let step = action.map_or(Step::Pass, Step::Move);
        Ok([step].into_iter().chain(self.proof_after(state, turn, action, aim)?).collect())
    }

    pub(super) fn on_sight(&self, state: State<W>, turn: Turn, aim: Aim) -> Option<Step> {
        let (worker, board) = (&self.worker, self.worker.board);
        if !aim.upper && aim.is_met(worker.by_packing(state, turn)) {
            let sets =
                || packing::find(board, state).map(|set| list(board.members(state, set))).collect();
            return Some(if aim.hero == Player::Dominator {
                Step::Smallest
            } else {
                Step::Packing(sets())
            });
        }
        if aim.hero == Player::Staller {
            return None;
        }
        if aim.is_met(worker.by_potential(state, turn)) {
            return Some(Step::Potential);
        }
        let mut groups = Vec::new();
        let range = worker.by_pairing(state, turn, |group| groups.extend(list(group).0));
        aim.is_met(range).then_some(Step::Pairing(Vertices(groups)))
    }

    fn relaxed(&mut self, state: State<W>, turn: Turn, aim: Aim) -> Option<Result<Proof, Halt>> {
        let relaxation = self.worker.relax(state, turn, |range| aim.is_met(range))?;
        let count = self.worker.setting.rules.count;
        let (mut uses, shares) = match relaxation {
            Relaxation::Peel(pair, peeled) => (
                vec![self.pair(pair, turn, aim)],
                vec![(peeled, turn, aim.less((count == Count::Dominator).into()).ok()?)],
            ),
            Relaxation::Cut(sides) => (
                Vec::new(),
                by_sum_rule(&sides.map(|side| (side, self.worker.both(side))), turn, aim, count)?,
            ),
            Relaxation::Deletion(easier) => (Vec::new(), vec![(easier, turn, aim)]),
        };
        let done = shares.into_iter().try_for_each(|(part, turn, aim)| {
            self.uses(part, turn, aim).map(|more| uses.extend(more))
        });
        Some(done.map(|()| vec![Step::Use(uses)]))
    }

    /// Puts together the moves that lose to one trap chain, and says whether the table answers all.
    fn group_replies(
        &mut self,
        state: State<W>,
        turn: Turn,
        aim: Aim,
        moves: &[Move],
    ) -> (Vec<Group<W>>, bool) {
        let (mut groups, mut all_known) = (Vec::new(), true);
        let mut left: Bits<W> = moves.iter().flatten().map(|&vertex| usize::from(vertex)).collect();
        for &action in moves {
            if action.is_some_and(|vertex| !left.has(vertex.into())) {
                continue;
            }
            let (child, chain) = self.worker.probe_move(state, turn, action, Bits::EMPTY);
            all_known &= aim.is_met(child.total());
            let mut vertices: Bits<W> = action.map(usize::from).into_iter().collect();
            let chain = chain
                .filter(|_| action.is_some())
                .map(|open| State { open, free: self.worker.board.span(state, open) });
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
        aim: Aim,
        mut groups: Vec<Group<W>>,
    ) -> Result<Proof, Halt> {
        // Each thread starts elsewhere, and later finds the others' lemmas written.
        let start = groups.len() * self.worker.team.index / self.worker.team.size;
        groups.rotate_left(start);
        let within = self.worker.must_hit(state, turn).map(list);
        let mut replies = Replies { moves: Vec::new(), pass: None, within };
        for Group { action, vertices, chain } in groups {
            let proof = match chain {
                Some(chain) => {
                    let (_, next, cost) = self.worker.play(state, turn, action);
                    let uses = self.uses(chain, Turn { owed: false, ..next }, aim.less(cost)?)?;
                    turn.owed
                        .then_some(Step::Forgive)
                        .into_iter()
                        .chain([Step::Use(uses)])
                        .collect()
                }
                None => self.proof_after(state, turn, action, aim)?,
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
