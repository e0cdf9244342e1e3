//! A position whose sets keep their numbers, so that an argument can name them.

use itertools::Itertools;
use mbd_core::{Player, Position};

/// A set of vertices.
pub type Bits = mbd_core::Bits<4>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set {
    /// Its place among the sets of the starting position.
    pub number: usize,
    pub free: Bits,
}

/// The sets that Dominator still has to hit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sets(pub Vec<Set>);

impl Sets {
    pub fn of(position: &Position) -> Self {
        let sets = position.sets().iter().enumerate();
        Self(sets.map(|(number, set)| Set { number, free: Bits::of(set) }).collect())
    }

    /// The same game, as vertices in no set change no value.
    pub fn position(&self) -> Position {
        let order = self.vertices().last().map_or(0, |last| last + 1);
        Position::new(order, self.0.iter().map(|set| set.free.collect_vec()))
            .expect("it has only shrunk")
    }

    pub fn vertices(&self) -> Vec<usize> {
        self.0.iter().fold(Bits::EMPTY, |all, set| all | set.free).collect_vec()
    }

    pub fn free(&self, number: usize) -> Option<Bits> {
        self.0.iter().find(|set| set.number == number).map(|set| set.free)
    }

    pub fn winner(&self) -> Option<Player> {
        let is_filled = self.0.iter().any(|set| set.free.is_empty());
        if self.0.is_empty() {
            Some(Player::Dominator)
        } else {
            is_filled.then_some(Player::Staller)
        }
    }

    pub fn after(&self, player: Player, turn: &[usize]) -> Self {
        let (turn, sets) = (Bits::of(turn), self.0.iter().copied());
        Self(match player {
            Player::Dominator => sets.filter(|set| !set.free.meets(turn)).collect(),
            Player::Staller => sets.map(|set| Set { free: set.free - turn, ..set }).collect(),
        })
    }

    /// The sets that contain no other, smallest first. They make the same game.
    pub fn minimal(&self) -> Self {
        let mut kept: Vec<Set> = Vec::new();
        for &set in self.0.iter().sorted_by_key(|set| (set.free.len(), set.number)) {
            if !kept.iter().any(|smaller| set.free.contains(smaller.free)) {
                kept.push(set);
            }
        }
        Self(kept)
    }

    /// The connected parts, in the order of their first vertices.
    pub fn parts(&self) -> Vec<Self> {
        let mut spans: Vec<Bits> = Vec::new();
        for set in &self.0 {
            let met = spans.extract_if(.., |span| span.meets(set.free));
            let joined = met.fold(set.free, |all, span| all | span);
            spans.push(joined);
        }
        spans.sort_by_key(|span| span.collect_vec());
        let within =
            |span: &Bits| self.0.iter().filter(|set| span.meets(set.free)).copied().collect();
        spans.iter().map(within).map(Self).collect()
    }

    /// Each vertex that is no better than another, with one such that is not itself in the list.
    /// The other lies in all of its sets and in more, or in the same ones and comes first.
    pub fn inferior(&self) -> Vec<(usize, usize)> {
        let vertices = self.vertices();
        let common = |&vertex: &usize| {
            let own = self.0.iter().map(|set| set.free).filter(|set| set.has(vertex));
            (vertex, own.reduce(|a, b| a & b).unwrap_or(Bits::EMPTY))
        };
        let common = vertices.iter().map(common).collect_vec();
        let beats =
            |b: &(usize, Bits), a: &(usize, Bits)| a.1.has(b.0) && (b.0 < a.0 || !b.1.has(a.0));
        let best = common.iter().filter(|a| !common.iter().any(|b| beats(b, a))).collect_vec();
        common.iter().filter_map(|a| Some((a.0, best.iter().find(|b| beats(b, a))?.0))).collect()
    }
}
