//! Backward induction against minimax and against known values.

use std::env::temp_dir;

use mbd_core::Player::{Dominator, Staller};
use mbd_core::Skip;
use mbd_core::Value::{Finite, Infinite};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::tests::minimax::{Minimax, is_over};
use crate::tests::{COUNTS, PLAYERS, SKIPS, for_all, ladder, rules, value};

const MEMORY: usize = 1 << 26;

fn run(position: &Position, rules: Rules, first: Player) -> Outcome {
    solve(position, rules, first, MEMORY, &temp_dir(), &Control::default()).unwrap()
}

fn values(position: &Position, rules: Rules) -> [Value; 2] {
    [Dominator, Staller].map(|first| run(position, rules, first).bounds.exact().unwrap())
}

/// A board on which Staller has a vertex. Half are closed under a permutation, and so have symmetry.
fn board(order: usize) -> impl Strategy<Value = Position> {
    let identity = Just(Vec::from_iter(0..order));
    let map = prop_oneof![identity.clone(), identity.prop_shuffle()];
    (map, vec(vec(0..order, 2..7), 0..5), 0..order).prop_map(move |(map, seeds, hers)| {
        let mut sets = Vec::new();
        for mut set in seeds {
            while !sets.contains(&set) && sets.len() < 60 {
                sets.push(set.clone());
                set.iter_mut().for_each(|vertex| *vertex = map[*vertex]);
            }
        }
        Position::new(order, sets).unwrap().claim(Staller, hers).unwrap()
    })
}

#[test]
fn values_and_best_moves_agree_with_minimax() {
    let (mut passes, mut short_turns) = (0, 0);
    let boards = prop_oneof![30 => 1..=8usize, 1 => 11..=12usize].prop_flat_map(board);
    let bias = select(&[1, 1, 1, 1, 2, 2, 3, 5, 255]);
    let games = vec((select(&COUNTS), [bias.clone(), bias]), SKIPS.len());
    for_all(250, (boards, games), |(position, games)| {
        for (skip, (count, bias)) in SKIPS.into_iter().zip(games) {
            let rules = match (skip, count) {
                (Skip::Must, Count::None) => rules(count, [1, 1], skip),
                (Skip::Must, _) => rules(Count::Dominator, [1, 1], skip),
                _ => rules(count, bias, skip),
            };
            for first in PLAYERS {
                let outcome = run(&position, rules, first);
                let moves = Minimax::value(&position, rules, first);
                assert_eq!(outcome.bounds.exact(), Some(value(moves)), "{rules:?}, {first:?}");
                assert_eq!(outcome.best_move.is_none(), is_over(&position));
                let Some(turn) = outcome.best_move else { continue };
                assert_eq!(Minimax::after(&position, rules, first, &turn), moves, "{rules:?}");
                passes += usize::from(turn.is_empty());
                short_turns += usize::from((1..rules.bias.of(first).into()).contains(&turn.len()));
            }
        }
    });
    assert!(passes > 0, "no board made a pass the only best move");
    assert!(short_turns > 0, "no game ended within its first turn");
}

#[test]
fn variants_have_their_known_values() {
    // Each graph is given by the masks of its closed neighbourhoods.
    let (his, hers) = (Count::Dominator, Count::Staller);
    for (masks, count, bias, known) in [
        (&[81, 330, 260, 154, 25, 96, 227, 200, 262][..], hers, [1, 1], [Infinite, Finite(4)]),
        (&[29, 14, 31, 31, 29], his, [2, 1], [Finite(1), Finite(1)]),
        (&[53, 58, 61, 14, 55, 55], his, [1, 2], [Finite(2), Infinite]),
        (&[29, 26, 21, 27, 31], his, [1, 2], [Finite(1), Infinite]),
        (&[3, 31, 134, 106, 18, 104, 104, 132], his, [2, 2], [Finite(2), Infinite]),
        (&[7, 7, 23, 24, 28], hers, [1, 2], [Infinite, Finite(1)]),
    ] {
        let graph = Position::new(masks.len(), masks.iter().map(|&mask| members(mask))).unwrap();
        assert_eq!(values(&graph, rules(count, bias, Skip::None)), known, "{masks:?}");
    }
}

#[test]
fn ladders_have_their_known_values() {
    for (columns, dominated, skip, known) in [
        (4, 0, Skip::None, [Finite(4), Finite(4)]),
        (5, 0, Skip::Dominator, [Finite(4), Finite(5)]),
        (6, 0, Skip::Staller, [Finite(5), Finite(6)]),
        (8, 0, Skip::None, [Finite(7), Finite(8)]),
        (5, 1, Skip::None, [Finite(4), Finite(5)]),
        (6, 0, Skip::Must, [Finite(6), Infinite]),
        (7, 0, Skip::Must, [Finite(6), Infinite]),
        (6, 1, Skip::Must, [Finite(5), Infinite]),
        (1, 2, Skip::Must, [Infinite, Infinite]),
        (2, 2, Skip::Must, [Finite(1), Infinite]),
        (6, 2, Skip::Must, [Finite(5), Finite(5)]),
    ] {
        let position = ladder(columns, dominated);
        let found = values(&position, rules(Count::Dominator, [1, 1], skip));
        assert_eq!(found, known, "{columns} columns, {dominated} dominated, {skip:?}");
    }
}

#[test]
fn symmetry_is_found_and_the_size_is_foreseen_exactly() {
    let clique = Position::new(12, [Vec::from_iter(0..12)]).unwrap();
    // Swapping the rows in every other column is no symmetry of the graph, but it is one of the
    // sets, and it outlives a dominated corner. The clique's group has to be cut down.
    for (position, vertex_orbits) in [(ladder(6, 0), 3..=3), (ladder(6, 1), 9..=9), (clique, 2..=8)]
    {
        let board = SetSystem::new(&position).unwrap();
        let group = Group::of(&board);
        let counts = group.orbit_counts();
        assert!(vertex_orbits.contains(&counts[1]), "{counts:?}");
        for (size, count) in counts.into_iter().enumerate() {
            assert_eq!(board.subsets(size).filter(|&m| group.is_least(m)).count() as u64, count);
        }
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let refusal = |position, memory| {
        admit(&position, Rules::default(), memory, &temp_dir()).unwrap_err().to_string()
    };
    assert!(refusal(ladder(40, 0), MEMORY).contains("80 free vertices"));
    assert!(refusal(ladder(15, 1), MEMORY).contains(" needs "));
    assert!(refusal(ladder(8, 0), 100).contains("of memory"));
}

#[test]
fn a_stopped_run_claims_no_value() {
    let control = Control::default();
    let outcome = std::thread::scope(|scope| {
        let run = scope.spawn(|| {
            solve(&ladder(10, 0), Rules::default(), Dominator, MEMORY, &temp_dir(), &control)
        });
        while control.nodes() == 0 && !run.is_finished() {
            std::thread::yield_now();
        }
        control.stop();
        run.join().unwrap().unwrap()
    });
    assert_eq!(outcome.bounds, Bounds { lower: Finite(1), upper: Infinite });
    assert_eq!(outcome.best_move, None);
}
