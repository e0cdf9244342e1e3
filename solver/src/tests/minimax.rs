//! The rules of the game and nothing else: minimax over every move and pass.

use ahash::AHashMap;
use mbd_core::{Count, Player, Position, Rules, Skip};

use crate::hypergraph::{Hypergraph, State};
use crate::range::INF;
use crate::turn::Turn;

pub(crate) struct Minimax {
    sets: Vec<u64>,
    rules: Rules,
    known: AHashMap<(u64, u64, Turn), u8>,
}

impl Minimax {
    pub fn value(position: &Position, rules: Rules, first: Player) -> u8 {
        let board = Hypergraph::<1>::new(position);
        Self::of_state(&board, board.start, rules, first)
    }

    /// The value once `first` has opened with `turn`, empty for a pass. Panics if that is not legal.
    pub fn after(position: &Position, mut rules: Rules, first: Player, turn: &[usize]) -> u8 {
        let after = turn.iter().fold(position.clone(), |at, &vertex| {
            assert!(!is_over(&at), "{turn:?} goes on after the end");
            at.claim(first, vertex).unwrap()
        });
        let length = usize::from(rules.bias.of(first));
        match (turn.len(), rules.skip, first) {
            (0, Skip::Must, Player::Dominator) => rules.skip = Skip::None,
            (0, Skip::Dominator, Player::Dominator) | (0, Skip::Staller, Player::Staller) => {}
            (taken, ..) => assert!(taken == length || (taken < length && is_over(&after))),
        }
        let counted = !turn.is_empty() && first == rules.minimiser() && rules.count != Count::None;
        Self::value(&after, rules, first.opponent()).saturating_add(counted.into())
    }

    pub fn of_state(board: &Hypergraph<1>, state: State<1>, rules: Rules, first: Player) -> u8 {
        let sets: Vec<u64> = state.open.map(|set| board.members(state, set).0[0]).collect();
        let open = (1 << sets.len()) - 1;
        let turn = Turn { mover: first, taken: 0, owed: rules.skip == Skip::Must };
        Self { sets, rules, known: AHashMap::new() }.play(open, state.free.0[0], turn)
    }

    fn play(&mut self, open: u64, free: u64, turn: Turn) -> u8 {
        let Turn { mover, taken, owed } = turn;
        let (his, for_her) = (mover == Player::Dominator, self.rules.count == Count::Staller);
        let mut sets = self.sets.iter().enumerate();
        let filled = sets.any(|(index, set)| open >> index & 1 == 1 && set & free == 0);
        if filled || open == 0 {
            return if (filled || owed) == for_her { 0 } else { INF };
        }
        if let Some(&value) = self.known.get(&(open, free, turn)) {
            return value;
        }
        let other = Turn { mover: mover.opponent(), taken: 0, owed };
        let next = if taken + 1 == self.rules.bias.of(mover) {
            other
        } else {
            Turn { taken: taken + 1, ..turn }
        };
        let cost = u8::from(taken == 0 && his != for_her && self.rules.count != Count::None);
        let mut values = Vec::new();
        for vertex in (0..64).map(|bit| 1u64 << bit).filter(|vertex| free & vertex != 0) {
            let sets = self.sets.iter().enumerate();
            let hit: u64 = sets.map(|(i, set)| u64::from(his && set & vertex != 0) << i).sum();
            values.push(self.play(open & !hit, free & !vertex, next).saturating_add(cost));
        }
        let may_pass = self.rules.skip == if his { Skip::Dominator } else { Skip::Staller };
        if taken == 0 && (may_pass || (his && owed)) {
            values.push(self.play(open, free, Turn { owed: false, ..other }));
        }
        let better = if his == for_her { u8::max } else { u8::min };
        let value = values.into_iter().reduce(better).unwrap();
        self.known.insert((open, free, turn), value);
        value
    }
}

pub(crate) fn is_over(position: &Position) -> bool {
    position.sets().is_empty() || position.sets().iter().any(Vec::is_empty)
}
