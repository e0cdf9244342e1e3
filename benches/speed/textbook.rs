//! The fixed baseline for speed ratios: a textbook search of the game on the ladder P2□Pn.
//!
//! Depth-bounded AND/OR search with a transposition table, forced moves, move ordering and a
//! covering bound. One thread, no symmetry, no decomposition.
//! Every target is a multiple of its time, so the search must never change.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
struct FoldHasher(u64);

impl Hasher for FoldHasher {
    fn finish(&self) -> u64 {
        self.0
    }
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let vertex = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(vertex)
    })
}

struct Search {
    neighbourhoods: Vec<u64>,
    bounds: HashMap<(u64, u64, bool), (u32, u32), BuildHasherDefault<FoldHasher>>,
}

impl Search {
    /// Can Dominator dominate `open` within `budget` moves, picking from `free`?
    fn within(&mut self, open: u64, free: u64, his_turn: bool, budget: u32) -> bool {
        if open == 0 {
            return true;
        }
        if open.count_ones() > 4 * budget {
            return false;
        }
        let (mut live, mut forced) = (0, 0u64);
        for vertex in members(open) {
            let options = self.neighbourhoods[vertex] & free;
            match options.count_ones() {
                0 => return false,
                1 => forced |= options,
                _ => {}
            }
            live |= options;
        }
        if forced.count_ones() > u32::from(his_turn) {
            return false;
        }
        let key = (open, live, his_turn);
        let (lower, upper) = self.bounds.get(&key).copied().unwrap_or((0, u32::MAX));
        if budget < lower || budget >= upper {
            return budget >= upper;
        }
        let urgency = |vertex: usize| -> u32 {
            members(self.neighbourhoods[vertex] & open)
                .map(|other| 16 >> (self.neighbourhoods[other] & live).count_ones())
                .sum()
        };
        let candidates = if forced == 0 { live } else { forced };
        let mut moves: Vec<_> = members(candidates).map(|v| (urgency(v), v)).collect();
        moves.sort_unstable_by(|a, b| b.cmp(a));
        let wins = if his_turn {
            moves.iter().any(|&(_, v)| {
                self.within(open & !self.neighbourhoods[v], live & !(1 << v), false, budget - 1)
            })
        } else {
            moves.iter().all(|&(_, v)| self.within(open, live & !(1 << v), true, budget))
        };
        self.bounds.insert(key, if wins { (lower, budget) } else { (budget + 1, upper) });
        wins
    }
}

/// Dominator's count as first player, on a ladder of 1 to 31 columns.
pub fn value(columns: usize) -> u32 {
    let all = (1u64 << (2 * columns)) - 1;
    let neighbourhoods = (0..2 * columns)
        .map(|v| (1 << v | 1 << (v ^ 1) | 1 << v >> 2 | 1 << v << 2) & all)
        .collect();
    let mut search = Search { neighbourhoods, bounds: HashMap::default() };
    let value = (0..).find(|&budget| search.within(all, all, true, budget));
    value.expect("Dominator wins on every ladder")
}
