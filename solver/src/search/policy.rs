//! Which move to believe in: a softmax over weights that the search learns as it goes.
//!
//! A move's features are what the position looks like round its vertex, out to several distances.
//! Whenever a move proves a bound, its features gain and its rivals' lose. So what worked on a small
//! board is tried first on a large one, with no knowledge of any family.

use super::hints::Hints;
use crate::board::{Board, Colours, State};
use crate::relabel::mix;

const DISTANCES: usize = 4;
const LEARNING_RATE: f32 = 0.06;

/// A move's features, from the nearest view to the widest.
pub(super) type Pattern = [u32; DISTANCES];

/// The features of a pass.
pub(super) const PASS: Pattern = [1, 2, 3, 4];

pub(super) struct Policy(Hints);

impl Policy {
    pub fn new(bytes: usize) -> Self {
        Self(Hints::new(bytes))
    }

    /// A wider view is only ever learnt together with the nearer ones.
    pub fn score(&self, pattern: Pattern) -> f32 {
        pattern
            .iter()
            .map(|&feature| self.0.get(spread(feature)))
            .take_while(|&weight| weight != 0.0)
            .sum()
    }

    /// One gradient step for each move of a node that `work` decided: `surprise` is 1 for the winning
    /// move and 0 for the others, less the move's prior.
    pub fn learn(&self, work: f32, moves: impl Iterator<Item = (Pattern, f32)>) {
        let rate = LEARNING_RATE * work.ln_1p();
        for (pattern, surprise) in moves.filter(|(_, surprise)| surprise.abs() > 0.01) {
            pattern.iter().for_each(|&feature| self.0.add(spread(feature), rate * surprise));
        }
    }
}

fn spread(feature: u32) -> u64 {
    u64::from(feature) << 32 | u64::from(feature)
}

/// The patterns of one position's vertices: their colours after each round of refinement.
pub(super) struct Patterns {
    vertices: [Colours; DISTANCES],
}

impl Patterns {
    /// `context` keeps apart what is learnt for different kinds of turn.
    pub fn new<const W: usize>(board: &Board<W>, state: State<W>, context: u32) -> Self {
        let mut patterns = Self { vertices: [[0; 512]; DISTANCES] };
        let mut sets: Colours = [0; 512];
        state
            .open
            .for_each(|set| sets[set] = mix(context << 9 | board.members(state, set).len() as u32));
        for (distance, vertices) in patterns.vertices.iter_mut().enumerate() {
            state
                .free
                .for_each(|vertex| vertices[vertex] = mix(board.holder_lists.sum(vertex, &sets)));
            if distance + 1 < DISTANCES {
                state.open.for_each(|set| sets[set] = mix(board.member_lists.sum(set, vertices)));
            }
        }
        patterns
    }

    pub fn of(&self, vertex: usize) -> Pattern {
        std::array::from_fn(|distance| self.vertices[distance][vertex])
    }
}

/// The score of a move before anything is learnt, from the Erdős–Selfridge weight of its sets.
pub(super) fn urgency<const W: usize>(board: &Board<W>, state: State<W>, vertex: usize) -> f32 {
    let weight = |set| 1u64 << (32 - board.members(state, set).len().min(32));
    3.0 * ((board.holders(state, vertex).map(weight).sum::<u64>() + 1) as f32 / (1u64 << 32) as f32)
        .ln()
}
