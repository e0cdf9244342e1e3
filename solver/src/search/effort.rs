//! What the search remembers of a question that it has left open.

/// The work that a question gets on its first try.
pub(super) const FIRST_SLICE: f32 = 30.0;
/// Beliefs are divided by, so none is taken as less than this.
pub(super) const LEAST_BELIEF: f32 = 1e-20;

/// The work that a question has cost, and how the hope has fared.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub work: f32,
    /// How likely the search so far would have been to go as it did, if the hope were true. It falls
    /// from 1 as the hoped-for player's likely moves are refuted.
    pub belief: f32,
}

/// Both are kept roughly, in one word: the belief in its lowest bits.
const BELIEF_BITS: u32 = 12;

impl Effort {
    pub const NONE: Self = Self { work: 0.0, belief: 1.0 };

    pub fn unpack(word: u32) -> Self {
        if word == 0 {
            return Self::NONE;
        }
        let belief = word << (32 - BELIEF_BITS) >> 1;
        Self {
            work: f32::from_bits(word >> BELIEF_BITS << BELIEF_BITS),
            belief: f32::from_bits(belief),
        }
    }

    pub fn pack(self) -> u32 {
        let belief = self.belief.max(LEAST_BELIEF).to_bits() >> (31 - BELIEF_BITS);
        self.work.to_bits() >> BELIEF_BITS << BELIEF_BITS | belief
    }
}
