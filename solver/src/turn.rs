//! Turns, and what the rules make them cost.

use mbd_core::{Count, Player, Rules, Skip};
use serde::{Deserialize, Serialize};

use crate::range::{INF, Range};

/// Whose move it is, and what else the game remembers besides the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub mover: Player,
    /// The vertices that the mover has claimed in this turn so far.
    pub taken: u8,
    /// Dominator has yet to make the pass that [`Skip::Must`] asks of him.
    pub owed: bool,
}

impl Turn {
    pub const DOMINATOR: Self = Self { mover: Player::Dominator, taken: 0, owed: false };
    pub const STALLER: Self = Self { mover: Player::Staller, taken: 0, owed: false };

    pub fn first(mover: Player, rules: Rules) -> Self {
        Self { mover, taken: 0, owed: rules.skip == Skip::Must }
    }

    /// The start of the other player's turn.
    pub fn next(self) -> Self {
        Self { mover: self.mover.opponent(), taken: 0, ..self }
    }
}

/// What turns cost under a set of [`Rules`].
pub(crate) trait Costs: Copy {
    fn rules(self) -> Rules;

    /// The vertices that the mover has yet to claim in this turn.
    fn left(self, turn: Turn) -> usize {
        usize::from(self.rules().bias.of(turn.mover) - turn.taken)
    }

    /// The turn after the mover claims a vertex, and what that adds to the value.
    #[inline]
    fn claim(self, turn: Turn) -> (Turn, u8) {
        let (rules, later) = (self.rules(), Turn { taken: turn.taken + 1, ..turn });
        let counted =
            turn.taken == 0 && turn.mover == rules.minimiser() && rules.count != Count::None;
        (if self.left(turn) == 1 { turn.next() } else { later }, counted.into())
    }

    /// The vertices left in a turn of the minimiser that is counted already.
    fn paid(self, turn: Turn) -> usize {
        let is_begun = turn.mover == self.rules().minimiser() && turn.taken > 0;
        if is_begun { self.left(turn) } else { 0 }
    }

    /// What the minimiser's next `vertices` add to the value.
    fn turns(self, turn: Turn, vertices: usize) -> u8 {
        let each = self.rules().bias.of(self.rules().minimiser());
        let turns = vertices.saturating_sub(self.paid(turn)).div_ceil(each.into());
        if self.rules().count == Count::None { 0 } else { turns.min(INF.into()) as u8 }
    }

    /// The value of a game that `player` has won.
    fn won_by(self, player: Player) -> u8 {
        if player == self.rules().minimiser() { 0 } else { INF }
    }

    /// What is known if `player` can win with `vertices` more.
    fn wins_with(self, player: Player, turn: Turn, vertices: usize) -> Range {
        if player == self.rules().minimiser() {
            Range::at_most(self.turns(turn, vertices))
        } else {
            Range::exactly(INF)
        }
    }

    /// Keeps only the end of a range that `player` can enforce.
    fn enforced_by(self, player: Player, range: Range) -> Range {
        if player == self.rules().minimiser() {
            Range::at_most(range.upper)
        } else {
            Range::at_least(range.lower)
        }
    }
}

impl Costs for Rules {
    fn rules(self) -> Rules {
        self
    }
}
