//! Move ordering: a node's children, sorted by their priors.

use super::Effort;
use super::policy::{PASS, Pattern, Patterns, Policy, exp, initial_score};
use crate::evaluation::{Evaluator, Move, Node};
use crate::range::Range;

#[derive(Clone, Copy)]
pub(super) struct Child<const W: usize> {
    pub action: Move,
    pub pattern: Pattern,
    pub prior: f32,
    pub effort: Effort,
    /// Its offset counts the move that leads to it.
    pub node: Node<W>,
}

pub(super) struct MoveOrder<'a> {
    policy: &'a Policy,
    patterns: Box<Patterns>,
    /// Room for sorting one node's moves.
    scored: Vec<u64>,
}

impl<'a> MoveOrder<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, patterns: Patterns::new(), scored: Vec::with_capacity(257) }
    }

    /// Pushes the node's moves with their priors, the likeliest first.
    #[inline(never)]
    pub fn push_children<const W: usize>(
        &mut self,
        eval: &Evaluator<W>,
        node: &Node<W>,
        children: &mut Vec<Child<W>>,
    ) {
        let (board, state, turn) = (eval.board, node.state, node.turn);
        let moves = eval.candidates(state, turn);
        let may_pass = eval.may_pass(turn);

        let context = turn.mover as u32 | u32::from(turn.owed) << 1 | u32::from(turn.taken) << 2;
        let patterns = self.patterns.of(board, state, context ^ eval.salt as u32);
        let (policy, scored) = (self.policy, &mut self.scored);
        // Once it is made positive, a score sorts as its bits do. The pass counts as vertex 256.
        let pack = |score: f32, vertex: usize| {
            u64::from((score + 1e3).max(0.0).to_bits()) << 32 | (256 - vertex) as u64
        };
        let score = |packed: u64| f32::from_bits((packed >> 32) as u32);
        scored.clear();
        moves.for_each(|v| {
            scored.push(pack(initial_score(board, state, v) + policy.score(patterns[v]), v))
        });
        scored.extend(may_pass.then(|| pack(policy.score(PASS), 256)));
        scored.sort_unstable();

        let top = scored.last().map_or(0.0, |&best| score(best));
        let scale = 1.0 / scored.iter().map(|&packed| exp(score(packed) - top)).sum::<f32>();
        let node = Node { range: Range::UNKNOWN, offset: 0, ..*node };
        children.extend(scored.iter().rev().map(|&packed| {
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
}
