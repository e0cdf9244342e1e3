//! The bounds that need neither the table nor a search, in the terms of the game being played.

use super::{Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::sum::Both;
use crate::pruning::{Rule, forced, packing, pairing, potential};
use crate::range::Range;
use crate::turn::Costs;
use crate::{Count, Player};

/// A part with at most this many sets is paired on sight; larger ones only when they are searched.
const PAIR_ON_SIGHT: usize = 4;

impl<const W: usize> Worker<'_, W> {
    /// What the cheapest rules say of a part between turns.
    pub(super) fn on_sight(&self, part: State<W>) -> Both {
        let mut range = self.by_packing(part, Turn::STALLER);
        if part.open.len() <= PAIR_ON_SIGHT {
            range = range.meet(self.by_pairing(part, Turn::STALLER, |_| ()));
        }
        let [d, s] =
            [Turn::DOMINATOR, Turn::STALLER].map(|turn| range.meet(self.by_potential(part, turn)));
        Both { d, s }
    }

    /// The turns that the minimiser needs even if he is not opposed.
    pub(super) fn by_packing(&self, state: State<W>, turn: Turn) -> Range {
        let vertices = match self.setting.rules.count {
            _ if !self.uses(Rule::Packing) => 0,
            Count::Staller => forced::smallest(self.board, state).len(),
            _ => packing::find(self.board, state).len(),
        };
        Range::at_least(self.setting.rules.turns(turn, vertices))
    }

    pub(super) fn by_pairing(
        &self,
        state: State<W>,
        turn: Turn,
        each: impl FnMut(Bits<W>),
    ) -> Range {
        let rules = self.setting.rules;
        let size = usize::from(rules.bias.of(Player::Staller)) + 1;
        let groups = (self.uses(Rule::Pairing) && !turn.owed)
            .then(|| pairing::find(self.board, state, size, each));
        groups
            .flatten()
            .map_or(Range::UNKNOWN, |groups| rules.wins_with(Player::Dominator, turn, groups))
    }

    pub(super) fn by_potential(&self, state: State<W>, turn: Turn) -> Range {
        let wins = self.uses(Rule::Potential)
            && !turn.owed
            && potential::wins(self.board, state, turn.mover);
        if wins {
            Range::exactly(self.setting.rules.won_by(Player::Dominator))
        } else {
            Range::UNKNOWN
        }
    }
}
