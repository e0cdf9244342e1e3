//! Splitting one position into tasks that separate machines can decide.
//!
//! The tasks are the open leaves of one attempt at a proof: every reply of the expected loser, and
//! the likeliest open move of the other. Their answers come back as bounds in the table.
//! Those close the branches above them, and the next split starts from what is left.
//! A position that suits the direct search has no such tasks: each unit gets a [`Share`] of one question.

use ahash::AHashSet;
use mbd_core::{Bits, Bounds, Player};
use serde::{Deserialize, Serialize};

use crate::direct::Share;
use crate::evaluation::Node;
use crate::hypergraph::{Hypergraph, State, layout};
use crate::proof::{Halt, Prover};
use crate::pruning::cut;
use crate::range::Range;
use crate::search::{Question, Worker};
use crate::turn::Turn;

/// The work that each node above the tasks gets, to close it or to weed its children.
const SHALLOW_WORK: u64 = 200;
/// The most levels of replies that a split goes through.
const MAX_DEPTH: usize = 6;

/// What is known of a position, and what to do next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// What the table proves so far.
    pub bounds: Bounds,
    /// Empty if the bounds have met. Neighbours in the list share much of their work.
    pub tasks: Vec<Task>,
}

/// A question about a position that play can reach. It means something only together with the
/// position and the rules that it was split from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The nodes from the root down to the task's own.
    path: Vec<Stage>,
    /// The expected winner.
    pub(crate) goal: Player,
    /// If the task is for the direct search, the effort after which it ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) budget: Option<u64>,
    /// With a budget, its part in asking whether the value is at most some number. A plan of format 1
    /// has a path instead, and the next split takes that question up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) share: Option<(u8, Share)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stage {
    open: [u64; 4],
    free: [u64; 4],
    turn: Turn,
    k: i32,
}

impl Task {
    pub(crate) fn sharing(k: u8, share: Share, budget: u64) -> Self {
        let share = Some((k, share));
        Self { path: Vec::new(), goal: Player::Dominator, budget: Some(budget), share }
    }

    /// Whether both answer the same move, so that one that fails makes the other pointless.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        self.path.split_last().map(|(_, above)| above)
            == other.path.split_last().map(|(_, above)| above)
    }

    /// Searches until the task is decided, or the worker is halted. Returns its question and the winner.
    pub(crate) fn decide<const W: usize>(
        &self,
        worker: &mut Worker<W>,
    ) -> Option<(Question, Option<Player>)> {
        let (mut node, question) = self.path.last()?.node(worker, self.goal)?;
        worker.decide(&mut node, question, u64::MAX);
        Some((question, question.winner(worker.eval.rules.minimiser(), node.total())))
    }
}

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// Writes the lemmas that prove a task's answer.
    pub fn task(&mut self, task: &Task) -> Result<(), Halt> {
        let stage = task.path.last().ok_or(Halt::Untrue)?;
        let place = (stage.state(self.worker.eval.board), stage.turn);
        let (question, winner) = task.decide(self.worker).ok_or(Halt::Untrue)?;
        self.answer(place, question, winner.ok_or(Halt::Stopped)?)
    }
}

impl Stage {
    fn of<const W: usize>(node: &Node<W>, question: Question) -> Self {
        let wide = |bits: Bits<W>| bits.collect::<Bits<4>>().0;
        let k = question.k - i32::from(node.offset);
        Self { open: wide(node.state.open), free: wide(node.state.free), turn: node.turn, k }
    }

    fn state<const W: usize>(&self, board: &Hypergraph<W>) -> State<W> {
        let narrow = |words: [u64; 4]| Bits(std::array::from_fn(|index| words[index]));
        State {
            open: narrow(self.open) & board.start.open,
            free: narrow(self.free) & board.start.free,
        }
    }

    fn node<const W: usize>(
        &self,
        worker: &mut Worker<W>,
        expected: Player,
    ) -> Option<(Node<W>, Question)> {
        let (eval, &Self { turn, k, .. }) = (&mut worker.eval, self);
        let is_legal = turn.taken < eval.rules.bias.of(turn.mover);
        is_legal.then(|| (eval.probe(self.state(eval.board), turn), Question { k, expected }))
    }
}

