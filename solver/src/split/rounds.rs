//! The rounds of a position that suits the direct search.
//!
//! Neither the value nor the best moves are known, so a round pursues several attempts at a proof at
//! once, and every task has a budget: a wrong guess cannot hold the round up. A task that outran its
//! budget is replaced by its moves while there is room, and otherwise the budget grows.
//!
//! The guesses only choose the tasks. A bound comes from a task's answer, or from all of a node's moves.

use std::cmp::Reverse;

use ahash::{AHashMap, AHashSet};

use super::{SHALLOW_WORK, Stage, Task, above};
use crate::direct::Board;
use crate::evaluation::Node;
use crate::hypergraph::Bits;
use crate::range::{INF, Range};
use crate::search::{Question, Worker};
use crate::turn::Turn;
use crate::{Count, Player};

/// The budget of the first round's tasks.
const FIRST_BUDGET: u64 = 2000;
/// About how much more a task costs once the lower bound has risen.
const STEP_COST: u64 = 5;
/// The work that an answer passes for in the table, so that it outlasts all else.
const PRECIOUS: u64 = 1 << 40;

/// Puts an answer into the table, for the task's position and those in the `rest` of its turn.
pub(crate) fn record<const W: usize>(
    worker: &mut Worker<W>,
    task: &Task,
    range: Range,
    rest: &[usize],
) {
    let Some((mut state, mut turn)) = task.place(worker.eval.board) else { return };
    let mut rest = rest.iter();
    loop {
        let mut node = worker.eval.probe(state, turn);
        keep(worker, &mut node, range);
        let Some(&vertex) = rest.next() else { break };
        (state, turn, _) = worker.eval.play(state, turn, Some(vertex as u8));
    }
}

/// Adds bounds for a node's total to it, and to the table.
fn keep<const W: usize>(worker: &Worker<W>, node: &mut Node<W>, total: Range) {
    if !node.range.is_exact() {
        worker.eval.tighten(node, total.minus(node.offset));
        worker.eval.store(node.key, node.turn.mover, node.range, PRECIOUS);
    }
}

/// Where an open node's moves lead, the most promising first.
fn children<const W: usize>(worker: &mut Worker<W>, node: &Node<W>) -> Vec<Node<W>> {
    let (eval, Node { state, turn, offset, .. }) = (&mut worker.eval, *node);
    let candidates = eval.candidates(state, turn);
    let vertices = Board::within(eval.board, state).by_promise(eval.rules, turn.mover);
    let moves = vertices.into_iter().filter(|&v| candidates.has(v)).map(|v| Some(v as u8));
    let moves = moves.chain(eval.may_pass(turn).then_some(None));
    moves.map(|action| eval.probe_move(state, turn, action, Bits::EMPTY).0.after(offset)).collect()
}

/// Bounds a node by all its children.
fn back_up<const W: usize>(worker: &Worker<W>, node: &mut Node<W>, children: &[Node<W>]) {
    let is_minimiser = node.turn.mover == worker.eval.rules.minimiser();
    let best = if is_minimiser { Range::least } else { Range::greatest };
    keep(worker, node, children.iter().map(Node::total).reduce(best).unwrap_or(Range::UNKNOWN));
}

/// Closes what the `earlier` tasks have decided, and finds about `wanted` new ones.
pub(crate) fn next<const W: usize>(
    worker: &mut Worker<W>,
    turn: Turn,
    earlier: &[Task],
    wanted: usize,
) -> (Range, Vec<Task>) {
    for (stage, goal) in above(earlier) {
        if let Some((mut node, _)) = stage.node(worker, goal).filter(|n| !n.0.range.is_exact()) {
            let children = children(worker, &node);
            back_up(worker, &mut node, &children);
        }
    }
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    if earlier.is_empty() {
        worker.settle(&mut root, worker.eval.work + 2 * SHALLOW_WORK);
    }
    let past = Past::of(worker, earlier);
    while !root.range.is_exact() && !worker.thread.halted() {
        let range = root.total();
        let mut round = widest_round(worker, &mut root, &past, wanted);
        if root.total() == range && !round.tasks.is_empty() {
            let budget = past.next_budget(root.range.lower.into(), &round.tasks);
            round.tasks.iter_mut().for_each(|task| task.budget = Some(budget));
            return (range, round.tasks);
        }
    }
    (root.total(), Vec::new())
}

/// The two most urgent attempts, and as much more as keeps the tasks within `wanted`.
fn widest_round<'a, const W: usize>(
    worker: &mut Worker<W>,
    root: &mut Node<W>,
    past: &'a Past,
    wanted: usize,
) -> Round<'a> {
    let (rules, k) = (worker.eval.rules, i32::from(root.total().lower));
    let (minimiser, maximiser) = (rules.minimiser(), rules.minimiser().opponent());
    let mut attempts = vec![(k, maximiser), (k, minimiser), (k + 1, minimiser)];
    // A lower bound is taken to be short of the value until its question has proved hard.
    if !past.outran.values().any(|&asked| asked == i32::from(root.range.lower)) {
        attempts.swap(1, 2);
    }
    // If she never wins, her count would have to climb through every length of game.
    if root.range.upper == INF && rules.count == Count::Staller {
        let longest = worker.eval.longest_game(root.state) + i32::from(root.offset);
        attempts.insert(1, (longest, maximiser));
    }
    let mut plan = |breadth: Breadth| {
        let (tasks, path, seen) = Default::default();
        let mut round = Round { past, breadth, room: breadth.room, tasks, path, seen };
        for &(k, expected) in &attempts[..breadth.attempts] {
            round.gather(worker, root, Question { k, expected }, expected);
        }
        round
    };
    let widenings: [fn(Breadth) -> Breadth; 3] = [
        |old| Breadth { attempts: old.attempts + 1, ..old },
        |old| Breadth { room: old.room * 3 / 2 + 1, ..old },
        |old| Breadth { guesses: (old.guesses * 3).div_ceil(2), ..old },
    ];
    let mut round = plan(Breadth { attempts: 2, guesses: 1, room: 0 });
    loop {
        let before = round.tasks.len();
        for widen in widenings {
            let wider = Some(widen(round.breadth)).filter(|new| new.attempts <= attempts.len());
            round = wider.map(&mut plan).filter(|new| new.tasks.len() <= wanted).unwrap_or(round);
        }
        if round.tasks.len() <= before {
            return round;
        }
    }
}

