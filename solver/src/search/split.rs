//! Splitting one position into tasks that separate machines can decide.
//!
//! The tasks are the open leaves of one attempt at a proof: every reply of the player whom we hope to
//! refute, and the likeliest open move of the other. Their answers come back as bounds in the table.
//! Those close the branches above them, and the next split starts from what is left.

use ahash::AHashSet;
use serde::{Deserialize, Serialize};

use super::{Node, Question, Setting, Turn, Worker};
use crate::bits::Bits;
use crate::board::{Board, State, with_board};
use crate::pruning::cut;
use crate::range::Range;
use crate::{Bounds, Control, Error, Player, Position, layout};

/// The work that each node above the tasks gets, to close it or to weed its children.
const GLANCE: u64 = 200;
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
    goal: Player,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stage {
    open: [u64; 4],
    free: [u64; 4],
    turn: Turn,
    k: i32,
}

impl Task {
    /// Whether both answer the same move, so that one that fails makes the other pointless.
    #[must_use]
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        self.path.split_last().map(|(_, above)| above)
            == other.path.split_last().map(|(_, above)| above)
    }

    /// The task's own node and question.
    pub(super) fn node<const W: usize>(
        &self,
        worker: &mut Worker<W>,
    ) -> Option<(Node<W>, Question)> {
        self.path.last()?.node(worker, self.goal)
    }

    pub(super) fn place<const W: usize>(&self, board: &Board<W>) -> Option<(State<W>, Turn)> {
        self.path.last().map(|stage| (stage.state(board), stage.turn))
    }
}

impl Stage {
    fn of<const W: usize>(node: &Node<W>, question: Question) -> Self {
        let wide = |bits: Bits<W>| bits.collect::<Bits<4>>().0;
        Self {
            open: wide(node.state.open),
            free: wide(node.state.free),
            turn: node.turn,
            k: question.k - i32::from(node.offset),
        }
    }

    fn state<const W: usize>(&self, board: &Board<W>) -> State<W> {
        let narrow = |words: [u64; 4]| Bits(std::array::from_fn(|index| words[index]));
        State {
            open: narrow(self.open) & board.start.open,
            free: narrow(self.free) & board.start.free,
        }
    }

    fn node<const W: usize>(
        &self,
        worker: &mut Worker<W>,
        goal: Player,
    ) -> Option<(Node<W>, Question)> {
        let legal = self.turn.taken < worker.setting.rules.bias.of(self.turn.mover);
        legal.then(|| {
            (worker.probe(self.state(worker.board), self.turn), Question { k: self.k, goal })
        })
    }
}

/// The position cut off at each of its thin places, smallest first.
fn smaller_boards<const W: usize>(board: &Board<W>, state: State<W>) -> Vec<State<W>> {
    let cuts: Vec<_> = cut::along(board, state, layout::order(board, state)).collect();
    let thin =
        |three: &&[cut::Cut<W>]| three[1].loss <= three[0].loss && three[1].loss < three[2].loss;
    cuts.windows(3).filter(thin).map(|three| three[1].sides[0]).collect()
}

/// Solves the position's smaller boards, on every thread of the current pool, the largest only while
/// they stay cheap beside those before. Then gives it as much work again, so that its upper bound is tight.
pub(crate) fn seed(position: &Position, first: Player, setting: Setting, control: &Control) {
    with_board!(position, |board| {
        Worker::broadcast(board, setting, control, |worker| {
            let turn = Turn::first(first, setting.rules);
            let mut root = worker.probe(board.start, turn);
            let most = root.state.free.len() * 3 / 4;
            for state in smaller_boards(board, root.state) {
                let mut smaller = worker.probe(state, turn);
                let limit = if state.free.len() <= most { u64::MAX } else { worker.work * 3 / 2 };
                worker.settle(&mut smaller, limit);
                if !smaller.range.is_exact() {
                    break;
                }
            }
            worker.settle(&mut root, 2 * worker.work);
        });
    });
}

