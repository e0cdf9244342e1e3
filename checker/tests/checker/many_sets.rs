//! Positions with thousands of sets, which the checkers compare through an index.

use crate::harness::*;

fn spelt(sets: &[Vec<u8>]) -> String {
    let list = |set: &Vec<u8>| String::from_iter(set.iter().map(|v| format!("{v:02x}")));
    Vec::from_iter(sets.iter().map(|set| format!("'{}'", list(set)))).join(",")
}

/// Sets of `size` among the vertices 0 to 199.
fn random_sets(random: &mut fastrand::Rng, count: usize, size: usize) -> Vec<Vec<u8>> {
    (0..count).map(|_| random.choose_multiple(0..200, size)).collect()
}

/// For each hero, a `use` that holds just if every set of `large` contains one of `small`.
fn uses(large: &[Vec<u8>], small: &[Vec<u8>]) -> [(String, Vec<u8>); 2] {
    let map = spelt(&[Vec::from_iter(0..200)]);
    let (large, small, rule) = (spelt(large), spelt(small), format!("{{'use':[[0,{map}]]}}"));
    let his = upper(&small, S, INF, "") + &upper(&large, S, INF, &rule);
    let hers = lower(&large, D, "0", "") + &lower(&small, D, "0", &rule);
    [("his".into(), with_claim(&his)), ("hers".into(), with_claim(&hers))]
}

#[test]
fn one_set_without_a_subset_is_found_among_thousands() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [300, 1025, 20_000] {
        let small = random_sets(&mut random, count, 6);
        let grown = |set: &Vec<u8>| {
            let extra = Some(random.u8(..200)).filter(|v| v % 4 != 0 && !set.contains(v));
            Vec::from_iter(set.iter().copied().chain(extra))
        };
        let large = Vec::from_iter(small.iter().map(grown));
        assert!(verdicts(&uses(&large, &small)).iter().all(Result::is_ok));
        for place in [0, count - 1] {
            let mut forged = large.clone();
            forged[place] = small[place][1..].to_vec();
            for verdict in verdicts(&uses(&forged, &small)) {
                assert!(verdict.unwrap_err().to_string().contains("contains none"));
            }
        }
    }
}
