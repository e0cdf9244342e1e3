//! Which move to try first: a softmax over weights that the search learns as it goes.
//!
//! A move's features are what the position looks like round its vertex, out to several distances.
//! Whenever a move proves a bound, its features gain and its rivals' lose. So what worked on a small
//! board is tried first on a large one, with no knowledge of any family.

use super::LossyMap;
use crate::hypergraph::colours::{Colours, SET, mix};
use crate::hypergraph::{Hypergraph, State};

/// Raised when the features change.
const VERSION: u8 = 1;
const DISTANCES: usize = 4;
const LEARNING_RATE: f32 = 0.08;

/// A move's features, from the nearest view to the widest.
pub(super) type Pattern = [u32; DISTANCES];

/// The features of a pass.
pub(super) const PASS: Pattern = [1, 2, 3, 4];

pub(crate) struct Policy(LossyMap);

impl Policy {
    pub fn new(bytes: usize) -> Self {
        Self(LossyMap::new(bytes))
    }

    /// The weights, as a version byte and then little-endian pairs of feature and weight.
    pub fn save(&self) -> Vec<u8> {
        let mut weights = Vec::from_iter(self.0.entries());
        weights.retain(|&(feature, weight)| self.0.get(spread(feature)) == weight);
        weights.sort_unstable_by_key(|&(feature, _)| feature);
        weights.dedup_by_key(|&mut (feature, _)| feature);
        let pairs = weights
            .into_iter()
            .flat_map(|(feature, weight)| [feature.to_le_bytes(), weight.to_le_bytes()]);
        [VERSION].into_iter().chain(pairs.flatten()).collect()
    }

    /// Takes over saved weights. Those of another version mean nothing, and are ignored.
    pub fn load(&self, bytes: &[u8]) {
        let [VERSION, pairs @ ..] = bytes else { return };
        for &[feature, weight] in pairs.as_chunks::<4>().0.as_chunks::<2>().0 {
            let (hash, weight) = (spread(u32::from_le_bytes(feature)), f32::from_le_bytes(weight));
            if weight.abs() < 1e3 {
                self.0.update(hash, |_| weight.to_bits());
            }
        }
    }

    /// The weights are all fetched, with no branch between them, so that their cache misses overlap.
    pub fn score(&self, pattern: Pattern) -> f32 {
        pattern.iter().map(|&feature| f32::from_bits(self.0.get(spread(feature)))).sum()
    }

    /// One gradient step for each move of a node that `work` decided: the gradient is 1 for the winning
    /// move and 0 for the others, less the move's prior.
    pub fn learn(&self, work: f32, moves: impl Iterator<Item = (Pattern, f32)>) {
        let rate = LEARNING_RATE * work.ln_1p();
        for (pattern, gradient) in moves.filter(|(_, gradient)| gradient.abs() > 0.01) {
            let step = |weight| (f32::from_bits(weight) + rate * gradient).to_bits();
            // Only one new view is taken up at a time, since most wide ones never come again.
            _ = pattern.iter().all(|&feature| self.0.update(spread(feature), step) != 0);
        }
    }
}

fn spread(feature: u32) -> u64 {
    u64::from(feature) << 32 | u64::from(feature)
}

/// The patterns of a position's vertices: their colours after each round of refinement.
pub(super) struct Patterns {
    /// All 0 between calls.
    colours: Colours,
    vertices: [Pattern; 256],
}

impl Patterns {
    pub fn new() -> Box<Self> {
        Box::new(Self { colours: [0; 1024], vertices: [PASS; 256] })
    }

    /// `context` keeps apart what is learnt for different kinds of turn.
    pub fn of<const W: usize>(
        &mut self,
        board: &Hypergraph<W>,
        state: State<W>,
        context: u32,
    ) -> &[Pattern; 256] {
        let colours = &mut self.colours;
        for distance in 0..DISTANCES {
            for set in state.open {
                let size = || context << 9 | board.members(state, set).len() as u32;
                colours[SET + set] =
                    mix(if distance == 0 { size() } else { board.lists.sum(SET + set, colours) });
            }
            for vertex in state.free {
                colours[vertex] = mix(board.lists.sum(vertex, colours));
                self.vertices[vertex][distance] = colours[vertex];
            }
        }
        colours[..64 * W].fill(0);
        colours[SET..SET + 64 * W].fill(0);
        &self.vertices
    }
}

/// The score of a move before anything is learnt, from the Erdős–Selfridge weight of its sets.
pub(super) fn initial_score<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
    vertex: usize,
) -> f32 {
    let weight = |set| 1u64 << (32 - board.members(state, set).len().min(32));
    let sum = board.holders(state, vertex).map(weight).sum::<u64>() + 1;
    // A number's bits are nearly its logarithm.
    2.1 * ((sum as f32).to_bits() as f32 / (1 << 23) as f32 - 159.0)
}

/// Roughly `e` to a power that is at most 0.
pub(super) fn exp(power: f32) -> f32 {
    f32::from_bits(
        ((power.max(-40.0) * std::f32::consts::LOG2_E + 127.0) * (1 << 23) as f32) as u32,
    )
}
