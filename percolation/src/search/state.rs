//! A position in which some of Breaker's past edges are not named yet.
//!
//! Each of his past turns leaves a *hand*: how many of its edges are unnamed. An edge's *level* says
//! that it is not among the unnamed edges of any earlier hand.

use xxhash_rust::xxh3::xxh3_128;

use super::edges::Edges;
use super::grid::{GRID, Id};
use crate::{Game, MAX_ROUNDS};

pub(super) struct State<const W: usize> {
    pub hers: Edges<W>,
    pub his: Edges<W>,
    levels: Vec<u8>,
    /// The edges whose level was raised, each with the level that it had.
    pub barred: Vec<(Id, u8)>,
    pub hands: Vec<u32>,
}

/// The claimed edges and the hands of a position that the search has gone on from.
#[derive(Clone, Copy)]
pub(super) struct Mark<const W: usize> {
    pub hers: Edges<W>,
    his: Edges<W>,
    pub hands: [u8; MAX_ROUNDS as usize],
    turns: u8,
}

/// A whole position, for another thread.
pub(super) struct Snapshot<const W: usize> {
    pub mark: Mark<W>,
    /// In the order of their barring, each with the level that it got.
    pub barred: Vec<(Id, u8)>,
}

impl<const W: usize> From<&Snapshot<W>> for State<W> {
    fn from(Snapshot { mark, barred }: &Snapshot<W>) -> Self {
        let hands = mark.hands[..mark.turns.into()].iter().copied().map(u32::from).collect();
        let mut state = Self { hers: mark.hers, his: mark.his, hands, ..Self::new() };
        barred.iter().for_each(|&(id, level)| state.raise(id, level));
        state
    }
}

impl<const W: usize> State<W> {
    pub fn new() -> Self {
        Self {
            hers: Edges::NONE,
            his: Edges::NONE,
            levels: vec![0; 64 * W],
            barred: Vec::new(),
            hands: Vec::new(),
        }
    }

    #[inline]
    pub fn level(&self, id: Id) -> usize {
        self.levels[usize::from(id)].into()
    }

    #[inline]
    pub fn unnamed(&self) -> u32 {
        self.hands.iter().sum()
    }

    /// The first hand that may hold an unclaimed edge.
    pub fn hand_for(&self, id: Id) -> Option<usize> {
        (self.level(id)..self.hands.len()).find(|&hand| self.hands[hand] > 0)
    }

    /// Whether Breaker may have all of `edges` already, named or not. None may be Maker's.
    pub fn affords(&self, edges: Edges<W>) -> bool {
        let (lacking, unnamed) = (edges - self.his, self.unnamed());
        if lacking.len() > unnamed {
            return false;
        }
        let mut wanted = [0u8; MAX_ROUNDS as usize + 1];
        lacking.iter().for_each(|id| wanted[self.level(id)] += 1);
        // Hall's condition: the edges from each level on must fit the hands from there on.
        let mut spare = 0;
        (0..=self.hands.len()).rev().all(|level| {
            spare += self.hands.get(level).copied().unwrap_or(0) as i32 - i32::from(wanted[level]);
            spare >= 0
        })
    }

    /// Notes that no present hand holds an edge.
    pub fn bar(&mut self, id: Id) {
        self.raise(id, self.hands.len() as u8);
    }

    fn raise(&mut self, id: Id, level: u8) {
        self.barred.push((id, std::mem::replace(&mut self.levels[usize::from(id)], level)));
    }

    pub fn unbar_down_to(&mut self, count: usize) {
        for (id, level) in self.barred.drain(count..).rev() {
            self.levels[usize::from(id)] = level;
        }
    }

    pub fn mark(&self) -> Mark<W> {
        let mut hands = [0; MAX_ROUNDS as usize];
        hands.iter_mut().zip(&self.hands).for_each(|(byte, &hand)| *byte = hand as u8);
        Mark { hers: self.hers, his: self.his, hands, turns: self.hands.len() as u8 }
    }

    /// The earlier position of `mark`, when so many edges were `barred`, and with `also` barred next.
    pub fn snapshot(&self, mark: Mark<W>, barred: usize, also: Option<Id>) -> Snapshot<W> {
        let (mut levels, mut raised) = (self.levels.clone(), self.barred.clone());
        for (id, level) in raised.iter_mut().rev() {
            std::mem::swap(level, &mut levels[usize::from(*id)]);
        }
        raised.truncate(barred);
        raised.extend(also.map(|id| (id, mark.turns)));
        Snapshot { mark, barred: raised }
    }

    /// A hash of Maker's edges once she has `id`, the same for all their images. It is never 0.
    pub fn outline(&self, id: Id) -> u64 {
        let facts = &GRID.edges;
        let hashes = |id: Id| facts[usize::from(id)].hashes.map(|hash| hash as u64);
        let sums = self.hers.iter().map(hashes).fold(hashes(id), |sums, next| {
            std::array::from_fn(|symmetry| sums[symmetry].wrapping_add(next[symmetry]))
        });
        sums.into_iter().min().unwrap_or_default() | 1
    }

    /// A fingerprint of the position with `left` edges for Maker, the same for all its images, and
    /// the symmetry that gives the image that was hashed. Empty hands are of no account.
    pub fn key(&self, game: Game, left: u32) -> (u128, u8) {
        let (mut sums, facts) = ([0u128; 8], &GRID.edges);
        let mut add = |id: Id, role: usize| {
            for (sum, hash) in sums.iter_mut().zip(&facts[usize::from(id)].hashes) {
                *sum = sum.wrapping_add(hash.rotate_left(role as u32));
            }
        };
        self.hers.iter().for_each(|id| add(id, 0));
        self.his.iter().for_each(|id| add(id, 64));
        let claimed = self.hers | self.his;
        for &(id, earlier) in self.barred.iter().filter(|&&(id, _)| !claimed.has(id)) {
            let passed = self.hands[..self.level(id)].iter().filter(|&&hand| hand > 0).count();
            if earlier == 0 && passed > 0 {
                add(id, 64 + 37 * passed);
            }
        }
        let (sum, symmetry) = sums.into_iter().zip(0..).min().unwrap_or_default();
        let mut bytes = [0u8; 96];
        bytes[..16].copy_from_slice(&sum.to_le_bytes());
        let hands = self.hands.iter().copied().filter(|&hand| hand > 0);
        bytes[16..]
            .iter_mut()
            .zip([game.maker, game.breaker, left].into_iter().chain(hands))
            .for_each(|(byte, n)| *byte = n as u8);
        (xxh3_128(&bytes), symmetry)
    }
}
