//! The hero's move in a proof. Of those that the table vouches for, it is the one that leaves the
//! least to be written.

use mbd_core::Bits;

use super::{Goal, Halt, Prover};
use crate::evaluation::{Move, Node};
use crate::hypergraph::State;
use crate::turn::Turn;

/// Once a move is found, better ones are looked for only in positions of at most this many vertices,
/// and among the more moves the smaller it is. In a large one a look costs more, and finds less.
const LOOK_AT: usize = 56;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Play(Move),
    /// The goal holds even with the opponent to move.
    Wait,
}

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// For a simplified position with the hero to move, and no threat.
    pub(super) fn choose(
        &mut self,
        state: State<W>,
        turn: Turn,
        goal: Goal,
    ) -> Result<Choice, Halt> {
        if let Some((_, vertex)) = self.worker.eval.pendant(state, turn) {
            return Ok(Choice::Play(Some(vertex as u8)));
        }
        let mut node = Node::raw(state, turn);
        let plays = self.worker.moves(&node).into_iter().map(Choice::Play);
        let mut best: Option<(usize, Choice)> = None;
        let mut looks = (LOOK_AT / state.free.len()).pow(2);
        for choice in plays.chain((turn.taken == 0).then_some(Choice::Wait)) {
            if best.is_some() && looks == 0 {
                break;
            }
            looks -= usize::from(best.is_some());
            let child = match choice {
                Choice::Play(action) => {
                    self.worker.eval.probe_move(state, turn, action, Bits::EMPTY).0
                }
                Choice::Wait => self.worker.eval.probe(state, turn.next()),
            };
            if goal.is_met(child.total()) {
                let debt = self.debt(&child, goal.less(child.offset)?);
                if debt == 0 {
                    return Ok(choice);
                }
                best = best.filter(|best| best.0 <= debt).or(Some((debt, choice)));
            }
        }
        if let Some((_, choice)) = best {
            return Ok(choice);
        }
        let (found, _) = self.worker.expand(&mut node, goal.question(), u64::MAX, 0.0, true);
        let halt = if self.worker.thread.halted() { Halt::Stopped } else { Halt::Untrue };
        found.map(Choice::Play).ok_or(halt)
    }

    /// A measure of what is still to be written for a node: the size of its largest part that
    /// needs a new lemma.
    fn debt(&mut self, node: &Node<W>, goal: Goal) -> usize {
        if node.state.open.is_empty() || self.is_free(node.state, node.turn, goal) {
            return 0;
        }
        let eval = &mut self.worker.eval;
        let unwritten = eval.board.parts(node.state).filter(|&part| {
            let (key, known) = eval.part(part);
            let goal = Goal { bound: goal.end(known.of(node.turn.mover)), ..goal };
            !node.is_sum || !self.lemmas.has((key, node.turn, goal.hero), goal)
        });
        unwritten.map(|part| part.free.len() + part.open.len()).max().unwrap_or(0)
    }

    /// Whether a simplified position's lemma is written already, or is a single step.
    pub(super) fn is_free(&mut self, state: State<W>, turn: Turn, goal: Goal) -> bool {
        let key = self.key(state);
        let (needed, stated) = self.within_longest_game(state, goal);
        self.lemmas.has((key, turn, goal.hero), stated)
            || self.static_step(state, turn, needed).is_some()
    }

    /// The key of a simplified position's lemmas.
    pub(super) fn key(&mut self, state: State<W>) -> u128 {
        let eval = &mut self.worker.eval;
        eval.board.parts(state).fold(0, |key, part| key.wrapping_add(eval.part(part).0))
    }
}
