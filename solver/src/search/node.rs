//! A position as the search sees it.

use crate::Player;
use crate::board::State;
use crate::range::Range;
use crate::turn::Turn;

/// A position after the rules have simplified it. The original's value is `offset` more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<const W: usize> {
    pub state: State<W>,
    pub turn: Turn,
    pub key: u128,
    /// It has several parts, and the sum rule applies.
    pub split: bool,
    pub offset: u8,
    pub range: Range,
}

impl<const W: usize> Node<W> {
    /// A game that is decided.
    pub fn over(value: u8) -> Self {
        Self {
            state: State::EMPTY,
            turn: Turn::STALLER,
            key: 0,
            split: false,
            offset: 0,
            range: Range::exactly(value),
        }
    }

    /// A position as it stands, with nothing known of it.
    pub fn raw(state: State<W>, turn: Turn) -> Self {
        Self { state, turn, key: 0, split: false, offset: 0, range: Range::UNKNOWN }
    }

    /// The bounds for the original position.
    pub fn total(&self) -> Range {
        self.range.plus(self.offset)
    }

    /// The same node, reached after `moves` more are counted.
    pub fn after(self, moves: u8) -> Self {
        Self { offset: self.offset + moves, ..self }
    }
}

/// "Is the value at most `k`?", asked in the hope that `goal` gets the answer that he wants: yes if
/// he is the minimiser, no if not. The hope steers the search, which may still prove the opposite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub k: i32,
    pub goal: Player,
}

impl Question {
    /// The player who gets the answer that he wants from these bounds, if they give one.
    pub fn winner(self, minimiser: Player, range: Range) -> Option<Player> {
        range.decides(self.k).then(|| {
            if i32::from(range.upper) <= self.k { minimiser } else { minimiser.opponent() }
        })
    }

    /// Names the question among the hints.
    pub fn hash(self, key: u128, mover: Player) -> u64 {
        let asked = (self.k as u64) << 2 | (self.goal as u64) << 1 | mover as u64;
        key as u64 ^ asked.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}
