//! The root of a search: the board's value, and a best move.

use super::{Question, Worker};
use crate::evaluation::Node;
use crate::pruning::forced;
use crate::range::Range;
use crate::turn::Turn;
use crate::{Bounds, Control};

/// The work before the bounds are first reported.
const FIRST_REPORT: u64 = 200;

/// The board's bounds, and a best first turn if they meet.
pub(crate) fn solve<const W: usize>(
    worker: &mut Worker<W>,
    turn: Turn,
    control: &Control,
) -> (Range, Option<Vec<usize>>) {
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    loop {
        worker.settle(&mut root, worker.eval.work + worker.eval.work.max(FIRST_REPORT));
        let range = root.total();
        control.report(Bounds::from(range));
        if root.range.is_exact() || worker.thread.halted() {
            return (range, range.is_exact().then(|| best_turn(worker, turn, range)).flatten());
        }
    }
}

/// A first turn that keeps the value. The value itself may have come from no move at all.
fn best_turn<const W: usize>(
    worker: &mut Worker<W>,
    mut turn: Turn,
    mut value: Range,
) -> Option<Vec<usize>> {
    let (board, first) = (worker.eval.board, turn.mover);
    let (mut state, mut vertices) = (board.start, None);
    while turn.mover == first
        && !state.open.is_empty()
        && forced::threats(board, state, state.open).is_some()
    {
        let k = i32::from(value.lower) - i32::from(first != worker.eval.rules.minimiser());
        let question = Question { k, expected: first };
        let action = worker.expand(&mut Node::raw(state, turn), question, u64::MAX, 0.0, true).0?;
        vertices.get_or_insert(Vec::new()).extend(action.map(usize::from));
        let (after, next, cost) = worker.eval.play(state, turn, action);
        (state, turn, value) = (after, next, value.minus(cost));
    }
    vertices
}

/// The bounds that a little work gives.
pub(crate) fn glance<const W: usize>(worker: &mut Worker<W>, turn: Turn, work: u64) -> Range {
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    worker.settle(&mut root, work);
    root.total()
}
