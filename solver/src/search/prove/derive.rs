//! Finding the rule that proves one lemma.

use mbd_certificate::{Proof, Replies, Rule as Step, Vertices};

use super::uses::by_sum_rule;
use super::{Aim, Halt, Prover};
use crate::Player;
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::sum::Both;
use crate::pruning::{forced, packing, pairing};
use crate::search::moves::Move;
use crate::search::{Node, Turn};
use crate::turn::Costs;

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
        if let Some(pair) = self.worker.pendant(state, turn) {
            return self.exchange(state, pair, aim);
        }
        let mut node = Node::raw(state, turn);
        let moves = self.worker.moves(&node);
        if turn.mover != aim.hero {
            let (groups, all_known) = self.group_replies(state, turn, aim, &moves);
            let cut = if all_known { None } else { self.by_cut(state, turn, aim) };
            return cut.unwrap_or_else(|| self.replies(state, turn, aim, groups));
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
            None => {
                let (found, _) = self.worker.expand(&mut node, aim.question(), u64::MAX, 0.0, true);
                found.ok_or(if self.worker.team.halted() { Halt::Stopped } else { Halt::Untrue })?
            }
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

    /// Staller makes the exchange at a pendant pair, or Dominator peels the pair off.
    fn exchange(&mut self, state: State<W>, pair: (usize, usize), aim: Aim) -> Result<Proof, Halt> {
        let (turn, vertex) = (Turn::STALLER, pair.1 as u8);
        if aim.hero == Player::Staller {
            let rest = self.proof_after(state, turn, Some(vertex), aim)?;
            return Ok([Step::Move(vertex)].into_iter().chain(rest).collect());
        }
        let (peeled, cost) = (
            pairing::peel(self.worker.board, state, pair),
            self.worker.setting.rules.claim(Turn::DOMINATOR).1,
        );
        let mut uses = self.uses(peeled, turn, aim.less(cost)?)?;
        uses.push(self.pair(pair, turn, aim));
        Ok(vec![Step::Use(uses)])
    }

    /// A cut whose sides the table already bounds well enough.
    fn by_cut(&mut self, state: State<W>, turn: Turn, aim: Aim) -> Option<Result<Proof, Halt>> {
        let (sides, _) = self.worker.find_cut(state, turn, aim.question().k, 0)?;
        let known =
            |side| (side, Both { s: self.worker.probe(side, turn).total(), ..Both::UNKNOWN });
        let shares = by_sum_rule(&sides.map(known), turn, aim, self.worker.setting.rules.count)?;
        let uses: Result<Vec<_>, _> =
            shares.into_iter().map(|(side, turn, aim)| self.uses(side, turn, aim)).collect();
        Some(uses.map(|uses| vec![Step::Use(uses.concat())]))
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
