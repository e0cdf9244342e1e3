//! Searching a sum through its parts, before its moves.

use mbd_core::{Bits, Count, Player};

use super::{Question, Worker};
use crate::evaluation::Node;
use crate::hypergraph::State;
use crate::pruning::sum::RangePair;
use crate::range::{INF, Range};
use crate::turn::Turn;

/// The likelihood that is left in a part on which the work ran out.
type Likelihood = f32;

impl<const W: usize> Worker<'_, W> {
    /// Solves the smaller parts exactly, then asks of the largest only what the sum rule needs.
    /// Once that is all done, only the sum's own moves are left to try.
    pub(super) fn search_parts(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
    ) -> Result<(), Likelihood> {
        let (board, state) = (self.eval.board, node.state);
        self.refresh(node);
        if node.state != state || node.total().decides(question.k) {
            let is_done = !node.is_sum || node.total().decides(question.k);
            return if is_done { Ok(()) } else { self.search_parts(node, question, limit) };
        }
        let count = self.eval.rules.count;
        if count == Count::Staller {
            return self.search_each_part(node, question, limit);
        }
        let largest = board.parts(state).max_by_key(|part| part.free.len()).unwrap_or(state);
        let mut rest = RangePair::empty(count);
        for part in board.parts(state.without(largest)) {
            let [s, d] =
                [Turn::STALLER, Turn::DOMINATOR].map(|turn| self.settle_part(part, turn, limit));
            rest = rest.plus(RangePair { d, s }, count);
            if !(d.is_exact() && s.is_exact()) {
                self.refresh(node);
                return Err(1.0);
            }
        }
        let tries: &[(Turn, u8)] = match (question.expected, node.turn.mover) {
            (Player::Dominator, Player::Dominator) => {
                &[(Turn::STALLER, rest.d.upper), (Turn::DOMINATOR, rest.s.upper)]
            }
            (Player::Dominator, Player::Staller) => &[(Turn::STALLER, rest.s.upper)],
            (Player::Staller, Player::Dominator) => &[(Turn::DOMINATOR, rest.d.lower)],
            (Player::Staller, Player::Staller) => {
                &[(Turn::DOMINATOR, rest.s.lower), (Turn::STALLER, rest.d.lower)]
            }
        };
        let k = question.k - i32::from(node.offset);
        self.refresh(node);
        for &(turn, others) in tries {
            if others == INF || !node.is_sum || node.total().decides(question.k) {
                continue;
            }
            let asked = Question { k: k - i32::from(others), ..question };
            let mut part = self.eval.probe_after(largest, Bits::EMPTY, turn).0;
            let likelihood = self.search(&mut part, asked, limit);
            self.store_part(largest, turn, &part);
            self.refresh(node);
            if !part.total().decides(asked.k) {
                return Err(likelihood);
            }
        }
        Ok(())
    }

    /// Under Staller's count the sum rule is exact, and needs only the same question of each part.
    fn search_each_part(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
    ) -> Result<(), Likelihood> {
        let (board, state) = (self.eval.board, node.state);
        let asked = Question { k: question.k - i32::from(node.offset), ..question };
        let turns = [Turn::STALLER, node.turn]
            .into_iter()
            .take(1 + usize::from(node.turn != Turn::STALLER));
        for (turn, state) in turns.flat_map(|turn| board.parts(state).map(move |it| (turn, it))) {
            let mut part = self.eval.probe_after(state, Bits::EMPTY, turn).0;
            let likelihood = self.search(&mut part, asked, limit);
            self.store_part(state, turn, &part);
            self.refresh(node);
            if node.total().decides(question.k) || !part.total().decides(asked.k) {
                return Err(likelihood);
            }
        }
        Ok(())
    }

    fn settle_part(&mut self, part: State<W>, turn: Turn, limit: u64) -> Range {
        let mut node = self.eval.probe_after(part, Bits::EMPTY, turn).0;
        self.settle(&mut node, limit);
        self.store_part(part, turn, &node);
        node.total()
    }

    /// Stores a part's bounds under its own key, where the sum will look for them. They are not there
    /// yet if the rules made its node a simpler position, or bounded it by a trap chain.
    fn store_part(&mut self, part: State<W>, turn: Turn, node: &Node<W>) {
        let (key, known) = self.eval.part(part);
        if known.of(turn.mover).meet(node.total()) != known.of(turn.mover) {
            self.eval.store(key, turn.mover, node.total(), 1);
        }
    }

    /// Looks a sum up again, which may take out parts that have turned out cold.
    fn refresh(&mut self, node: &mut Node<W>) {
        let known = node.total();
        *node = self.eval.probe_after(node.state, Bits::EMPTY, node.turn).0.after(node.offset);
        self.eval.tighten(node, known.minus(node.offset));
    }
}
