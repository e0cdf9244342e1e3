//! The search: an AND/OR proof search that shares out work by likelihood.
//!
//! Each visit to a node has a budget of work. At an OR node, where the expected winner moves, the
//! moves get work in doubling slices, as in Levin's search: by their learnt priors, and by the
//! likelihood that is left in each. So a wrong try costs a shrinking share and never needs a full
//! refutation. At an AND node every reply must be answered, one after another.
//!
//! Budgets grow without bound even if every table forgets, so the search always ends.

mod cuts;
mod expand;
mod lossy_map;
mod ordering;
mod parts;
mod policy;
mod question;
pub(crate) mod root;
mod threads;

use std::sync::Arc;

use dashmap::DashSet;

use self::lossy_map::LossyMap;
use self::ordering::{Child, MoveOrder};
use self::policy::Policy;
pub(crate) use self::question::Question;
use self::question::{Effort, FIRST_SLICE, LEAST_LIKELIHOOD};
pub(crate) use self::threads::ThreadState;
use crate::drafts::Drafts;
use crate::evaluation::{Evaluator, Move, Node};

/// A hypothesis gets at most this many times the work of its opposite.
const MOST_ODDS: f32 = 30.0;
/// The least work that either gets before the other has a turn.
const LEAST_TURN: u64 = 100;

/// What a solver learns about where to look, and keeps from one position to the next.
pub(crate) struct Heuristics {
    pub policy: Policy,
    /// The [`Effort`] of each open question.
    effort: LossyMap,
    /// The questions that some thread is working on.
    busy: DashSet<u64, ahash::RandomState>,
}

impl Heuristics {
    pub fn new(bytes: usize, threads: usize) -> Self {
        Self {
            policy: Policy::new(bytes / 2),
            effort: LossyMap::new(bytes / 2),
            busy: DashSet::with_capacity_and_hasher(256 * threads, ahash::RandomState::new()),
        }
    }
}

/// One thread's share of a search. It allocates nothing after it is made.
pub(crate) struct Worker<'a, const W: usize> {
    pub eval: Evaluator<'a, W>,
    pub thread: ThreadState<'a>,
    /// What it shares with the others while they write a proof.
    pub drafts: Option<Arc<Drafts<W>>>,
    heuristics: &'a Heuristics,
    order: MoveOrder<'a>,
    /// The children of every node on the current path.
    children: Vec<Child<W>>,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(
        eval: Evaluator<'a, W>,
        heuristics: &'a Heuristics,
        thread: ThreadState<'a>,
    ) -> Self {
        let children = Vec::with_capacity((eval.board.start.free.len() + 2).pow(2));
        let order = MoveOrder::new(&heuristics.policy);
        Self { eval, thread, drafts: None, heuristics, order, children }
    }

    /// The node's moves, the likeliest first. Not for the inner loop.
    pub fn moves(&mut self, node: &Node<W>) -> Vec<Move> {
        let base = self.children.len();
        self.order.push_children(&self.eval, node, &mut self.children);
        self.children.drain(base..).map(|child| child.action).collect()
    }

    /// Turns a question about a node's total into one about its own position.
    pub fn own(&self, node: &Node<W>, question: Question) -> Question {
        let k = (question.k - i32::from(node.offset)).min(self.eval.longest_game(node.state));
        Question { k, ..question }
    }

    /// What all threads have spent on a question about a node's total.
    fn effort(&self, node: &Node<W>, question: Question) -> Effort {
        let hash = self.own(node, question).hash(node.key, node.turn.mover);
        Effort::unpack(self.heuristics.effort.get(hash))
    }

    /// Tightens `node` until its total decides the question, or the clock passes `limit`. Returns the
    /// likelihood that is left in the hypothesis.
    ///
    /// Whatever happens, the node's bounds stay true, and they may be tighter than was asked.
    pub fn search(&mut self, node: &mut Node<W>, question: Question, limit: u64) -> f32 {
        if node.total().decides(question.k) {
            return 1.0;
        }
        let (start, mut unfinished) = (self.eval.work, None);
        if node.is_sum {
            unfinished = self.search_parts(node, question, limit).err();
        } else {
            self.eval.tighten(node, self.eval.stored(node.key).of(node.turn.mover));
        }
        if node.total().decides(question.k) {
            return 1.0;
        }
        let own = self.own(node, question);
        let likelihood = unfinished
            .unwrap_or_else(|| self.visit(node, own, limit, self.effort(node, question).work));
        if !node.range.decides(own.k) {
            let more = (self.eval.work - start) as f32;
            let add = |word| Effort { work: Effort::unpack(word).work + more, likelihood }.pack();
            self.heuristics.effort.update(own.hash(node.key, node.turn.mover), add);
        }
        likelihood
    }

    /// Searches a node's own position, on which `spent` was spent before, and stores what is proved.
    fn visit(&mut self, node: &mut Node<W>, question: Question, limit: u64, spent: f32) -> f32 {
        let (start, known, mut likelihood) = (self.eval.work, node.range, 1.0);
        self.eval.work += 1;
        if spent == 0.0 {
            self.eval.tighten(node, self.eval.by_pairing(node.state, node.turn, |_| ()));
        }
        if !node.range.decides(question.k) {
            self.thread.enter(node.key, node.turn.mover, question.k);
            self.search_cuts(node, question, limit, spent);
            if !node.range.decides(question.k) {
                likelihood = self.expand(node, question, limit, spent, false).1;
            }
            if self.thread.leave() {
                self.eval.tighten(node, self.eval.stored(node.key).of(node.turn.mover));
            }
        }
        if node.range != known {
            let work = spent as u64 + self.eval.work - start;
            self.eval.store(node.key, node.turn.mover, node.range, work);
        }
        likelihood
    }

    /// Works towards a node's exact value, lowering its upper bound one step at a time.
    pub fn settle(&mut self, node: &mut Node<W>, limit: u64) {
        while !node.range.is_exact() && !self.thread.halted() {
            let question = self.next_question(node);
            self.decide(node, question, limit);
            if self.eval.work >= limit {
                break;
            }
        }
    }

    /// Asks for one less than the upper bound. Those mostly come early and cheaply, so the first
    /// hypothesis is that it is the value.
    pub fn next_question(&self, node: &Node<W>) -> Question {
        let k = i32::from(node.offset)
            + self.eval.longest_game(node.state).min(i32::from(node.range.upper) - 1);
        Question { k, expected: self.eval.rules.minimiser().opponent() }
    }

    /// As [`Self::search`], but shares the work with the opposite hypothesis, by the likelihood in each.
    pub fn decide(&mut self, node: &mut Node<W>, question: Question, limit: u64) {
        let hypotheses =
            [question, Question { expected: question.expected.opponent(), ..question }];
        let mut efforts = hypotheses.map(|hypothesis| self.effort(node, hypothesis));
        loop {
            let [first, other] = efforts;
            let odds = (first.likelihood / other.likelihood).clamp(1.0 / MOST_ODDS, MOST_ODDS);
            let which = usize::from(odds * (other.work + FIRST_SLICE) < first.work + FIRST_SLICE);
            let start = self.eval.work;
            let effort = &mut efforts[which];
            let until = limit.min(start + LEAST_TURN + effort.work as u64 / 2);
            effort.likelihood = self.search(node, hypotheses[which], until).max(LEAST_LIKELIHOOD);
            effort.work += (self.eval.work - start) as f32;
            if node.total().decides(question.k) || self.eval.work >= limit || self.thread.halted() {
                break;
            }
        }
    }
}
