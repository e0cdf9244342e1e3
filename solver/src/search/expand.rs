//! Sharing a node's work among its moves.

use mbd_core::{Bits, Count, Player};

use super::{Child, FIRST_SLICE, Question, Worker};
use crate::evaluation::{Move, Node};
use crate::range::{INF, Range};

/// Children with a prior under `LIKELY` are not looked up until the node has cost this much.
const PROBE_ALL_AFTER: f32 = 50.0;
const LIKELY: f32 = 0.1;
/// How much of the likelihood is spread evenly over the moves, in case the priors are wrong.
const EXPLORATION: f32 = 0.1;
/// The share of the work that a move gets however small its prior is.
const LEAST_SHARE: f32 = 0.0002;
/// A greater lag says only that the table knows nothing of the child yet.
const MOST_LAG: u8 = 3;

/// One visit to a node.
struct Visit<const W: usize> {
    question: Question,
    /// The work of earlier visits.
    spent: f32,
    /// Where the node's children start in the worker's list, and where those looked up end.
    base: usize,
    probed: usize,
    /// The sets that have not been simplified.
    stale: Bits<W>,
    /// Dominator's moves outside this leave one of Staller's trap chains standing.
    zone: Bits<W>,
}

impl<const W: usize> Child<W> {
    fn is_open(&self, question: Question) -> bool {
        !self.node.total().decides(question.k)
    }

