//! Limited discrepancy search: it looks only for a win of Breaker's, and gives up early on his poor tries.
//!
//! Showing that a wrong edge of his really fails costs far more than finding his win. So he is allowed
//! only a few costly failures, or *discrepancies*, in each round of a line of play, and then Maker is
//! guessed to escape. A win so found is a proof all the same, and an escape that rests on a guess is not.

use super::cuts::{Change, List};
use super::{Depth, Keep, Verdict, Worker};

/// The nodes that the full search gets before any limited one.
const FIRST_TRY: u64 = 50_000;
/// The discrepancies a round of each try. As many as Breaker's bias are hardly cheaper than the
/// full search, and are left out.
const LIMITS: [u32; 4] = [1, 2, 3, 5];
/// A failure that costs fewer nodes than this is no discrepancy.
const CHEAP: u64 = 20;

#[derive(Clone, Copy)]
pub(super) struct Discrepancies {
    per_round: u32,
    /// Those left in this round.
    left: u32,
}

impl Discrepancies {
    pub fn next_round(self) -> Self {
        Self { left: self.per_round, ..self }
    }

    /// Counts a failure that took `nodes`. Returns whether it is one too many.
    pub fn gives_up(&mut self, nodes: u64, guessed: bool) -> bool {
        (guessed || nodes >= CHEAP) && self.spend()
    }

    /// Counts a costly failure. Returns whether it is one too many.
    pub fn spend(&mut self) -> bool {
        self.left.checked_sub(1).map(|left| self.left = left).is_none()
    }

    /// Where the table keeps a guess under this limit, apart from what is proved of it.
    pub fn key(self, key: u128) -> u128 {
        !key.wrapping_add((self.per_round << 8 | self.left).into())
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Decides the empty board, by ever higher limits and then by the full search.
    pub(super) fn decide(&mut self, rounds: u32) -> Option<Verdict<W>> {
        let depth = Depth { left: self.search.first_turn(), rounds };
        let search = |worker: &mut Self| worker.node((List::default(), Change::Nothing), depth);
        let breaker = self.search.game.breaker;
        if breaker > 2 && !matches!(self.search.keep, Keep::Escapes(_)) {
            if let Some(verdict) = self.within(FIRST_TRY, search) {
                return Some(verdict);
            }
            for per_round in LIMITS.into_iter().filter(|&per_round| per_round < breaker) {
                self.discrepancies = Some(Discrepancies { per_round, left: per_round });
                match search(self)? {
                    Verdict::Escaped(escape) if escape.guessed => self.discrepancies = None,
                    proved => return Some(proved),
                }
            }
        }
        search(self)
    }
}
