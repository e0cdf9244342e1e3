//! Bounding a node by harder and easier positions that the table may know already.

use super::{Node, Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::layout;
use crate::pruning::sum::Both;
use crate::pruning::{Rule, cut, pairing};
use crate::range::Range;

/// Cuts that take more vertices than this out of their crossing sets are seldom tight.
const MAX_CUT_LOSS: usize = 6;
/// Peels and deletions start from sets of at most this size: the ends of a board.
const SMALL_SET: usize = 3;

impl<const W: usize> Worker<'_, W> {
    /// Looks up the node's peels, cuts and deletions until one decides "at most `k`?".
    #[inline(never)]
    pub(super) fn relax(&mut self, node: &mut Node<W>, k: i32) {
        if node.turn.owed {
            return;
        }
        let (board, state, turn) = (self.board, node.state, node.turn);
        let mut decided = |range: Range| {
            node.range = node.range.meet(range);
            node.range.decides(k)
        };
        let small = state.open.filter(|&set| board.members(state, set).len() <= SMALL_SET);
        if self.uses(Rule::Peel) {
            for pair in small.clone().flat_map(|set| pairing::pairs(board.members(state, set))) {
                let peeled = pairing::peel(board, state, pair);
                let worthwhile = (state.open - peeled.open).len() > 1;
                if worthwhile
                    && decided(Range::at_most(self.probe(peeled, turn).total().plus(1).upper))
                {
                    return;
                }
            }
        }
        if self.uses(Rule::Cut) {
            for region in layout::regions(board, state) {
                let cut::Cut { sides: [a, b], loss } = cut::around(board, state, region);
                if loss <= MAX_CUT_LOSS && !a.open.is_empty() && !b.open.is_empty() {
                    let sum = self.both(a).plus(self.both(b));
                    if decided(Range::at_most(sum.of(turn.mover).upper)) {
                        return;
                    }
                }
            }
        }
        if self.uses(Rule::Deletion) {
            for set in small {
                let easier = State { open: state.open - Bits::one(set), ..state };
                if decided(Range::at_least(
                    self.probe_after(easier, Bits::EMPTY, turn).0.total().lower,
                )) {
                    return;
                }
            }
        }
    }

    fn both(&mut self, state: State<W>) -> Both {
        let [d, s] = [Turn::DOMINATOR, Turn::STALLER].map(|turn| self.probe(state, turn).total());
        Both { d, s }
    }
}
