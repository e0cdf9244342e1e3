//! Searching a sum through its parts, before its moves.

use super::{Node, Question, Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::sum::Both;
use crate::range::{INF, Range};
use crate::{Count, Player};

impl<const W: usize> Worker<'_, W> {
    /// Solves the smaller parts exactly, then asks of the largest only what the sum rule needs.
    /// Returns whether that is all done, so that only the sum's own moves are left to try.
    pub(super) fn search_parts(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
    ) -> bool {
        let (board, state) = (self.board, node.state);
        self.refresh(node);
        if node.state != state || node.total().decides(question.k) {
            return !node.split
                || node.total().decides(question.k)
                || self.search_parts(node, question, limit);
        }
        let count = self.setting.rules.count;
        if count == Count::Staller {
            return self.search_each_part(node, question, limit);
        }
        let largest = board.parts(state).max_by_key(|part| part.free.len()).unwrap_or(state);
        let mut rest = Both::empty(count);
        for part in board.parts(state.without(largest)) {
            let [s, d] =
                [Turn::STALLER, Turn::DOMINATOR].map(|turn| self.settle_part(part, turn, limit));
            rest = rest.plus(Both { d, s }, count);
            if !(d.is_exact() && s.is_exact()) {
                self.refresh(node);
                return false;
            }
        }
        let tries: &[(Turn, u8)] = match (question.goal, node.turn.mover) {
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
            if others == INF || !node.split || node.total().decides(question.k) {
                continue;
            }
            let asked = Question { k: k - i32::from(others), ..question };
            let mut part = self.probe_after(largest, Bits::EMPTY, turn).0;
            self.search(&mut part, asked, limit);
            self.refresh(node);
            if !part.total().decides(asked.k) {
                return false;
            }
        }
        true
    }

    /// Under Staller's count the sum rule is exact, and needs only the same question of each part.
    fn search_each_part(&mut self, node: &mut Node<W>, question: Question, limit: u64) -> bool {
        let (board, state) = (self.board, node.state);
        let asked = Question { k: question.k - i32::from(node.offset), ..question };
        let turns = [Turn::STALLER, node.turn]
            .into_iter()
            .take(1 + usize::from(node.turn != Turn::STALLER));
        for (turn, part) in turns.flat_map(|turn| board.parts(state).map(move |part| (turn, part)))
        {
            let key = self.part(part).0;
            let mut part = self.probe_after(part, Bits::EMPTY, turn).0;
            self.search(&mut part, asked, limit);
            // A trap chain's bound is not in the table yet.
            self.store(key, turn.mover, part.total(), 1);
            self.refresh(node);
            if node.total().decides(question.k) || !part.total().decides(asked.k) {
                return false;
            }
        }
        true
    }

    fn settle_part(&mut self, part: State<W>, turn: Turn, limit: u64) -> Range {
        let (mut node, chain) = self.probe_after(part, Bits::EMPTY, turn);
        if chain.is_some() {
            let key = self.part(part).0;
            self.store(key, turn.mover, node.total(), 1);
        }
        self.settle(&mut node, limit);
        node.total()
    }

    /// Looks a sum up again, which may take out parts that have turned out cold.
    fn refresh(&mut self, node: &mut Node<W>) {
        let known = node.total();
        *node = self.probe_after(node.state, Bits::EMPTY, node.turn).0.after(node.offset);
        self.tighten(node, known.minus(node.offset));
    }
}
