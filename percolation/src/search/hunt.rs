//! Hunts: searches that look only for a win of Breaker's, and give up early on his poor tries.
//!
//! Showing that a wrong move of his really fails costs far more than finding his win. A hunt guesses
//! instead. A win that it finds is a proof all the same, and an escape that rests on a guess is not.

use super::Clock;
use crate::Game;

/// How patient a hunt is, from 0 up.
#[derive(Clone, Copy)]
pub(crate) struct Hunt(pub u32);

impl Hunt {
    /// The nodes that one named edge may cost.
    pub(super) fn patience(self, clock: Clock) -> u64 {
        (15u64 << (2 * self.0)).saturating_pow(clock.rounds.saturating_sub(1)).saturating_mul(300)
    }

    /// How many named edges may fail at one position.
    pub(super) fn tries(self) -> usize {
        4 + 4 * self.0 as usize
    }

    /// How much longer Maker is expected to make the least cut in this round. With several edges a
    /// round she nearly always gains one with each.
    pub(super) fn expected_gain(game: Game, clock: Clock) -> u32 {
        if game.maker > 1 { clock.left } else { 0 }
    }
}
