//! Searches that need not end with the value: for a yes or no, under a time limit, or stopped.

use std::time::Duration;

use mbd_core::{Control, Limits, Player, Position, Skip, Value};
use proptest::collection::vec;
use proptest::prelude::*;

use super::instances::{games, hypergraph};
use super::minimax::Minimax;
use super::{PLAYERS, for_all, solver, value, with};
use crate::hypergraph::Hypergraph;
use crate::pruning::{Switches, matching};

fn neighbourhoods(order: usize, edges: &[(usize, usize)]) -> Position {
    let mut sets: Vec<_> = (0..order).map(|vertex| vec![vertex]).collect();
    for &(a, b) in edges {
        sets[a].push(b);
        sets[b].push(a);
    }
    Position::new(order, sets).unwrap()
}

/// A sparse graph with a matching that misses at most one vertex.
fn matched(orders: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    orders.prop_flat_map(|order| {
        let others = vec((0..order, 0..order), 0..=3 * order / 2);
        (Just(Vec::from_iter(0..order)).prop_shuffle(), others).prop_map(move |(row, mut edges)| {
            edges.extend(row.chunks_exact(2).map(|pair| (pair[0], pair[1])));
            neighbourhoods(order, &edges)
        })
    })
}

fn stopped() -> Control {
    Control::within(Limits::default().with_time(Duration::ZERO))
}

#[test]
fn a_perfect_matching_is_always_found() {
    for_all(2000, matched(2..=64), |position| {
        let (board, order) = (&Hypergraph::<1>::new(&position), position.free().len());
        let mover = if order % 2 == 0 { Player::Staller } else { Player::Dominator };
        assert!(matching::find(board, board.start, mover).unwrap().vertices <= order.div_ceil(2));
    });
}

#[test]
fn a_matching_is_an_upper_bound_and_its_opening_keeps_it() {
    let (mut applied, rules) = (0, with(Skip::None));
    for_all(300, prop_oneof![matched(2..=9), hypergraph(8)], |position| {
        let board = &Hypergraph::<1>::new(&position);
        for first in PLAYERS {
            let Some(found) = matching::find(board, board.start, first) else { continue };
            let moves = match first {
                Player::Dominator => Minimax::after(&position, rules, first, &[found.opening]),
                Player::Staller => Minimax::value(&position, rules, first),
            };
            assert!(usize::from(moves) <= found.vertices, "{first:?} first");
            applied += 1;
        }
    });
    assert!(applied > 100, "the rule applied only {applied} times");
}

#[test]
fn bounds_hold_the_value_and_answer_the_question() {
    let positions = prop_oneof![matched(5..=10), hypergraph(10)];
    for_all(40, (positions, games(), 0..6u32), |(position, games, k)| {
        for (rules, first) in games {
            let moves = Minimax::value(&position, rules, first);
            let solve = |control: Control| {
                let solver = solver(Switches::ALL, 1, 1 << 16);
                let outcome = solver.solve(&position, rules, first, &control).unwrap();
                let context = format!("{rules:?}, {first:?} first");
                let (lower, upper) = (outcome.bounds.lower, outcome.bounds.upper);
                assert!((lower..=upper).contains(&value(moves)), "{context}");
                if let Some(best) = &outcome.best_move {
                    assert_eq!(Minimax::after(&position, rules, first, best), moves, "{context}");
                }
                outcome.bounds
            };
            solve(stopped());
            let day = Limits::default().with_time(Duration::from_secs(86_400));
            assert_eq!(solve(Control::within(day)).exact(), Some(value(moves)));
            for k in [k, u32::MAX] {
                let answer = solve(Control::default().at_most(k)).is_at_most(k);
                assert_eq!(answer, Some(value(moves) <= Value::Finite(k)));
            }
        }
    });
}
