//! Simplifying a position by the rules, and looking up what is left.

use mbd_core::{Bits, Count, Player};

use super::{Evaluator, Move, Node};
use crate::hypergraph::State;
use crate::pruning::sum::RangePair;
use crate::pruning::{Rule, forced, pendant, supersets, traps};
use crate::range::Range;
use crate::turn::{Costs, Turn};

/// A position's key is the sum of its parts' keys, and of multiples of these odd constants for
/// whatever else its value depends on.
const OWED: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
const IDLE_VERTEX: u128 = 0x243F_6A88_85A3_08D3_1319_8A2E_0370_7345;
const MID_TURN: u128 = 0x6A09_E667_F3BC_C908_B2FB_1366_EA95_7D3F;
const SKIP_MODE: u128 = 0xB7E1_5162_8AED_2A6A_BF71_5880_9CF4_F3C7;

impl<const W: usize> Evaluator<'_, W> {
    /// Simplifies any position, and looks it up.
    pub fn probe(&mut self, state: State<W>, turn: Turn) -> Node<W> {
        self.probe_after(state, state.open, turn).0
    }

    /// As [`Self::probe`], for a position that was simplified before the sets in `shrunk` lost
    /// vertices. If Staller wins by a trap chain, also returns the chain's sets.
    pub fn probe_after(
        &mut self,
        mut state: State<W>,
        shrunk: Bits<W>,
        mut turn: Turn,
    ) -> (Node<W>, Option<Bits<W>>) {
        let (board, rules) = (self.board, self.rules);
        let won_by = |player| Node::over(rules.won_by(player));
        let Some(mut threats) = forced::threats(board, state, shrunk) else {
            return (won_by(Player::Staller), None);
        };
        let mut offset = 0;
        if self.uses(Rule::Forced) {
            while turn.mover == Player::Dominator
                && let Some(vertex) = threats.next()
            {
                let (next, cost) = rules.claim(turn);
                (state, turn, offset) = (board.hit(state, vertex), next, offset + cost);
            }
            let in_reach =
                |left| left > 1 && (1..=left).contains(&forced::smallest(board, state).len());
            if turn.mover == Player::Staller && (!threats.is_empty() || in_reach(rules.left(turn)))
            {
                return (won_by(Player::Staller).after(offset + rules.claim(turn).1), None);
            }
        }
        if state.open.is_empty() {
            let winner = if turn.owed { Player::Staller } else { Player::Dominator };
            return (won_by(winner).after(offset), None);
        }
        if self.uses(Rule::Supersets) {
            state = supersets::reduce(board, state, shrunk);
        }
        let chain = (turn.mover == Player::Staller && self.uses(Rule::Traps))
            .then(|| traps::find(board, state))
            .flatten();
        if chain.is_some() && rules.count != Count::Staller {
            return (won_by(Player::Staller), chain);
        }
        while let Some(pair) = self.pendant(state, turn) {
            let Some(after) = pendant::exchange(board, state, pair) else {
                return (won_by(Player::Staller), None);
            };
            (state, offset) = (after, offset + rules.claim(Turn::DOMINATOR).1);
            if state.open.is_empty() {
                return (won_by(Player::Dominator).after(offset), None);
            }
        }
        let mut node = self.look_up(state, turn).after(offset);
        if let Some(sets) = chain {
            self.tighten(&mut node, rules.wins_with(Player::Staller, turn, sets.len()));
        }
        (node, None)
    }

    /// A pendant pair whose exchange keeps the value.
    #[inline]
    pub fn pendant(&self, state: State<W>, turn: Turn) -> Option<(usize, usize)> {
        (turn == Turn::STALLER && self.uses(Rule::Pendant))
            .then(|| pendant::find(self.board, state))?
    }

    /// Probes the position after a move, from one in which only the `stale` sets are not simplified.
    /// If the move is Dominator's and loses to a trap chain, also returns the chain's sets.
    pub fn probe_move(
        &mut self,
        state: State<W>,
        turn: Turn,
        action: Move,
        stale: Bits<W>,
    ) -> (Node<W>, Option<Bits<W>>) {
        let (after, next, cost) = self.play(state, turn, action);
        let shrunk = action.map_or(Bits::EMPTY, |vertex| self.board.holders(after, vertex.into()));
        let (node, chain) = self.probe_after(after, (stale | shrunk) & after.open, next);
        (node.after(cost), chain.filter(|_| turn.mover == Player::Dominator))
    }

    /// Takes out the cold parts, and bounds the rest by the sum rule and the table.
    fn look_up(&mut self, mut state: State<W>, turn: Turn) -> Node<W> {
        let count = self.rules.count;
        let summing = self.uses(Rule::Sum) && self.uses(Rule::NoSkip);
        let (mut key, mut sum, mut parts, mut offset) = (0u128, RangePair::empty(count), 0, 0u8);
        let mut idle = state.free;
        for part in self.board.parts(state) {
            let (part_key, known) = self.part(part);
            idle -= part.free;
            match known.cold(count).filter(|_| summing && !turn.owed) {
                Some(value) => (state, offset) = (state.without(part), offset + value),
                None => {
                    (key, sum, parts) =
                        (key.wrapping_add(part_key), sum.plus(known, count), parts + 1)
                }
            }
        }
        let mut range = if summing || (parts == 1 && turn.taken == 0) {
            sum.of(turn.mover)
        } else {
            self.by_packing(state, turn)
        };
        let mut extra = IDLE_VERTEX.wrapping_mul(idle.len() as u128);
        if turn.owed {
            // Having to pass never helps him, since even being allowed to does not.
            range = Range::at_least(range.lower);
            extra = extra.wrapping_add(OWED);
        }
        if turn.taken > 0 {
            let stage = 2 * u128::from(turn.taken) + turn.mover as u128;
            extra = extra.wrapping_add(MID_TURN.wrapping_mul(stage));
        }
        if !self.uses(Rule::NoSkip) {
            extra = extra.wrapping_add(SKIP_MODE.wrapping_mul(self.rules.skip as u128 + 1));
        }
        key = key.wrapping_add(extra);
        if (parts > 1 || extra != 0) && !range.is_exact() {
            range = range.meet(self.stored(key).of(turn.mover));
        }
        let mut node =
            Node { state, turn, key, is_sum: summing && parts > 1 && !turn.owed, offset, range };
        self.tighten(&mut node, range);
        node
    }
}
