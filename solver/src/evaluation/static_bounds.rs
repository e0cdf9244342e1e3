//! The bounds that need neither the table nor a search, in the terms of the game being played.

use mbd_core::{Bits, Count, Player};

use super::Evaluator;
use crate::hypergraph::State;
use crate::pruning::sum::RangePair;
use crate::pruning::{Rule, forced, packing, pairing, potential};
use crate::range::Range;
use crate::turn::{Costs, Turn};

/// A part with at most this many sets is paired at once; larger ones only when they are searched.
const STATIC_PAIRING_SETS: usize = 4;

impl<const W: usize> Evaluator<'_, W> {
    /// What the cheapest rules say of a part between turns.
    pub fn static_bounds(&self, part: State<W>) -> RangePair {
        let mut range = self.by_packing(part, Turn::STALLER);
        if part.open.len() <= STATIC_PAIRING_SETS {
            range = range.meet(self.by_pairing(part, Turn::STALLER, |_| ()));
        }
        let [d, s] =
            [Turn::DOMINATOR, Turn::STALLER].map(|turn| range.meet(self.by_potential(part, turn)));
        RangePair { d, s }
    }

    /// The turns that the minimiser needs even if he is not opposed.
    pub fn by_packing(&self, state: State<W>, turn: Turn) -> Range {
        let vertices = match self.rules.count {
            _ if !self.uses(Rule::Packing) => 0,
            Count::Staller => forced::smallest(self.board, state).len(),
            _ => packing::find(self.board, state).len(),
        };
        Range::at_least(self.rules.turns(turn, vertices))
    }

    pub fn by_pairing(&self, state: State<W>, turn: Turn, each: impl FnMut(Bits<W>)) -> Range {
        let rules = self.rules;
        let size = usize::from(rules.bias.of(Player::Staller)) + 1;
        let groups = (self.uses(Rule::Pairing) && !turn.owed)
            .then(|| pairing::find(self.board, state, size, each));
        groups
            .flatten()
            .map_or(Range::UNKNOWN, |groups| rules.wins_with(Player::Dominator, turn, groups))
    }

    pub fn by_potential(&self, state: State<W>, turn: Turn) -> Range {
        let wins = self.uses(Rule::Potential)
            && !turn.owed
            && potential::wins(self.board, state, turn.mover);
        if wins { Range::exactly(self.rules.won_by(Player::Dominator)) } else { Range::UNKNOWN }
    }
}
