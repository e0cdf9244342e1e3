//! The search: an AND/OR proof search that shares out work by belief.
//!
//! Each visit to a node has a budget of work. Where the player whom we hope to prove right is to
//! move, her moves get work in doubling slices, as in Levin's search: by their learnt priors, and by
//! the belief that is left in each. So a wrong try costs a shrinking share and never needs a full
//! refutation. Where the other player moves, every reply must be answered, one after another.
//!
//! Budgets grow without bound even if every table forgets, so the search always ends.

mod divide;
mod effort;
mod expand;
mod hints;
mod keys;
mod moves;
mod node;
mod parts;
mod policy;
mod probe;
mod prove;
mod root;
mod sight;
mod split;
mod team;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dashmap::DashSet;
use mbd_storage::Table;

use self::effort::{Effort, FIRST_SLICE, LEAST_BELIEF};
use self::hints::Hints;
use self::keys::Keys;
use self::moves::Child;
use self::node::{Node, Question};
use self::policy::{Patterns, Policy};
pub use self::prove::{Lemmas, Proofs};
pub(crate) use self::prove::{adopt, prove, prove_task};
pub(crate) use self::root::solve;
pub use self::split::{Split, Task};
pub(crate) use self::split::{attempt, seed, split};
use self::team::Team;
use crate::board::{Board, State};
use crate::pruning::{Rule, Switches};
use crate::range::{INF, Range};
use crate::turn::Turn;
use crate::{Control, Count, Error, Rules};

/// A hope gets at most this many times the work of its opposite.
const MOST_ODDS: f32 = 30.0;
/// The least work that either gets before the other has a turn.
const LEAST_TURN: u64 = 100;

/// What a solver learns about where to look, and keeps from one position to the next.
pub(crate) struct Memory {
    pub policy: Policy,
    /// The [`Effort`] of each open question.
    effort: Hints,
    /// The questions that some thread is working on.
    busy: DashSet<u64, ahash::RandomState>,
}

impl Memory {
    pub fn new(bytes: usize, threads: usize) -> Self {
        Self {
            policy: Policy::new(bytes / 2),
            effort: Hints::new(bytes / 2),
            busy: DashSet::with_capacity_and_hasher(256 * threads, ahash::RandomState::new()),
        }
    }
}

/// What the search of one position is given.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub table: &'a Table,
    pub memory: &'a Memory,
    /// Whether the calling thread is one of the solver's pool.
    pub pooled: bool,
    pub rules: Rules,
    pub switches: Switches,
    #[cfg(feature = "faults")]
    pub fault: Option<crate::Fault>,
}

/// One thread's share of a search. It allocates nothing after it is made.
struct Worker<'a, const W: usize> {
    board: &'a Board<W>,
    setting: Setting<'a>,
    team: Team<'a>,
    keys: Keys<W>,
    patterns: Box<Patterns>,
    /// The children of every node on the current path.
    children: Vec<Child<W>>,
    /// Room for sorting one node's moves.
    scored: Vec<u64>,
    /// The clock for budgets: positions relabelled, and nodes expanded.
    work: u64,
}

impl Setting<'_> {
    /// Fails if a result, or anything else that was proved, contradicts itself.
    fn consistent(self, range: Range) -> Result<(), Error> {
        if range.lower > range.upper || self.table.contradicted() {
            Err(Error::Contradiction)
        } else {
            Ok(())
        }
    }
}

impl<'a, const W: usize> Worker<'a, W> {
    fn new(board: &'a Board<W>, setting: Setting<'a>, team: Team<'a>) -> Self {
        let order = board.start.free.len();
        let (keys, children) =
            (Keys::new(order, setting.rules), Vec::with_capacity((order + 2) * (order + 2)));
        Self {
            board,
            setting,
            team,
            keys,
            patterns: Patterns::new(),
            children,
            scored: Vec::with_capacity(order + 1),
            work: 0,
        }
    }

    /// Runs `job` on every thread of the current pool. When one returns, the others are halted.
    fn broadcast<T: Send>(
        board: &Board<W>,
        setting: Setting,
        control: &Control,
        job: impl Fn(&mut Worker<W>) -> T + Sync,
    ) -> Vec<T> {
        if !setting.pooled {
            return vec![Self::solo(board, setting, control, job)];
        }
        let done = AtomicBool::new(false);
        rayon::broadcast(|context| {
            let team = Team::new(control, &done, context.index(), context.num_threads());
            let result = job(&mut Worker::new(board, setting, team));
            done.store(true, Relaxed);
            result
        })
    }

    /// Runs `job` on this thread alone.
    fn solo<T>(
        board: &Board<W>,
        setting: Setting,
        control: &Control,
        job: impl FnOnce(&mut Worker<W>) -> T,
    ) -> T {
        job(&mut Worker::new(board, setting, Team::new(control, &AtomicBool::new(false), 0, 1)))
    }

    fn uses(&self, rule: Rule) -> bool {
        self.setting.switches.has(rule)
    }

