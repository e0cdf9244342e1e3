//! Clauses that bound a Cartesian product by the values of its factors.

use itertools::Itertools;
use mbd_engine::Player::{self, Dominator, Staller};

use super::values::Sizes;
use crate::claim::Clause;
use crate::domination::{Bound, Case, Instance};

/// A graph and its order.
type Factor = (&'static str, u32);

/// The factors to try, smallest first. The solver decides which meet a hypothesis.
const FACTORS: [Factor; 12] = [
    ("path:2", 2),
    ("path:3", 3),
    ("cycle:3", 3),
    ("path:4", 4),
    ("cycle:4", 4),
    ("complete:4", 4),
    ("cycle:5", 5),
    ("path:6", 6),
    ("cycle:6", 6),
    ("ladder:3", 6),
    ("cycle:7", 7),
    ("petersen:5,2", 10),
];
/// The most vertices of a product.
const ORDER: u32 = 20;

/// Theorem 1.1, on every pair of factors whose product is small enough.
pub(super) fn of_two_graphs(sizes: Sizes) -> Vec<Clause<Case>> {
    let factors = factors(sizes);
    let pairs =
        factors.iter().enumerate().flat_map(|(i, &g)| factors[i..].iter().map(move |&h| (g, h)));
    let mut pairs: Vec<_> = pairs.filter(|((_, n), (_, m))| n * m <= ORDER).collect();
    pairs.sort_by_key(|((_, n), (_, m))| n * m);
    let his = pairs.iter().map(|&((g, n), (h, m))| {
        let given = [(g, Dominator), (g, Staller), (h, Dominator), (h, Staller)];
        let bound = move |v: &[u32]| (v[0] + (m - 1) * v[1]).min(v[2] + (n - 1) * v[3]);
        bounded([g, h], Dominator, &given, Box::new(bound))
    });
    let hers = pairs.iter().map(|&((g, n), (h, m))| {
        let bound = move |v: &[u32]| (m * v[0]).min(n * v[1]);
        bounded([g, h], Staller, &[(g, Staller), (h, Staller)], Box::new(bound))
    });
    let scope = format!("products of at most {ORDER} vertices from {}", list(&factors));
    both_starts(&scope, his.collect(), hers.collect())
}

/// Corollary 2.1, on every factor.
pub(super) fn with_an_edge(sizes: Sizes) -> Vec<Clause<Case>> {
    let factors = factors(sizes);
    let cases = |first, bound: fn(&[u32]) -> u32| {
        let case = |&(g, n): &Factor| {
            let given = [(g, Dominator), (g, Staller)];
            bounded([g, "complete:2"], first, &given, Box::new(move |v| bound(v).min(n)))
        };
        factors.iter().map(case).collect()
    };
    let scope = format!("G in {}", list(&factors));
    both_starts(&scope, cases(Dominator, |v| v[0] + v[1]), cases(Staller, |v| 2 * v[1]))
}

fn factors(sizes: Sizes) -> Vec<Factor> {
    FACTORS.into_iter().filter(|&(_, order)| order as usize <= sizes.0).collect()
}

fn list(factors: &[Factor]) -> String {
    format!("{{{}}}", factors.iter().map(|&(name, _)| name).join(", "))
}

fn bounded([g, h]: [&str; 2], first: Player, given: &[(&str, Player)], bound: Bound) -> Case {
    let given = given.iter().map(|&(graph, first)| Instance::new(graph, first)).collect();
    Case::Bounded { game: Instance::new(format!("product({g},{h})"), first), given, bound }
}

fn both_starts(scope: &str, his: Vec<Case>, hers: Vec<Case>) -> Vec<Clause<Case>> {
    vec![
        Clause { scope: format!("γ for {scope}"), cases: his },
        Clause { scope: "γ' for the same".to_owned(), cases: hers },
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_factor_has_its_stated_order() {
        for (name, order) in super::FACTORS {
            let graph = name.parse::<mbd_graphs::Spec>().unwrap().build().unwrap();
            assert_eq!(graph.order(), order as usize, "{name}");
        }
    }
}
