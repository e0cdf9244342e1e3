//! The rules of the game and nothing else: minimax over every move and pass.

use ahash::AHashMap;

use crate::board::{Board, State};
use crate::range::INF;
use crate::{Player, Position, Rules, Skip};

pub(crate) struct Bare {
    sets: Vec<u64>,
    rules: Rules,
    known: AHashMap<(u64, u64, Player, bool), u8>,
}

impl Bare {
    pub fn value(position: &Position, rules: Rules, first: Player) -> u8 {
        let board = Board::<1>::new(position);
        Self::of_state(&board, board.start, rules, first)
    }

    pub fn of_state(board: &Board<1>, state: State<1>, rules: Rules, first: Player) -> u8 {
        let sets: Vec<u64> = state.open.map(|set| board.members(state, set).0[0]).collect();
        let open = (1 << sets.len()) - 1;
        Self { sets, rules, known: AHashMap::new() }.play(
            open,
            state.free.0[0],
            first,
            rules.skip == Skip::Must,
        )
    }

    fn play(&mut self, open: u64, free: u64, mover: Player, owed: bool) -> u8 {
        let left = |index: usize| open >> index & 1 == 1;
        if open == 0 {
            return if owed { INF } else { 0 };
        }
        if self.sets.iter().enumerate().any(|(index, set)| left(index) && set & free == 0) {
            return INF;
        }
        if let Some(&value) = self.known.get(&(open, free, mover, owed)) {
            return value;
        }
        let his = mover == Player::Dominator;
        let mut values = Vec::new();
        for vertex in (0..64).map(|bit| 1u64 << bit).filter(|vertex| free & vertex != 0) {
            let hit: u64 = self
                .sets
                .iter()
                .enumerate()
                .map(|(i, set)| u64::from(his && set & vertex != 0) << i)
                .sum();
            values.push(
                self.play(open & !hit, free & !vertex, mover.opponent(), owed)
                    .saturating_add(his.into()),
            );
        }
        if self.rules.skip == (if his { Skip::Dominator } else { Skip::Staller }) || (his && owed) {
            values.push(self.play(open, free, mover.opponent(), false));
        }
        let value = if his { values.into_iter().min() } else { values.into_iter().max() }.unwrap();
        self.known.insert((open, free, mover, owed), value);
        value
    }
}