    /// Work over probability: the least gets the next slice. Priors are squared, since work given to
    /// a wrong move is wasted again at every level below it.
    fn levin_cost(&self) -> f32 {
        let share = (self.prior * self.prior + LEAST_SHARE) * self.effort.likelihood;
        (self.effort.work + FIRST_SLICE) / share
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Tightens a node's own bounds through its moves. Returns a move that gives the mover the answer
    /// that he wants, if one is found, and the likelihood that is left in the hypothesis.
    ///
    /// A `raw` node need not be simplified, and is decided by its moves alone.
    pub fn expand(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
        spent: f32,
        raw: bool,
    ) -> (Option<Move>, f32) {
        let (base, start, mover) = (self.children.len(), self.eval.work, node.turn.mover);
        self.thread.synchronise(&self.eval);
        self.order.push_children(&self.eval, node, &mut self.children);
        let stale = node.state.open.when(raw);
        let visit = Visit { question, spent, base, probed: base, stale, zone: node.state.free };
        let winner = self.share_out(node, visit, limit);
        let children = &self.children[base..];
        let best =
            if mover == self.eval.rules.minimiser() { Range::least } else { Range::greatest };
        let range = children.iter().map(|child| child.node.total()).reduce(best);
        self.eval.tighten(node, range.unwrap_or(Range::UNKNOWN));
        let action = winner.map(|index| self.children[index].action);
        let open = children.iter().filter(|child| child.is_open(question));
        let likelihood = if let Some(action) = action {
            let gradients = children
                .iter()
                .map(|c| (c.pattern, f32::from(u8::from(c.action == action)) - c.prior));
            self.heuristics.policy.learn(spent + (self.eval.work - start) as f32, gradients);
            1.0
        } else if mover == question.expected {
            let even = EXPLORATION / children.len() as f32;
            open.map(|child| ((1.0 - EXPLORATION) * child.prior + even) * child.effort.likelihood)
                .sum()
        } else {
            open.map(|child| child.effort.likelihood).fold(1.0, f32::min)
        };
        self.children.truncate(base);
        (action, likelihood)
    }

    /// Looks up the children that have not been, until one wins for the mover, or one is open and
    /// the next has a prior under `least`.
    fn probe_children(
        &mut self,
        node: &Node<W>,
        visit: &mut Visit<W>,
        least: f32,
    ) -> Option<usize> {
        let (board, state, turn) = (self.eval.board, node.state, node.turn);
        let Visit { question, stale, .. } = *visit;
        let mut any_open =
            self.children[visit.base..visit.probed].iter().any(|child| child.is_open(question));
        while let Some(&Child { action, prior, .. }) = self.children.get(visit.probed) {
            if any_open && (prior < least || self.thread.stopped()) {
                break;
            }
            let child = if action.is_some_and(|vertex| !visit.zone.has(vertex.into())) {
                Node::over(INF)
            } else {
                let (child, chain) = self.eval.probe_move(state, turn, action, stale);
                visit.zone &= chain.map_or(visit.zone, |sets| board.span(state, sets));
                child
            };
            let index = visit.probed;
            visit.probed += 1;
            self.children[index].node = child;
            if question.winner(self.eval.rules.minimiser(), child.total()) == Some(turn.mover) {
                return Some(index);
            }
            if self.children[index].is_open(question) {
                any_open = true;
                if visit.spent > 0.0 {
                    self.children[index].effort = self.effort(&child, question);
                }
            }
        }
        None
    }

    /// Gives slices of work to the open children until the node is decided or the clock passes
    /// `limit`. The unlikely ones are looked up once the node has cost enough. On a return visit one
    /// child is entered whatever the clock says, so that each visit gets further.
    fn share_out(&mut self, node: &Node<W>, mut visit: Visit<W>, limit: u64) -> Option<usize> {
        let (mover, question) = (node.turn.mover, visit.question);
        let mut probe_all_at = self.eval.work + (PROBE_ALL_AFTER - visit.spent) as u64;
        let mut returning = visit.spent > 0.0;
        loop {
            let least = if self.eval.work >= probe_all_at { 0.0 } else { LIKELY };
            if let Some(winner) = self.probe_children(node, &mut visit, least) {
                return Some(winner);
            }
            if visit.probed == self.children.len() {
                probe_all_at = u64::MAX;
            }
            let (index, slice) = self.choose(&visit, mover)?;
            if self.thread.halted() || (self.eval.work >= limit && !returning) {
                return None;
            }
            returning = false;
            let (mut child, start) = (self.children[index].node, self.eval.work);
            let marked =
                (mover != question.expected && !self.thread.alone()).then_some(child.key as u64);
            let marked = marked.filter(|&mark| self.heuristics.busy.insert(mark));
            let until = limit.min(probe_all_at).min(start.saturating_add(slice));
            let likelihood = self.search(&mut child, question, until);
            if let Some(mark) = marked {
                self.heuristics.busy.remove(&mark);
            }
            let Child { node, effort, .. } = &mut self.children[index];
            (*node, effort.likelihood) = (child, likelihood);
            effort.work += (self.eval.work - start) as f32;
            if question.winner(self.eval.rules.minimiser(), child.total()) == Some(mover) {
                return Some(index);
            }
        }
    }

    /// The child to work on next, and the most work to give it.
    fn choose(&self, visit: &Visit<W>, mover: Player) -> Option<(usize, u64)> {
        let question = visit.question;
        let children = (visit.base..).zip(&self.children[visit.base..visit.probed]);
        let mut open = children.filter(|(_, child)| child.is_open(question));
        if mover == question.expected {
            // Under his count, her share is halved for each move that a lower bound lags the best.
            let by_bound = mover == Player::Staller && self.eval.rules.count == Count::Dominator;
            let lower = |child: &Child<W>| if by_bound { child.node.total().lower } else { 0 };
            let best = open.clone().map(|(_, child)| lower(child)).max()?;
            let cost = |child| {
                Child::levin_cost(child) * f32::from(1u8 << (best - lower(child)).min(MOST_LAG))
            };
            let costs = open.clone().map(|(index, child)| (index, cost(child)));
            let (index, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let slice = (self.children[index].effort.work + FIRST_SLICE) as u64;
            Some((index, if open.nth(1).is_some() { slice } else { u64::MAX }))
        } else {
            let idle = |child: &Child<W>| {
                self.thread.alone() || !self.heuristics.busy.contains(&(child.node.key as u64))
            };
            let (index, _) = open.clone().find(|(_, child)| idle(child)).or_else(|| open.next())?;
            Some((index, u64::MAX))
        }
    }
}
