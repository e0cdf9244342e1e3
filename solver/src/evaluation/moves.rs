//! The moves that have to be tried, and where they lead.

use mbd_core::{Bits, Player, Skip};

use super::Evaluator;
use crate::hypergraph::State;
use crate::pruning::{Rule, dominated, forced};
use crate::turn::{Costs, Turn};

/// A vertex to claim, or `None` for a pass.
pub(crate) type Move = Option<u8>;

impl<const W: usize> Evaluator<'_, W> {
    /// The vertices that the rules leave to be tried.
    #[inline]
    pub fn candidates(&self, state: State<W>, turn: Turn) -> Bits<W> {
        let board = self.board;
        let mut moves = if self.uses(Rule::Dominated) {
            dominated::moves(board, state, turn.owed)
        } else {
            state.free
        };
        moves &= self.must_hit(state, turn).unwrap_or(moves);
        #[cfg(feature = "faults")]
        let moves = crate::fault::moves(self.fault, board, state, turn.mover, moves);
        moves
    }

    /// The position after a move, the turn then, and whether the move is counted.
    pub fn play(&self, state: State<W>, turn: Turn, action: Move) -> (State<W>, Turn, u8) {
        let (next, cost) = self.rules.claim(turn);
        match (action.map(usize::from), turn.mover) {
            (None, _) => (state, Turn { owed: false, ..turn.next() }, 0),
            (Some(vertex), Player::Dominator) => (self.board.hit(state, vertex), next, cost),
            (Some(vertex), Player::Staller) => (self.board.block(state, vertex), next, cost),
        }
    }

    pub fn may_pass(&self, turn: Turn) -> bool {
        match (self.rules.skip, turn.mover) {
            (Skip::Must, Player::Dominator) => turn.owed,
            (Skip::Dominator, Player::Dominator) | (Skip::Staller, Player::Staller) => {
                turn.taken == 0 && !self.uses(Rule::NoSkip)
            }
            _ => false,
        }
    }

    /// A set of several vertices that Dominator must hit in this turn, if Staller's bias makes one.
    pub fn must_hit(&self, state: State<W>, turn: Turn) -> Option<Bits<W>> {
        let reach = usize::from(self.rules.bias.of(Player::Staller));
        let applies = reach > 1 && turn.mover == Player::Dominator && self.uses(Rule::Forced);
        applies.then(|| forced::smallest(self.board, state)).filter(|set| set.len() <= reach)
    }
}
