//! The questions that the search asks, and what it remembers of one that it has left open.

use mbd_core::Player;

use crate::range::Range;

/// The work that a question gets on its first try.
pub(super) const FIRST_SLICE: f32 = 30.0;
/// Likelihoods are divided by, so none is taken as less than this.
pub(super) const LEAST_LIKELIHOOD: f32 = 1e-20;

/// A null-window test, "is the value at most `k`?", under the hypothesis that `expected` gets the answer
/// that he wants: yes if he is the minimiser. That steers the search, which may still prove the opposite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub k: i32,
    pub expected: Player,
}

impl Question {
    /// The player who gets the answer that he wants from these bounds, if they give one.
    pub fn winner(self, minimiser: Player, range: Range) -> Option<Player> {
        range.decides(self.k).then(|| {
            if i32::from(range.upper) <= self.k { minimiser } else { minimiser.opponent() }
        })
    }

    /// Names the question in a lossy map.
    pub fn hash(self, key: u128, mover: Player) -> u64 {
        let asked = (self.k as u64) << 2 | (self.expected as u64) << 1 | mover as u64;
        key as u64 ^ asked.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// The work that a question has cost, and how its hypothesis has fared.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub work: f32,
    /// How likely the search so far would have been to go as it did, if the hypothesis were true. It falls
    /// from 1 as the expected winner's likely moves are refuted.
    pub likelihood: f32,
}

/// Both are kept roughly, in one word: the likelihood in its lowest bits.
const LIKELIHOOD_BITS: u32 = 12;

impl Effort {
    pub const NONE: Self = Self { work: 0.0, likelihood: 1.0 };

    pub fn unpack(word: u32) -> Self {
        if word == 0 {
            return Self::NONE;
        }
        let likelihood = word << (32 - LIKELIHOOD_BITS) >> 1;
        Self {
            work: f32::from_bits(word >> LIKELIHOOD_BITS << LIKELIHOOD_BITS),
            likelihood: f32::from_bits(likelihood),
        }
    }

    pub fn pack(self) -> u32 {
        let likelihood = self.likelihood.max(LEAST_LIKELIHOOD).to_bits() >> (31 - LIKELIHOOD_BITS);
        self.work.to_bits() >> LIKELIHOOD_BITS << LIKELIHOOD_BITS | likelihood
    }
}
