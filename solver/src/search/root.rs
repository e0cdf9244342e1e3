//! From a position to its value and a best move, on all threads.

use super::{Node, Question, Setting, Turn, Worker};
use crate::board::{Board, State, with_board};
use crate::pruning::{Rule, cut, forced};
use crate::range::Range;
use crate::{Control, Count, Error, Outcome, Player, Position, layout};

/// The work that the position itself gets before any smaller board is tried.
const FIRST_TRY: u64 = 200;
/// The smaller boards get this many times the work that the position itself gets meanwhile.
const SMALLER_SHARE: u64 = 16;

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

/// The position cut off at each of its thin places, smallest first. Their bounds are what peels and
/// cuts look up, and the policy learns its moves on them.
pub(super) fn smaller_boards<const W: usize>(board: &Board<W>, state: State<W>) -> Vec<State<W>> {
    let cuts: Vec<_> =
        layout::regions(board, state).map(|region| cut::around(board, state, region)).collect();
    let thin =
        |three: &&[cut::Cut<W>]| three[1].loss <= three[0].loss && three[1].loss < three[2].loss;
    cuts.windows(3).filter(thin).map(|three| three[1].sides[0]).collect()
}

impl<const W: usize> Worker<'_, W> {
    fn value(&mut self, turn: Turn, control: &Control) -> Range {
        let mut root = self.probe(self.board.start, turn);
        let mut pursue = |worker: &mut Self, work: u64| {
            worker.settle(&mut root, worker.work + work);
            control.report(root.total().into());
            (root, root.range.is_exact() || worker.team.halted())
        };
        let (mut node, mut over) = pursue(self, FIRST_TRY);
        if !over
            && !node.split
            && self.uses(Rule::Cut)
            && self.setting.rules.count == Count::Dominator
        {
            let mut owing = 0;
            for state in smaller_boards(self.board, node.state) {
                let mut smaller = self.probe(state, turn);
                while !over && !smaller.range.is_exact() {
                    let start = self.work;
                    self.settle(&mut smaller, start + start.max(FIRST_TRY));
                    owing += (self.work - start) / SMALLER_SHARE;
                    if owing >= FIRST_TRY || self.team.halted() {
                        (node, over) = pursue(self, std::mem::take(&mut owing));
                    }
                }
            }
        }
        while !over {
            (node, over) = pursue(self, self.work.max(FIRST_TRY));
        }
        node.total()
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
            let action = self.expand(
                &mut Node::raw(state, turn),
                Question { k, goal: first },
                u64::MAX,
                0.0,
                true,
            )?;
            vertices.get_or_insert(Vec::new()).extend(action.map(usize::from));
            let (after, next, cost) = self.play(state, turn, action);
            (state, turn, value) = (after, next, value.minus(cost));
        }
        vertices
    }
}
