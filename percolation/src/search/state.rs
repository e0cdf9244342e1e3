//! A position in which some of Breaker's past edges are not named yet.
//!
//! Each of his past turns leaves a *hand*: how many of its edges are unnamed. An edge's *level* says
//! that it is not among the unnamed edges of any earlier hand.

use xxhash_rust::xxh3::xxh3_128;

use super::grid::{FACTS, Id, VERTICES};
use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    Maker,
    Breaker,
}

/// A set of edges, folded into a few words. It is exact near the origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Sketch(pub [u64; 6]);

impl Sketch {
    pub fn of(edges: &[Id]) -> Self {
        let mut sketch = Self::default();
        for &id in edges {
            let rank = usize::from(FACTS[usize::from(id)].rank);
            sketch.0[rank / 64 % 6] |= 1 << (rank % 64);
        }
        sketch
    }
}

pub(super) struct State {
    pub owners: Box<[Owner; 2 * VERTICES]>,
    levels: Box<[u8; 2 * VERTICES]>,
    pub makers: Vec<Id>,
    pub breakers: Vec<Id>,
    /// The edges whose level was raised, each with the level that it had.
    pub barred: Vec<(Id, u8)>,
    pub hands: Vec<u32>,
}

impl State {
    pub fn new() -> Self {
        Self {
            owners: Box::new([Owner::Nobody; 2 * VERTICES]),
            levels: Box::new([0; 2 * VERTICES]),
            makers: Vec::new(),
            breakers: Vec::new(),
            barred: Vec::new(),
            hands: Vec::new(),
        }
    }

    #[inline]
    pub fn owner(&self, id: Id) -> Owner {
        self.owners[usize::from(id) % (2 * VERTICES)]
    }

    pub fn level(&self, id: Id) -> usize {
        self.levels[usize::from(id)].into()
    }

    pub fn unnamed(&self) -> u32 {
        self.hands.iter().sum()
    }

    /// The first hand that may hold an unclaimed edge.
    pub fn hand_for(&self, id: Id) -> Option<usize> {
        (self.level(id)..self.hands.len()).find(|&hand| self.hands[hand] > 0)
    }

    /// Whether Breaker may have all of `edges` already, named or not.
    pub fn affords(&self, edges: &[Id]) -> bool {
        let mut wanted = [0u32; 64];
        for &id in edges {
            match self.owner(id) {
                Owner::Maker => return false,
                Owner::Nobody => wanted[self.level(id)] += 1,
                Owner::Breaker => {}
            }
        }
        // Hall's condition: the edges from each level on must fit the hands from there on.
        let mut spare = 0i64;
        (0..=self.hands.len()).rev().all(|level| {
            spare +=
                i64::from(self.hands.get(level).copied().unwrap_or(0)) - i64::from(wanted[level]);
            spare >= 0
        })
    }

    pub fn claim(&mut self, owner: Owner, id: Id) {
        self.owners[usize::from(id)] = owner;
        if owner == Owner::Maker { &mut self.makers } else { &mut self.breakers }.push(id);
    }

    /// Takes back an owner's last edge.
    pub fn release(&mut self, owner: Owner) {
        if let Some(id) =
            if owner == Owner::Maker { &mut self.makers } else { &mut self.breakers }.pop()
        {
            self.owners[usize::from(id)] = Owner::Nobody;
        }
    }

    /// Notes that no present hand holds an edge.
    pub fn bar(&mut self, id: Id) {
        self.barred.push((
            id,
            std::mem::replace(&mut self.levels[usize::from(id)], self.hands.len() as u8),
        ));
    }

    pub fn unbar_down_to(&mut self, count: usize) {
        self.barred
            .drain(count..)
            .rev()
            .for_each(|(id, level)| self.levels[usize::from(id)] = level);
    }

    /// A fingerprint of the position with `left` edges for Maker, the same for all its images, and
    /// the symmetry that gives the image that was hashed. Empty hands are of no account.
    pub fn key(&self, game: Game, left: u32) -> (u128, u8) {
        let mut sums = [0u128; 8];
        let mut add = |id: Id, role: usize| {
            for (sum, &image) in sums.iter_mut().zip(&FACTS[usize::from(id)].images) {
                *sum = sum.wrapping_add(FACTS[usize::from(image)].hash.rotate_left(role as u32));
            }
        };
        self.makers.iter().for_each(|&id| add(id, 0));
        self.breakers.iter().for_each(|&id| add(id, 64));
        for &(id, earlier) in self.barred.iter().filter(|&&(id, _)| self.owner(id) == Owner::Nobody)
        {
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
