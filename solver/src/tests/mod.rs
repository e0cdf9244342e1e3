//! Seeded property tests against the bare rules.

mod bare;
mod counterexamples;
mod proofs;
mod relabelling;
mod rules;
mod search;
mod small;

use fastrand::Rng;

use crate::{Bias, Count, Position, Rules, Skip};

pub(crate) const SKIPS: [Skip; 4] = [Skip::None, Skip::Dominator, Skip::Staller, Skip::Must];

pub(crate) fn with(skip: Skip) -> Rules {
    rules(Count::Dominator, Bias::default(), skip)
}

pub(crate) fn variant(count: Count, dominator: u8, staller: u8) -> Rules {
    let bias =
        Bias { dominator: dominator.try_into().unwrap(), staller: staller.try_into().unwrap() };
    rules(count, bias, Skip::None)
}

pub(crate) fn rules(count: Count, bias: Bias, skip: Skip) -> Rules {
    mbd_core::Variant::new(Default::default(), count, bias, skip).rules
}

/// The ordinary game in every skip mode, and a few other games at random, each with both starts.
pub(crate) fn some_games(rng: &mut Rng) -> Vec<(Rules, crate::Player)> {
    let other = |_| {
        let count = rng.choice([Count::Dominator, Count::Staller, Count::None]).unwrap();
        let (dominator, staller) =
            rng.choice([(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 2), (2, 3)]).unwrap();
        rules(count, variant(count, dominator, staller).bias, rng.choice(SKIPS).unwrap())
    };
    let games = SKIPS
        .map(with)
        .into_iter()
        .chain((0..6).map(other).filter(|rules| rules.validate().is_ok()));
    games
        .flat_map(|rules| [(rules, crate::Player::Dominator), (rules, crate::Player::Staller)])
        .collect()
}

/// A hypergraph on at most `most` vertices. Half are thin, so that they have parts, cuts and chains.
pub(crate) fn random_position(rng: &mut Rng, most: usize) -> Position {
    let order = rng.usize(most / 2..=most);
    let reach = if rng.bool() { order } else { rng.usize(3..=5) };
    let least = if rng.u8(..8) == 0 { 1 } else { rng.usize(2..=3) };
    let set = |rng: &mut Rng| {
        let from = rng.usize(..order);
        let size = rng.usize(least..=least.max(2) + 2);
        rng.choose_multiple((from..from + reach.min(order)).map(|vertex| vertex % order), size)
    };
    let sets: Vec<_> = (0..rng.usize(1..=order)).map(|_| set(rng)).collect();
    Position::new(order, sets).unwrap()
}

/// A thin ring of sets: too large for minimax, and large enough for cuts.
pub(crate) fn random_ring(rng: &mut Rng) -> Position {
    let order = rng.usize(16..=26);
    let set = |from: usize| {
        rng.choose_multiple((from..from + 6).map(|vertex| vertex % order), 4 - from % 5 / 4)
    };
    Position::new(order, (0..order).map(set)).unwrap()
}
