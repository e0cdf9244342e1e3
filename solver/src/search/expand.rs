//! Searching a node's moves.

use super::policy::{PASS, Pattern, urgency};
use super::{Node, Question, Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::{Rule, dominated, forced};
use crate::range::{INF, Range};
use crate::{Player, Skip};

/// The work that a move gets on its first try.
const FIRST_SLICE: f32 = 30.0;
/// The work that a node must have cost before its relaxations are worth looking up.
const RELAX_AFTER: f32 = 50.0;
/// Children with a prior under `LIKELY` are not looked up until the node has cost this much.
const PROBE_ALL_AFTER: f32 = 40.0;
const LIKELY: f32 = 0.2;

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
        let stale = node.state.open.when(raw);
        let visit = Visit { question, spent, base, probed: base, stale, zone: node.state.free };
        let winner = self.share_out(node, visit, limit);
        let children = &self.children[base..];
        let ranges = children.iter().map(|child| child.node.total());
        let range = ranges.reduce(if node.turn.mover == self.setting.rules.minimiser() {
            Range::least
        } else {
            Range::greatest
        });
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

    /// The node's moves, the likeliest first. Not for the inner loop.
    pub(super) fn moves(&mut self, node: &Node<W>) -> Vec<Move> {
        let base = self.children.len();
        self.list_moves(node);
        self.children.drain(base..).map(|child| child.action).collect()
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
        let mut moves = if self.uses(Rule::Dominated) {
            dominated::moves(board, state, turn.owed)
        } else {
            state.free
        };
        moves &= self.must_hit(state, turn).unwrap_or(moves);
        let context = turn.mover as u32 | u32::from(turn.owed) << 1 | u32::from(turn.taken) << 2;
        let patterns = self.patterns.of(board, state, context ^ self.keys.salt as u32);
        #[cfg(feature = "faults")]
        let moves = crate::fault::moves(self.setting.fault, board, state, turn.mover, moves);
        self.children
            .extend(moves.map(|v| child(Some(v as u8), patterns[v], urgency(board, state, v))));
        let may_pass = match (self.setting.rules.skip, turn.mover) {
            (Skip::Must, Player::Dominator) => turn.owed,
            (Skip::Dominator, Player::Dominator) | (Skip::Staller, Player::Staller) => {
                turn.taken == 0 && !self.uses(Rule::NoSkip)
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

    /// A set of several vertices that Dominator must hit in this turn, if Staller's bias makes one.
    pub(super) fn must_hit(&self, state: State<W>, turn: Turn) -> Option<Bits<W>> {
        let reach = usize::from(self.setting.rules.bias.of(Player::Staller));
        let applies = reach > 1 && turn.mover == Player::Dominator && self.uses(Rule::Forced);
        applies.then(|| forced::smallest(self.board, state)).filter(|set| set.len() <= reach)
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
        let is_open = |child: &Child<W>| !child.node.total().decides(question.k);
        let mut any_open = self.children[visit.base..visit.probed].iter().any(is_open);
        while let Some(&Child { action, prior, .. }) = self.children.get(visit.probed) {
            if any_open && prior < least {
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
            if is_open(&self.children[index]) {
                any_open = true;
                if turn.mover == question.goal && visit.spent > 0.0 {
                    self.children[index].spent = self.spent(&child, question);
                }
            }
        }
        None
    }

    /// Gives slices of work to the open children until the node is decided or the clock passes
    /// `limit`. The more the node has cost, the more is looked up before that goes on. On a return
    /// visit one child is entered whatever the clock says, so that each visit gets further.
    fn share_out(&mut self, node: &mut Node<W>, mut visit: Visit<W>, limit: u64) -> Option<usize> {
        let (mover, question) = (node.turn.mover, visit.question);
        let once_spent = |work: f32| self.work + (work - visit.spent) as u64;
        let mut probe_all_at = once_spent(PROBE_ALL_AFTER);
        let mut relax_at = if visit.stale.is_empty() { once_spent(RELAX_AFTER) } else { u64::MAX };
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
            if self.work >= relax_at {
                relax_at = u64::MAX;
                let mut range = node.range;
                self.relax(node.state, node.turn, |more| {
                    range = range.meet(more);
                    range.decides(question.k)
                });
                self.tighten(node, range);
            }
            if node.range.decides(question.k)
                || self.team.halted()
                || (self.work >= limit && !returning)
            {
                return None;
            }
            returning = false;
            let (mut child, start) = (self.children[index].node, self.work);
            let marked = (mover != question.goal && !self.team.alone()).then_some(child.key as u64);
            let marked = marked.filter(|&mark| self.setting.memory.busy.insert(mark));
            let until = limit.min(probe_all_at).min(relax_at).min(start.saturating_add(slice));
            self.search(&mut child, question, until);
            if let Some(mark) = marked {
                self.setting.memory.busy.remove(&mark);
            }
            self.children[index].node = child;
            self.children[index].spent += (self.work - start) as f32;
            if question.winner(self.setting.rules.minimiser(), child.total()) == Some(mover) {
                return Some(index);
            }
        }
    }

    /// The child to work on next, and the most work to give it.
    fn choose(&self, visit: &Visit<W>, mover: Player) -> Option<(usize, u64)> {
        let question = visit.question;
        let children = (visit.base..).zip(&self.children[visit.base..visit.probed]);
        let mut open = children.filter(|(_, child)| !child.node.total().decides(question.k));
        if mover == question.goal {
            let (index, child) = open.clone().min_by(|a, b| a.1.debt().total_cmp(&b.1.debt()))?;
            Some((
                index,
                if open.nth(1).is_some() { (child.spent + FIRST_SLICE) as u64 } else { u64::MAX },
            ))
        } else {
            let idle = |child: &Child<W>| {
                self.team.alone() || !self.setting.memory.busy.contains(&(child.node.key as u64))
            };
            let (index, _) = open.clone().find(|(_, child)| idle(child)).or_else(|| open.next())?;
            Some((index, u64::MAX))
        }
    }
}
