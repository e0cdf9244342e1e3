//! The root of a search: the board's value or the answer to one question, and a best move.

use mbd_core::{Control, Player};

use super::{Question, Worker};
use crate::evaluation::Node;
use crate::pruning::{Rule, forced, matching};
use crate::range::Range;
use crate::turn::{Costs, Turn};

/// The work before the bounds are first reported.
const FIRST_REPORT: u64 = 200;
/// Under a time limit, the lower bound gets work once one part in so many of the time has gone. Its
/// easy questions mislead the policy, so a board that is solved in good time is spared them.
const LOWER_AFTER: u32 = 4;
/// From then on, each slice is followed by one part in so many of all the work so far.
const LOWER_SHARE: u64 = 25;

/// The board's bounds and, if they meet and the value was asked for, a best first turn.
pub(crate) fn solve<const W: usize>(
    worker: &mut Worker<W>,
    turn: Turn,
    at_most: Option<u8>,
    control: &Control,
    report: impl Fn(Range),
) -> (Range, Option<Vec<usize>>) {
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    let asked = at_most
        .map(|k| Question { k: k.into(), expected: worker.eval.rules.minimiser().opponent() });
    let is_done =
        |range: Range| range.is_exact() || asked.is_some_and(|asked| range.decides(asked.k));
    let late = control.time_left().map(|time| time - time / LOWER_AFTER);
    let (mut paired, mut opening) = (false, None);
    loop {
        let slice = worker.eval.work.max(FIRST_REPORT);
        match asked {
            None => worker.settle(&mut root, worker.eval.work + slice),
            Some(_) if is_done(root.total()) || worker.thread.halted() => {}
            Some(question) => worker.decide(&mut root, question, worker.eval.work + slice),
        }
        if !paired && !is_done(root.total()) && wants_bounds(control) {
            (paired, opening) = (true, pair_off(worker, &mut root, turn));
        }
        if control.time_left() < late && !is_done(root.total()) {
            let main = asked.unwrap_or_else(|| worker.next_question(&root));
            raise_lower(worker, &mut root, main, worker.eval.work + worker.eval.work / LOWER_SHARE);
        }
        let range = root.total();
        report(range);
        if range.is_exact() && asked.is_none() {
            let known = opening.filter(|&(_, value)| value == range.lower);
            let known = known.map(|(vertex, _)| vec![vertex]);
            return (range, known.or_else(|| best_turn(worker, turn, range)));
        }
        if is_done(range) || worker.thread.halted() {
            return (range, None);
        }
    }
}

/// Whether the search may end, or has ended, short of the value.
fn wants_bounds(control: &Control) -> bool {
    control.time_left().is_some() || control.question().is_some() || control.is_stopped()
}

/// Bounds the root by a greedy pairing and by a matching, which need no search. If Dominator starts
/// and claims one vertex a turn, returns the matching's first move and the value that it secures.
fn pair_off<const W: usize>(
    worker: &Worker<W>,
    root: &mut Node<W>,
    turn: Turn,
) -> Option<(usize, u8)> {
    let (eval, rules) = (&worker.eval, worker.eval.rules);
    eval.tighten(root, eval.by_pairing(root.state, root.turn, |_| ()));
    if !eval.uses(Rule::Pairing) || turn.owed || rules.bias.of(Player::Staller) > 1 {
        return None;
    }
    let found = matching::find(eval.board, eval.board.start, turn.mover)?;
    let range = rules.wins_with(Player::Dominator, turn, found.vertices);
    eval.tighten(root, range.minus(root.offset));
    (turn.mover == Player::Dominator && rules.is_unbiased()).then_some((found.opening, range.upper))
}

/// Raises the lower bound a step at a time, until it comes to the `main` question or the clock passes
/// `limit`. A question far below the value is much cheaper than one near it.
fn raise_lower<const W: usize>(
    worker: &mut Worker<W>,
    root: &mut Node<W>,
    main: Question,
    limit: u64,
) {
    while worker.eval.work < limit && !root.range.is_exact() && !worker.thread.halted() {
        let k = i32::from(root.total().lower);
        if k >= main.k {
            break;
        }
        worker.search(root, Question { k, ..main }, limit);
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
    if !root.range.is_exact() {
        pair_off(worker, &mut root, turn);
    }
    root.total()
}