    /// No finite value is above this. The other player takes a vertex between any two counted turns,
    /// and each of Dominator's hits a new set.
    fn longest(&self, state: State<W>) -> i32 {
        let (sets, vertices) = (state.open.len(), state.free.len());
        let turns = match self.setting.rules.count {
            Count::None => 0,
            _ if !self.uses(Rule::NoSkip) => vertices,
            Count::Dominator => sets.min(vertices.div_ceil(2)),
            Count::Staller => vertices.div_ceil(2),
        };
        turns.min(usize::from(INF) - 1) as i32
    }

    /// Adds proven bounds for a node's own position.
    fn tighten(&self, node: &mut Node<W>, range: Range) {
        node.range = node.range.meet(range);
        if i32::from(node.range.lower) > self.longest(node.state) {
            node.range.lower = INF;
        }
    }

    /// Turns a question about a node's total into one about its own position.
    fn own(&self, node: &Node<W>, question: Question) -> Question {
        Question {
            k: (question.k - i32::from(node.offset)).min(self.longest(node.state)),
            ..question
        }
    }

    /// What all threads have spent on a question about a node's total.
    fn effort(&self, node: &Node<W>, question: Question) -> Effort {
        let hash = self.own(node, question).hash(node.key, node.turn.mover);
        Effort::unpack(self.setting.memory.effort.get(hash))
    }

    /// Tightens `node` until its total decides the question, or the clock passes `limit`. Returns the
    /// belief that is left in the hope.
    ///
    /// Whatever happens, the node's bounds stay true, and they may be tighter than was asked.
    fn search(&mut self, node: &mut Node<W>, question: Question, limit: u64) -> f32 {
        if node.total().decides(question.k) {
            return 1.0;
        }
        let (start, mut unfinished) = (self.work, None);
        if node.split {
            unfinished = self.search_parts(node, question, limit).err();
        } else {
            self.tighten(node, self.stored(node.key).of(node.turn.mover));
        }
        if node.total().decides(question.k) {
            return 1.0;
        }
        let own = self.own(node, question);
        let belief = unfinished
            .unwrap_or_else(|| self.visit(node, own, limit, self.effort(node, question).work));
        if !node.range.decides(own.k) {
            let more = (self.work - start) as f32;
            let add = |word| Effort { work: Effort::unpack(word).work + more, belief }.pack();
            self.setting.memory.effort.update(own.hash(node.key, node.turn.mover), add);
        }
        belief
    }

    /// Searches a node's own position, on which `spent` was spent before, and stores what is proved.
    fn visit(&mut self, node: &mut Node<W>, question: Question, limit: u64, spent: f32) -> f32 {
        let (start, known, mut belief) = (self.work, node.range, 1.0);
        self.work += 1;
        if spent == 0.0 {
            self.tighten(node, self.by_pairing(node.state, node.turn, |_| ()));
        }
        if !node.range.decides(question.k) {
            self.team.enter(node.key, node.turn.mover, question.k);
            self.divide(node, question, limit, spent);
            if !node.range.decides(question.k) {
                belief = self.expand(node, question, limit, spent, false).1;
            }
            if self.team.leave() {
                self.tighten(node, self.stored(node.key).of(node.turn.mover));
            }
        }
        if node.range != known {
            self.store(node.key, node.turn.mover, node.range, spent as u64 + self.work - start);
        }
        belief
    }

    /// Works towards a node's exact value, lowering its upper bound one step at a time.
    fn settle(&mut self, node: &mut Node<W>, limit: u64) {
        while !node.range.is_exact() && !self.team.halted() {
            let question = self.next_question(node);
            self.decide(node, question, limit);
            if self.work >= limit {
                break;
            }
        }
    }

    /// Asks for one less than the upper bound. Those mostly come early and cheaply, so the first
    /// hope is that it is the value.
    fn next_question(&self, node: &Node<W>) -> Question {
        let k =
            i32::from(node.offset) + self.longest(node.state).min(i32::from(node.range.upper) - 1);
        Question { k, goal: self.setting.rules.minimiser().opponent() }
    }

    /// As [`Self::search`], but shares the work with the opposite hope, by the belief in each.
    fn decide(&mut self, node: &mut Node<W>, question: Question, limit: u64) {
        let hopes = [question, Question { goal: question.goal.opponent(), ..question }];
        let mut efforts = hopes.map(|hope| self.effort(node, hope));
        loop {
            let [hoped, other] = efforts;
            let odds = (hoped.belief / other.belief).clamp(1.0 / MOST_ODDS, MOST_ODDS);
            let which = usize::from(odds * (other.work + FIRST_SLICE) < hoped.work + FIRST_SLICE);
            let start = self.work;
            let effort = &mut efforts[which];
            let until = limit.min(start + LEAST_TURN + effort.work as u64 / 2);
            effort.belief = self.search(node, hopes[which], until).max(LEAST_BELIEF);
            effort.work += (self.work - start) as f32;
            if node.total().decides(question.k) || self.work >= limit || self.team.halted() {
                break;
            }
        }
    }
}
