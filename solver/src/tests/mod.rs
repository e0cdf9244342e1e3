//! Seeded property tests against the bare rules.

mod bare;
mod proofs;
mod relabelling;
mod rules;
mod search;

use fastrand::Rng;

use crate::{Position, Rules, Skip};

pub(crate) const SKIPS: [Skip; 4] = [Skip::None, Skip::Dominator, Skip::Staller, Skip::Must];

pub(crate) fn with(skip: Skip) -> Rules {
    Rules { skip, ..Rules::default() }
}

/// A hypergraph on at most `most` vertices. Half are thin, so that they have parts, cuts and chains.
pub(crate) fn random_position(rng: &mut Rng, most: usize) -> Position {
    let order = rng.usize(most / 2..=most);
    let reach = if rng.bool() { order } else { rng.usize(3..=5) };
    let least = if rng.u8(..8) == 0 { 1 } else { rng.usize(2..=3) };
    let set = |rng: &mut Rng| {
        let from = rng.usize(..order);
        let size = rng.usize(least..=4);
        rng.choose_multiple((from..from + reach.min(order)).map(|vertex| vertex % order), size)
    };
    let sets: Vec<_> = (0..rng.usize(1..=order)).map(|_| set(rng)).collect();
    Position::new(order, sets).unwrap()
}

/// A thin ring of sets: too large for minimax, and large enough for peels and cuts.
pub(crate) fn random_ring(rng: &mut Rng) -> Position {
    let order = rng.usize(16..=26);
    let set = |from: usize| {
        rng.choose_multiple((from..from + 6).map(|vertex| vertex % order), 4 - from % 5 / 4)
    };
    Position::new(order, (0..order).map(set)).unwrap()
}