/// What the last round tells of where the work lies.
#[derive(Default)]
struct Past {
    budget: Option<u64>,
    /// The tasks that were left open, each with the root's question.
    outran: AHashMap<Stage, i32>,
    /// For the others, the root's question and the cost.
    decided: Vec<(i32, u64)>,
    /// The nodes above the tasks.
    split: AHashSet<Stage>,
    /// The cost of the tasks at or below a position, whatever they asked.
    costs: AHashMap<Stage, u64>,
}

impl Past {
    fn of<const W: usize>(worker: &mut Worker<W>, tasks: &[Task]) -> Self {
        let mut past =
            Self { budget: tasks.first().and_then(|task| task.budget), ..Self::default() };
        for task in tasks {
            let Some((last, above)) = task.path.split_last() else { continue };
            let Some((node, question)) = last.node(worker, task.goal) else { continue };
            if node.total().decides(question.k) {
                past.decided.push((task.path[0].k, task.cost));
            } else {
                past.outran.insert(last.clone(), task.path[0].k);
            }
            past.split.extend(above.iter().cloned());
            for stage in &task.path {
                *past.costs.entry(Stage { k: 0, ..*stage }).or_default() += task.cost;
            }
        }
        past
    }

    /// While the root's `lower` bound stands still, the budget grows two to four times: the more, the
    /// more of the `tasks` are asked again.
    fn next_budget(&self, lower: i32, tasks: &[Task]) -> u64 {
        let Some(budget) = self.budget else { return FIRST_BUDGET };
        let passed = self.decided.iter().filter(|&&(k, _)| k < lower);
        if let Some(cost) = passed.map(|&(_, cost)| cost).max() {
            return budget.max(cost.saturating_mul(STEP_COST));
        }
        let ends = tasks.iter().filter_map(|task| task.path.last());
        let again = ends.filter(|end| self.outran.contains_key(*end)).count();
        (budget as f64 * (2.0 + 2.0 * again as f64 / tasks.len().max(1) as f64)) as u64
    }
}

/// How much a round takes on.
#[derive(Clone, Copy)]
struct Breadth {
    attempts: usize,
    /// The moves of the expected winner that are tried at once.
    guesses: usize,
    /// How many of the tasks that were left open are split.
    room: usize,
}

/// The tasks found so far, and the way down to the node being looked at.
struct Round<'a> {
    past: &'a Past,
    breadth: Breadth,
    /// What is left of the breadth's room.
    room: usize,
    tasks: Vec<Task>,
    path: Vec<Stage>,
    seen: AHashSet<(u128, Turn, i32)>,
}

impl Round<'_> {
    /// Adds the open leaves of an attempt to prove that the expected player wins a node. They lie below
    /// at least one move of the other. If `goal` loses the node, its siblings are pointless.
    fn gather<const W: usize>(
        &mut self,
        worker: &mut Worker<W>,
        node: &mut Node<W>,
        question: Question,
        goal: Player,
    ) {
        let is_open = |node: &Node<W>| !node.total().decides(question.k);
        if !is_open(node) {
            return;
        }
        let (stage, mover, before) = (Stage::of(node, question), node.turn.mover, self.tasks.len());
        let name = (node.key, node.turn, stage.k);
        let mut splits = self.path.iter().all(|above| above.turn.mover == question.expected)
            || self.past.split.contains(&stage);
        let is_hard = self.past.outran.contains_key(&stage) && !self.seen.contains(&name);
        if !splits && is_hard && self.room > 0 {
            (splits, self.room) = (true, self.room - 1);
        }
        self.path.push(stage);
        if splits {
            let mut children = children(worker, node);
            back_up(worker, node, &children);
            // The move that was hardest to refute is the likeliest to win.
            children.sort_by_cached_key(|child| {
                Reverse(self.past.costs.get(&Stage { k: 0, ..Stage::of(child, question) }))
            });
            let mut left =
                if mover == question.expected { self.breadth.guesses } else { usize::MAX };
            for index in 0..children.len() {
                if left > 0 && is_open(node) && is_open(&children[index]) {
                    self.gather(worker, &mut children[index], question, mover.opponent());
                    left -= usize::from(is_open(&children[index]));
                    back_up(worker, node, &children);
                }
            }
            if !is_open(node) {
                self.tasks.truncate(before);
            }
        } else if self.seen.insert(name) {
            self.tasks.push(Task { path: self.path.clone(), goal, budget: None, cost: 0 });
        }
        self.path.pop();
    }
}