/// The position cut off at each of its thin places, smallest first.
fn smaller_boards<const W: usize>(board: &Hypergraph<W>, state: State<W>) -> Vec<State<W>> {
    let cuts: Vec<_> = cut::along(board, state, layout::order(board, state)).collect();
    let thin =
        |three: &&[cut::Cut<W>]| three[1].loss <= three[0].loss && three[1].loss < three[2].loss;
    cuts.windows(3).filter(thin).map(|three| three[1].sides[0]).collect()
}

/// Solves the position's smaller boards, the largest only while they stay cheap beside those before.
/// Then gives it as much work again, so that its upper bound is tight.
pub(crate) fn seed<const W: usize>(worker: &mut Worker<W>, turn: Turn) {
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    let most = root.state.free.len() * 3 / 4;
    for state in smaller_boards(worker.eval.board, root.state) {
        let mut smaller = worker.eval.probe(state, turn);
        let limit = if state.free.len() <= most { u64::MAX } else { worker.eval.work * 3 / 2 };
        worker.settle(&mut smaller, limit);
        if !smaller.range.is_exact() {
            break;
        }
    }
    worker.settle(&mut root, 2 * worker.eval.work);
}

/// The nodes above some tasks, each after the last task below it, and with that task's goal.
fn above(tasks: &[Task]) -> impl Iterator<Item = (&Stage, Player)> {
    tasks.iter().enumerate().flat_map(|(index, task)| {
        let next = tasks.get(index + 1).map_or(&[][..], |next| &next.path);
        let shared = task.path.iter().zip(next).take_while(|(a, b)| a == b).count();
        task.path[shared..].iter().rev().skip(1).map(|stage| (stage, task.goal))
    })
}

/// Closes what the `earlier` tasks have decided, and finds at least `wanted` new ones if it can.
pub(crate) fn split<const W: usize>(
    worker: &mut Worker<W>,
    turn: Turn,
    earlier: &[Task],
    wanted: usize,
) -> (Range, Vec<Task>) {
    for (stage, goal) in above(earlier) {
        if let Some((mut node, question)) = stage.node(worker, goal) {
            worker.search(&mut node, question, worker.eval.work + SHALLOW_WORK);
        }
    }
    let mut root = worker.eval.probe(worker.eval.board.start, turn);
    worker.settle(&mut root, worker.eval.work + SHALLOW_WORK * wanted as u64);
    let (mut tasks, mut depth) = (Vec::new(), 0);
    while !root.range.is_exact()
        && (tasks.is_empty() || (tasks.len() < wanted && depth <= MAX_DEPTH))
        && !worker.thread.halted()
    {
        let (mut frontier, question) = (Frontier::default(), worker.next_question(&root));
        frontier.gather(worker, &mut root, question, depth);
        (depth, tasks) = (if frontier.tasks.is_empty() { 0 } else { depth + 1 }, frontier.tasks);
    }
    (root.total(), tasks)
}

/// The tasks found so far, and the way down to the node being looked at.
#[derive(Default)]
struct Frontier {
    tasks: Vec<Task>,
    path: Vec<Stage>,
    seen: AHashSet<u64>,
}

impl Frontier {
    /// Adds the tasks that lie `depth` levels of replies below a node, unless it can be decided here.
    fn gather<const W: usize>(
        &mut self,
        worker: &mut Worker<W>,
        node: &mut Node<W>,
        question: Question,
        depth: usize,
    ) {
        let is_open = |node: &Node<W>| !node.total().decides(question.k);
        if depth > 0 {
            worker.search(node, question, worker.eval.work + SHALLOW_WORK);
        }
        if !is_open(node)
            || !self.seen.insert(worker.own(node, question).hash(node.key, node.turn.mover))
        {
            return;
        }
        let before = self.tasks.len();
        self.path.push(Stage::of(node, question));
        if depth == 0 || node.is_sum {
            let (path, goal) = (self.path.clone(), question.expected);
            self.tasks.push(Task { path, goal, budget: None, share: None });
        } else {
            let is_or_node = node.turn.mover == question.expected;
            for action in worker.moves(node) {
                let (child, _) = worker.eval.probe_move(node.state, node.turn, action, Bits::EMPTY);
                let mut child = child.after(node.offset);
                self.gather(worker, &mut child, question, depth - usize::from(!is_or_node));
                let winner = question.winner(worker.eval.rules.minimiser(), child.total());
                if winner == Some(node.turn.mover) || (is_or_node && winner.is_none()) {
                    break;
                }
            }
            worker.search(node, question, worker.eval.work + SHALLOW_WORK);
            if !is_open(node) {
                self.tasks.truncate(before);
            }
        }
        self.path.pop();
    }
}
