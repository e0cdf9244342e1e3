//! Hunts: searches that look only for a win of Breaker's, and give up early on his poor tries.
//!
//! Showing that a wrong edge of his really fails costs far more than finding his win. So a hunt allows
//! him only a few costly failures, or *slips*, in each round of a line of play, and then guesses that
//! Maker escapes. A win that it finds is a proof all the same, and an escape that rests on a guess is not.

use super::cuts::{Change, List};
use super::{Clock, Keep, Verdict, Worker};

/// The nodes that the full search gets before any hunt.
const FIRST_TRY: u64 = 50_000;
/// The slips a round of each hunt. Those with as many as Breaker's bias are hardly cheaper than the
/// full search, and are left out.
const HUNTS: [u32; 4] = [1, 2, 3, 5];
/// A failure that costs fewer nodes than this is no slip.
const CHEAP: u64 = 20;

#[derive(Clone, Copy)]
pub(super) struct Hunt {
    slips: u32,
    /// Those left in this round.
    left: u32,
}

impl Hunt {
    pub fn next_round(self) -> Self {
        Self { left: self.slips, ..self }
    }

    /// Counts a failure that took `nodes`. Returns whether it is one too many.
    pub fn gives_up(&mut self, nodes: u64, guessed: bool) -> bool {
        let is_slip = guessed || nodes >= CHEAP;
        self.left.checked_sub(is_slip.into()).map(|left| self.left = left).is_none()
    }

    /// Where the table keeps this hunt's guess about a position, apart from what is proved of it.
    pub fn key(self, key: u128) -> u128 {
        !key.wrapping_add((self.slips << 8 | self.left).into())
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Decides the empty board, by ever more patient hunts and then the full search.
    pub(super) fn decide(&mut self, rounds: u32) -> Option<Verdict<W>> {
        let clock = Clock { left: self.search.first_turn(), rounds };
        let search = |worker: &mut Self| worker.node((List::default(), Change::Nothing), clock);
        let breaker = self.search.game.breaker;
        if breaker > 2 && !matches!(self.search.keep, Keep::Escapes(_)) {
            if let Some(verdict) = self.within(FIRST_TRY, search) {
                return Some(verdict);
            }
            for slips in HUNTS.into_iter().filter(|&slips| slips < breaker) {
                self.hunt = Some(Hunt { slips, left: slips });
                match search(self)? {
                    Verdict::Escaped(escape) if escape.guessed => self.hunt = None,
                    proved => return Some(proved),
                }
            }
        }
        search(self)
    }
}
