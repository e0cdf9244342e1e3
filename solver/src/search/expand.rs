//! Searching a node's moves.

use super::policy::{PASS, Pattern, Patterns, urgency};
use super::{Node, Question, Turn, Worker};
use crate::bits::Bits;
use crate::pruning::{Rule, dominated};
use crate::range::{INF, Range};
use crate::{Player, Skip};

/// The work that a move gets on its first try.
const FIRST_SLICE: f32 = 30.0;
/// The work that a node must have cost before its relaxations are worth looking up.
const RELAX_AFTER: f32 = 60.0;

/// A vertex to claim, or `None` for a pass.
pub(super) type Move = Option<u8>;

#[derive(Clone, Copy)]
pub(super) struct Child<const W: usize> {
    action: Move,
    pattern: Pattern,
    prior: f32,
    spent: f32,
    /// Its offset counts the move that leads to it.
    node: Node<W>,
}

impl<const W: usize> Child<W> {
    /// The child with the least of this gets the next slice.
    fn debt(&self) -> f32 {
        (self.spent + FIRST_SLICE) / (self.prior * self.prior.sqrt() + 0.001)
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Tightens a node's own bounds through its moves, and returns a move that gives the mover the
    /// answer that he wants, if one is found.
    ///
    /// A `raw` node need not be simplified, and is decided by its moves alone.
    pub(super) fn expand(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
        spent: f32,
        raw: bool,
    ) -> Option<Move> {
        let (base, start) = (self.children.len(), self.work);
        self.keep_in_step();
        self.list_moves(node);
        let winner = self.probe_children(node, base, question, raw).or_else(|| {
            let wait =
                if raw { f32::INFINITY } else { RELAX_AFTER - spent - (self.work - start) as f32 };
            self.share_out(node, base, question, limit, wait, spent > 0.0)
        });
        let children = &self.children[base..];
        let ranges = children.iter().map(|child| child.node.total());
        let best = if node.turn.mover == Player::Dominator { u8::min } else { u8::max };
        let range = ranges
            .reduce(|a, b| Range { lower: best(a.lower, b.lower), upper: best(a.upper, b.upper) });
        self.tighten(node, range.unwrap_or(Range::UNKNOWN));
        let action = winner.map(|index| self.children[index].action);
        if let Some(action) = action {
            let surprises = children
                .iter()
                .map(|c| (c.pattern, f32::from(u8::from(c.action == action)) - c.prior));
            self.setting.memory.policy.learn(spent + (self.work - start) as f32, surprises);
        }
        self.children.truncate(base);
        action
    }

    /// Pushes the node's moves with their priors, the likeliest first.
    #[inline(never)]
    fn list_moves(&mut self, node: &Node<W>) {
        let (board, state, turn) = (self.board, node.state, node.turn);
        let policy = &self.setting.memory.policy;
        let base = self.children.len();
        let unknown = Node { range: Range::UNKNOWN, offset: 0, ..*node };
        let child = |action, pattern, score: f32| Child {
            action,
            pattern,
            prior: score + policy.score(pattern),
            spent: 0.0,
            node: unknown,
        };
        let patterns = Patterns::new(board, state, turn.mover as u32 | u32::from(turn.owed) << 1);
        let moves = if self.uses(Rule::Dominated) {
            dominated::moves(board, state, turn.owed)
        } else {
            state.free
        };
        self.children
            .extend(moves.map(|v| child(Some(v as u8), patterns.of(v), urgency(board, state, v))));
        let may_pass = match (self.setting.rules.skip, turn.mover) {
            (Skip::Must, Player::Dominator) => turn.owed,
            (Skip::Dominator, Player::Dominator) | (Skip::Staller, Player::Staller) => {
                !self.uses(Rule::NoSkip)
            }
            _ => false,
        };
        if may_pass {
            self.children.push(child(None, PASS, 0.0));
        }
        let list = &mut self.children[base..];
        list.sort_unstable_by(|a, b| b.prior.total_cmp(&a.prior));
        let top = list.first().map_or(0.0, |child| child.prior);
        list.iter_mut().for_each(|child| child.prior = (child.prior - top).exp());
        let sum: f32 = list.iter().map(|child| child.prior).sum();
        list.iter_mut().for_each(|child| child.prior /= sum);
    }

    /// Looks every child up before any is searched. Stops at one that wins for the mover.
    fn probe_children(
        &mut self,
        node: &Node<W>,
        base: usize,
        question: Question,
        raw: bool,
    ) -> Option<usize> {
        let (board, state, turn) = (self.board, node.state, node.turn);
        let stale = if raw { state.open } else { Bits::EMPTY };
        // Dominator's moves outside this leave one of Staller's trap chains standing.
        let mut zone = state.free;
        for index in base..self.children.len() {
            let child = match self.children[index].action.map(usize::from) {
                None => self.probe_after(state, stale, Turn { owed: false, ..turn.next() }).0,
                Some(vertex) if !zone.has(vertex) => Node::over(INF),
                Some(vertex) if turn.mover == Player::Dominator => {
                    let after = board.hit(state, vertex);
                    let (child, chain) = self.probe_after(after, stale & after.open, turn.next());
                    zone &= chain.map_or(zone, |sets| board.span(state, sets));
                    child.after(1)
                }
                Some(vertex) => {
                    self.probe_after(
                        board.block(state, vertex),
                        stale | board.holders(state, vertex),
                        turn.next(),
                    )
                    .0
                }
            };
            self.children[index].node = child;
            if question.won_by(turn.mover, child.total()) {
                return Some(index);
            }
            if turn.mover == question.goal && !child.total().decides(question.k) {
                self.children[index].spent = self.spent(&child, question);
            }
        }
        None
    }

    /// Gives slices of work to the open children until the node is decided or the clock passes
    /// `limit`, and looks up the node's relaxations after `wait`. On a return visit one child is
    /// entered whatever the clock says, so that every visit gets further than the last.
    fn share_out(
        &mut self,
        node: &mut Node<W>,
        base: usize,
        question: Question,
        limit: u64,
        wait: f32,
        mut returning: bool,
    ) -> Option<usize> {
        let mover = node.turn.mover;
        let mut relax_at = self.work.saturating_add(wait as u64);
        while let Some((index, slice)) = self.choose(base, mover, question) {
            if self.work >= relax_at {
                relax_at = u64::MAX;
                self.relax(node, question.k);
            }
            if node.range.decides(question.k)
                || self.team.halted()
                || (self.work >= limit && !returning)
            {
                break;
            }
            returning = false;
            let (mut child, start) = (self.children[index].node, self.work);
            let marked = (mover != question.goal && !self.team.alone).then_some(child.key as u64);
            let marked = marked.filter(|&mark| self.setting.memory.busy.insert(mark));
            self.search(&mut child, question, limit.min(relax_at).min(start.saturating_add(slice)));
            if let Some(mark) = marked {
                self.setting.memory.busy.remove(&mark);
            }
            self.children[index].node = child;
            self.children[index].spent += (self.work - start) as f32;
            if question.won_by(mover, child.total()) {
                return Some(index);
            }
        }
        None
    }

    /// The child to work on next, and the most work to give it.
    fn choose(&self, base: usize, mover: Player, question: Question) -> Option<(usize, u64)> {
        let children = self.children.iter().enumerate().skip(base);
        let mut open = children.filter(|(_, child)| !child.node.total().decides(question.k));
        if mover == question.goal {
            let (index, child) = open.clone().min_by(|a, b| a.1.debt().total_cmp(&b.1.debt()))?;
            Some((
                index,
                if open.nth(1).is_some() { (child.spent + FIRST_SLICE) as u64 } else { u64::MAX },
            ))
        } else {
            let idle = |child: &Child<W>| {
                self.team.alone || !self.setting.memory.busy.contains(&(child.node.key as u64))
            };
            let (index, _) = open.clone().find(|(_, child)| idle(child)).or_else(|| open.next())?;
            Some((index, u64::MAX))
        }
    }
}
