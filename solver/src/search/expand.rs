//! Sharing a node's work among its moves.

use super::effort::FIRST_SLICE;
use super::moves::{Child, Move};
use super::{Node, Question, Worker};
use crate::bits::Bits;
use crate::range::{INF, Range};
use crate::{Count, Player};

/// Children with a prior under `LIKELY` are not looked up until the node has cost this much.
const PROBE_ALL_AFTER: f32 = 50.0;
const LIKELY: f32 = 0.1;
/// How much of the belief is spread evenly over the moves, in case the priors are wrong.
const DOUBT: f32 = 0.1;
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

    /// The child with the least of this gets the next slice. Priors are squared, since work given to
    /// a wrong move is wasted again at every level below it.
    fn debt(&self) -> f32 {
        let share = (self.prior * self.prior + LEAST_SHARE) * self.effort.belief;
        (self.effort.work + FIRST_SLICE) / share
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Tightens a node's own bounds through its moves. Returns a move that gives the mover the answer
    /// that he wants, if one is found, and the belief that is left in the hope.
    ///
    /// A `raw` node need not be simplified, and is decided by its moves alone.
    pub(super) fn expand(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
        spent: f32,
        raw: bool,
    ) -> (Option<Move>, f32) {
        let (base, start, mover) = (self.children.len(), self.work, node.turn.mover);
        self.keep_in_step();
        self.list_moves(node);
        let stale = node.state.open.when(raw);
        let visit = Visit { question, spent, base, probed: base, stale, zone: node.state.free };
        let winner = self.share_out(node, visit, limit);
        let children = &self.children[base..];
        let best =
            if mover == self.setting.rules.minimiser() { Range::least } else { Range::greatest };
        let range = children.iter().map(|child| child.node.total()).reduce(best);
        self.tighten(node, range.unwrap_or(Range::UNKNOWN));
        let action = winner.map(|index| self.children[index].action);
        let open = children.iter().filter(|child| child.is_open(question));
        let belief = if let Some(action) = action {
            let surprises = children
                .iter()
                .map(|c| (c.pattern, f32::from(u8::from(c.action == action)) - c.prior));
            self.setting.memory.policy.learn(spent + (self.work - start) as f32, surprises);
            1.0
        } else if mover == question.goal {
            let even = DOUBT / children.len() as f32;
            open.map(|child| ((1.0 - DOUBT) * child.prior + even) * child.effort.belief).sum()
        } else {
            open.map(|child| child.effort.belief).fold(1.0, f32::min)
        };
        self.children.truncate(base);
        (action, belief)
    }

    /// Looks up the children that have not been, until one wins for the mover, or one is open and
    /// the next has a prior under `least`.
    fn probe_children(
        &mut self,
        node: &Node<W>,
        visit: &mut Visit<W>,
        least: f32,
    ) -> Option<usize> {
        let (board, state, turn) = (self.board, node.state, node.turn);
        let Visit { question, stale, .. } = *visit;
        let mut any_open =
            self.children[visit.base..visit.probed].iter().any(|child| child.is_open(question));
        while let Some(&Child { action, prior, .. }) = self.children.get(visit.probed) {
            if any_open && (prior < least || self.team.stopped()) {
                break;
            }
            let child = if action.is_some_and(|vertex| !visit.zone.has(vertex.into())) {
                Node::over(INF)
            } else {
                let (child, chain) = self.probe_move(state, turn, action, stale);
                visit.zone &= chain.map_or(visit.zone, |sets| board.span(state, sets));
                child
            };
            let index = visit.probed;
            visit.probed += 1;
            self.children[index].node = child;
            if question.winner(self.setting.rules.minimiser(), child.total()) == Some(turn.mover) {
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
        let mut probe_all_at = self.work + (PROBE_ALL_AFTER - visit.spent) as u64;
        let mut returning = visit.spent > 0.0;
        loop {
            let least = if self.work >= probe_all_at { 0.0 } else { LIKELY };
            if let Some(winner) = self.probe_children(node, &mut visit, least) {
                return Some(winner);
            }
            if visit.probed == self.children.len() {
                probe_all_at = u64::MAX;
            }
            let (index, slice) = self.choose(&visit, mover)?;
            if self.team.halted() || (self.work >= limit && !returning) {
                return None;
            }
            returning = false;
            let (mut child, start) = (self.children[index].node, self.work);
            let marked = (mover != question.goal && !self.team.alone()).then_some(child.key as u64);
            let marked = marked.filter(|&mark| self.setting.memory.busy.insert(mark));
            let until = limit.min(probe_all_at).min(start.saturating_add(slice));
            let belief = self.search(&mut child, question, until);
            if let Some(mark) = marked {
                self.setting.memory.busy.remove(&mark);
            }
            let Child { node, effort, .. } = &mut self.children[index];
            (*node, effort.belief) = (child, belief);
            effort.work += (self.work - start) as f32;
            if question.winner(self.setting.rules.minimiser(), child.total()) == Some(mover) {
                return Some(index);
            }
        }
    }

    /// The child to work on next, and the most work to give it.
    fn choose(&self, visit: &Visit<W>, mover: Player) -> Option<(usize, u64)> {
        let question = visit.question;
        let children = (visit.base..).zip(&self.children[visit.base..visit.probed]);
        let mut open = children.filter(|(_, child)| child.is_open(question));
        if mover == question.goal {
            // Under his count, her share is halved for each move that a lower bound lags the best.
            let by_bound = mover == Player::Staller && self.setting.rules.count == Count::Dominator;
            let lower = |child: &Child<W>| if by_bound { child.node.total().lower } else { 0 };
            let best = open.clone().map(|(_, child)| lower(child)).max()?;
            let debt =
                |child| Child::debt(child) * f32::from(1u8 << (best - lower(child)).min(MOST_LAG));
            let debts = open.clone().map(|(index, child)| (index, debt(child)));
            let (index, _) = debts.min_by(|a, b| a.1.total_cmp(&b.1))?;
            let slice = (self.children[index].effort.work + FIRST_SLICE) as u64;
            Some((index, if open.nth(1).is_some() { slice } else { u64::MAX }))
        } else {
            let idle = |child: &Child<W>| {
                self.team.alone() || !self.setting.memory.busy.contains(&(child.node.key as u64))
            };
            let (index, _) = open.clone().find(|(_, child)| idle(child)).or_else(|| open.next())?;
            Some((index, u64::MAX))
        }
    }
}
