//! A node's moves, with their priors.

use super::policy::{PASS, Pattern, exp, urgency};
use super::{Effort, Node, Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::{Rule, dominated, forced};
use crate::range::Range;
use crate::{Player, Skip};

/// A vertex to claim, or `None` for a pass.
pub(super) type Move = Option<u8>;

#[derive(Clone, Copy)]
pub(super) struct Child<const W: usize> {
    pub action: Move,
    pub pattern: Pattern,
    pub prior: f32,
    pub effort: Effort,
    /// Its offset counts the move that leads to it.
    pub node: Node<W>,
}

impl<const W: usize> Worker<'_, W> {
    /// The node's moves, the likeliest first. Not for the inner loop.
    pub(super) fn moves(&mut self, node: &Node<W>) -> Vec<Move> {
        let base = self.children.len();
        self.list_moves(node);
        self.children.drain(base..).map(|child| child.action).collect()
    }

    /// Pushes the node's moves with their priors, the likeliest first.
    #[inline(never)]
    pub(super) fn list_moves(&mut self, node: &Node<W>) {
        let (board, state, turn) = (self.board, node.state, node.turn);
        let mut moves = if self.uses(Rule::Dominated) {
            dominated::moves(board, state, turn.owed)
        } else {
            state.free
        };
        moves &= self.must_hit(state, turn).unwrap_or(moves);
        #[cfg(feature = "faults")]
        let moves = crate::fault::moves(self.setting.fault, board, state, turn.mover, moves);
        let may_pass = self.may_pass(turn);

        let context = turn.mover as u32 | u32::from(turn.owed) << 1 | u32::from(turn.taken) << 2;
        let patterns = self.patterns.of(board, state, context ^ self.keys.salt as u32);
        let (policy, scored) = (&self.setting.memory.policy, &mut self.scored);
        // Once it is made positive, a score sorts as its bits do. The pass counts as vertex 256.
        let pack = |score: f32, vertex: usize| {
            u64::from((score + 1e3).max(0.0).to_bits()) << 32 | (256 - vertex) as u64
        };
        let score = |packed: u64| f32::from_bits((packed >> 32) as u32);
        scored.clear();
        moves.for_each(|v| {
            scored.push(pack(urgency(board, state, v) + policy.score(patterns[v]), v))
        });
        scored.extend(may_pass.then(|| pack(policy.score(PASS), 256)));
        scored.sort_unstable();

        let top = scored.last().map_or(0.0, |&best| score(best));
        let scale = 1.0 / scored.iter().map(|&packed| exp(score(packed) - top)).sum::<f32>();
        let node = Node { range: Range::UNKNOWN, offset: 0, ..*node };
        self.children.extend(scored.iter().rev().map(|&packed| {
            let vertex = 256 - packed as u32 as usize;
            Child {
                action: u8::try_from(vertex).ok(),
                pattern: patterns.get(vertex).copied().unwrap_or(PASS),
                prior: scale * exp(score(packed) - top),
                effort: Effort::NONE,
                node,
            }
        }));
    }

    fn may_pass(&self, turn: Turn) -> bool {
        match (self.setting.rules.skip, turn.mover) {
            (Skip::Must, Player::Dominator) => turn.owed,
            (Skip::Dominator, Player::Dominator) | (Skip::Staller, Player::Staller) => {
                turn.taken == 0 && !self.uses(Rule::NoSkip)
            }
            _ => false,
        }
    }

    /// A set of several vertices that Dominator must hit in this turn, if Staller's bias makes one.
    pub(super) fn must_hit(&self, state: State<W>, turn: Turn) -> Option<Bits<W>> {
        let reach = usize::from(self.setting.rules.bias.of(Player::Staller));
        let applies = reach > 1 && turn.mover == Player::Dominator && self.uses(Rule::Forced);
        applies.then(|| forced::smallest(self.board, state)).filter(|set| set.len() <= reach)
    }
}
