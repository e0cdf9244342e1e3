//! A position as the search sees it.

use crate::hypergraph::State;
use crate::range::Range;
use crate::turn::Turn;

/// A position after the rules have simplified it. The original's value is `offset` more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<const W: usize> {
    pub state: State<W>,
    pub turn: Turn,
    pub key: u128,
    /// It has several parts, and the sum rule applies.
    pub is_sum: bool,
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
            is_sum: false,
            offset: 0,
            range: Range::exactly(value),
        }
    }

    /// A position as it stands, with nothing known of it.
    pub fn raw(state: State<W>, turn: Turn) -> Self {
        Self { state, turn, key: 0, is_sum: false, offset: 0, range: Range::UNKNOWN }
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
