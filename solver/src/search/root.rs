//! From a position to its value and a best move, on all threads.

use super::{Node, Question, Setting, Turn, Worker};
use crate::board::{Board, with_board};
use crate::pruning::forced;
use crate::range::Range;
use crate::{Bounds, Control, Error, Outcome, Player, Position};

/// The work before the bounds are first reported.
const FIRST_REPORT: u64 = 200;

/// Solves a position on every thread of the current pool.
pub(crate) fn solve(
    position: &Position,
    first: Player,
    setting: Setting,
    control: &Control,
) -> Result<Outcome, Error> {
    let turn = Turn::first(first, setting.rules);
    let before = control.nodes();
    let (range, best_move) = with_board!(position, |board| run(board, turn, setting, control));
    setting.consistent(range)?;
    Ok(Outcome { bounds: range.into(), best_move, nodes: control.nodes() - before })
}

fn run<const W: usize>(
    board: &Board<W>,
    turn: Turn,
    setting: Setting,
    control: &Control,
) -> (Range, Option<Vec<usize>>) {
    let results = Worker::broadcast(board, setting, control, |worker| {
        let range = worker.value(turn, control);
        let best = range.is_exact().then(|| worker.best_turn(turn, range)).flatten();
        (range, best)
    });
    results
        .into_iter()
        .fold((Range::UNKNOWN, None), |all, one| (all.0.meet(one.0), all.1.or(one.1)))
}

impl<const W: usize> Worker<'_, W> {
    fn value(&mut self, turn: Turn, control: &Control) -> Range {
        let mut root = self.probe(self.board.start, turn);
        loop {
            self.settle(&mut root, self.work + self.work.max(FIRST_REPORT));
            control.report(Bounds::from(root.total()));
            if root.range.is_exact() || self.team.halted() {
                return root.total();
            }
        }
    }

    /// A first turn that keeps the value. The value itself may have come from no move at all.
    fn best_turn(&mut self, mut turn: Turn, mut value: Range) -> Option<Vec<usize>> {
        let (mut state, first) = (self.board.start, turn.mover);
        let mut vertices = None;
        while turn.mover == first
            && !state.open.is_empty()
            && forced::threats(self.board, state, state.open).is_some()
        {
            let k = i32::from(value.lower) - i32::from(first != self.setting.rules.minimiser());
            let action = self
                .expand(
                    &mut Node::raw(state, turn),
                    Question { k, goal: first },
                    u64::MAX,
                    0.0,
                    true,
                )
                .0?;
            vertices.get_or_insert(Vec::new()).extend(action.map(usize::from));
            let (after, next, cost) = self.play(state, turn, action);
            (state, turn, value) = (after, next, value.minus(cost));
        }
        vertices
    }
}
