//! Random positions and games. Each shrinks towards fewer and smaller sets.

use mbd_core::{Player, Position, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::{COUNTS, SKIPS, both_starts, rules, with};

/// The ordinary game in every skip mode, and a few other games, each with both starts.
pub fn games() -> impl Strategy<Value = Vec<(Rules, Player)>> {
    let biases = select(&[(1, 1), (1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 2), (2, 3)]);
    let other = (select(&COUNTS), biases, select(&SKIPS))
        .prop_map(|(count, (his, hers), skip)| rules(count, [his, hers], skip));
    vec(other, 6).prop_map(|others| {
        let all = SKIPS.map(with).into_iter().chain(others).filter(|r| r.validate().is_ok());
        both_starts(all).collect()
    })
}

/// A hypergraph on at most `most` vertices. Many are thin, so that they have parts, cuts and chains.
/// A quarter have up to three sets for each vertex, and larger ones, so that he can still win.
pub fn hypergraph(most: usize) -> impl Strategy<Value = Position> {
    let least = prop_oneof![1 => Just(1), 7 => 2..=3usize];
    let sparse = (prop_oneof![3..=5usize, Just(most)], least, Just(1));
    let shape = prop_oneof![3 => sparse, 1 => (Just(most), 3..=4usize, Just(3))];
    (most / 2..=most, shape).prop_flat_map(|(order, (reach, least, density))| {
        let reach = reach.min(order);
        let sizes = least.min(reach)..=(least.max(2) + 2).min(reach);
        let set = (0..order, subsequence(Vec::from_iter(0..reach), sizes));
        vec(set, 1..=density * order).prop_map(move |sets| round_a_cycle(order, sets))
    })
}

/// A thin ring of sets: too large for minimax, and large enough for cuts.
pub fn ring() -> impl Strategy<Value = Position> {
    let set = |from: usize| (Just(from), subsequence(Vec::from_iter(0..6), 4 - from % 5 / 4));
    (16..=26usize)
        .prop_flat_map(move |order| Vec::from_iter((0..order).map(set)))
        .prop_map(|sets| round_a_cycle(sets.len(), sets))
}

/// Each set is a place on a cycle, and the steps from there to its vertices.
fn round_a_cycle(order: usize, sets: Vec<(usize, Vec<usize>)>) -> Position {
    let set = |(from, steps): (usize, Vec<_>)| steps.into_iter().map(move |s| (from + s) % order);
    Position::new(order, sets.into_iter().map(set)).unwrap()
}

/// A copy with its sets in another order, and its vertices scattered over `0..order`.
pub fn relabelled(sets: Vec<Vec<usize>>, order: usize) -> impl Strategy<Value = Position> {
    let (sets, names) = (Just(sets).prop_shuffle(), Just(Vec::from_iter(0..order)).prop_shuffle());
    (sets, names).prop_map(move |(sets, names)| {
        Position::new(order, sets.iter().map(|set| set.iter().map(|&v| names[v]))).unwrap()
    })
}

/// A small hypergraph, and a relabelled copy on `order` vertices that has the same value in every
/// game: each added set contains one of the old.
pub fn padded(order: usize) -> impl Strategy<Value = (Position, Position)> {
    let supersets = vec((any::<Index>(), vec(0..order, 0..4)), 0..200);
    (hypergraph(8), supersets).prop_flat_map(move |(small, supersets)| {
        let mut sets = small.sets().to_vec();
        sets.extend(
            supersets.iter().map(|(set, more)| [set.get(small.sets()), &more[..]].concat()),
        );
        sets.push(Vec::from_iter(0..order));
        (Just(small), relabelled(sets, order))
    })
}

/// A small hypergraph, and its union with a part that takes Dominator `triples` moves whoever
/// starts: that has so many disjoint triples, and every set holds the first two vertices of one.
/// Its other sets are larger and add only third vertices, so the greedy packing and pairing are tight.
pub fn beside_a_pairing(triples: usize) -> impl Strategy<Value = (Position, Position)> {
    let link = (0..triples, subsequence(Vec::from_iter((2..3 * triples).step_by(3)), 2..5));
    (hypergraph(8), vec(link, 0..=(4 * triples).min(150))).prop_flat_map(move |(small, links)| {
        let past = 3 * triples;
        let mut sets = Vec::from_iter((0..triples).map(|t| vec![3 * t, 3 * t + 1, 3 * t + 2]));
        sets.extend(links.iter().map(|(t, more)| [&[3 * t, 3 * t + 1], &more[..]].concat()));
        sets.extend(small.sets().iter().map(|set| set.iter().map(|v| past + v).collect()));
        (Just(small), relabelled(sets, past + 8))
    })
}