/// Closes what the `earlier` tasks have decided, and finds at least `wanted` new ones if it can.
pub(crate) fn split(
    position: &Position,
    first: Player,
    earlier: &[Task],
    wanted: usize,
    setting: Setting,
    control: &Control,
) -> Result<Split, Error> {
    let turn = Turn::first(first, setting.rules);
    let (range, tasks) = with_board!(position, |board| {
        Worker::solo(board, setting, control, |worker| worker.split(turn, earlier, wanted))
    });
    setting.consistent(range).map(|()| Split { bounds: range.into(), tasks })
}

/// Decides a task on every thread of the current pool. Returns whether it came out as was hoped.
pub(crate) fn attempt(
    position: &Position,
    task: &Task,
    setting: Setting,
    control: &Control,
) -> Result<Option<bool>, Error> {
    let winners = with_board!(position, |board| {
        Worker::broadcast(board, setting, control, |worker| {
            let (mut node, question) = task.node(worker)?;
            worker.decide(&mut node, question, u64::MAX);
            question.winner(setting.rules.minimiser(), node.total())
        })
    });
    setting.consistent(Range::UNKNOWN)?;
    Ok(winners.into_iter().flatten().next().map(|winner| winner == task.goal))
}

/// The tasks found so far, and the way down to the node being looked at.
#[derive(Default)]
struct Frontier {
    tasks: Vec<Task>,
    path: Vec<Stage>,
    seen: AHashSet<u64>,
}

impl<const W: usize> Worker<'_, W> {
    fn split(&mut self, turn: Turn, earlier: &[Task], wanted: usize) -> (Range, Vec<Task>) {
        for (index, task) in earlier.iter().enumerate() {
            // Each node is looked at once, after the last task below it.
            let next = earlier.get(index + 1).map_or(&[][..], |next| &next.path);
            let shared = task.path.iter().zip(next).take_while(|(a, b)| a == b).count();
            for stage in task.path[shared..].iter().rev().skip(1) {
                if let Some((mut node, question)) = stage.node(self, task.goal) {
                    self.search(&mut node, question, self.work + GLANCE);
                }
            }
        }
        let mut root = self.probe(self.board.start, turn);
        self.settle(&mut root, self.work + GLANCE * wanted as u64);
        let (mut tasks, mut depth) = (Vec::new(), 0);
        while !root.range.is_exact()
            && (tasks.is_empty() || (tasks.len() < wanted && depth <= MAX_DEPTH))
            && !self.team.halted()
        {
            let (mut frontier, question) = (Frontier::default(), self.next_question(&root));
            self.gather(&mut root, question, depth, &mut frontier);
            (depth, tasks) =
                (if frontier.tasks.is_empty() { 0 } else { depth + 1 }, frontier.tasks);
        }
        (root.total(), tasks)
    }

    /// Adds the tasks that lie `depth` levels of replies below a node, unless it can be decided here.
    fn gather(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        depth: usize,
        frontier: &mut Frontier,
    ) {
        let is_open = |node: &Node<W>| !node.total().decides(question.k);
        if depth > 0 {
            self.search(node, question, self.work + GLANCE);
        }
        if !is_open(node)
            || !frontier.seen.insert(self.own(node, question).hash(node.key, node.turn.mover))
        {
            return;
        }
        let before = frontier.tasks.len();
        frontier.path.push(Stage::of(node, question));
        if depth == 0 || node.split {
            frontier.tasks.push(Task { path: frontier.path.clone(), goal: question.goal });
        } else {
            let hoped_for = node.turn.mover == question.goal;
            for action in self.moves(node) {
                let mut child = self
                    .probe_move(node.state, node.turn, action, Bits::EMPTY)
                    .0
                    .after(node.offset);
                self.gather(&mut child, question, depth - usize::from(!hoped_for), frontier);
                let winner = question.winner(self.setting.rules.minimiser(), child.total());
                if winner == Some(node.turn.mover) || (hoped_for && winner.is_none()) {
                    break;
                }
            }
            self.search(node, question, self.work + GLANCE);
            if !is_open(node) {
                frontier.tasks.truncate(before);
            }
        }
        frontier.path.pop();
    }
}
