//! The search against known values, plain minimax, and the checker.

use std::collections::HashMap;

use mbd_checker::Checker;
use mbd_storage::Table;

use super::cuts::{Change, Cuts, List};
use super::cycles::Cycles;
use super::edges::Edges;
use super::state::State;
use crate::{Control, Error, Game, Kind, Rounds, Solver};

fn game((maker, breaker, boost): (u32, u32, u32)) -> Game {
    Game { kind: Kind::Percolation, maker, breaker, boost }
}

fn solver(threads: usize, memory: usize) -> Solver {
    Solver::new(threads, memory, Table::new(memory).into()).unwrap()
}

/// Solves a game, and has the checker accept the bounds.
fn certified(solver: &Solver, game: Game, max_rounds: u32) -> Rounds {
    let (control, mut checker) = (Control::default(), Checker::default());
    let rounds = solver.solve(game, Rounds::default(), max_rounds, &control).unwrap();
    assert!(
        solver.prove(game, rounds, &control, &mut |line| checker.feed(&line).unwrap()).unwrap()
    );
    rounds
}

#[test]
fn known_values_are_found_and_proved() {
    let known: [(u32, &[_]); 6] = [
        (1, &[(1, 6, 0), (2, 8, 0)]),
        (2, &[(1, 4, 0), (1, 5, 0), (2, 6, 0), (3, 8, 0), (4, 10, 0)]),
        (3, &[(1, 4, 1), (2, 5, 0), (3, 7, 0)]),
        (4, &[(1, 3, 0), (1, 3, 1)]),
        (5, &[(1, 2, 0)]),
        (7, &[(1, 2, 1)]),
    ];
    for (value, games) in known {
        for (index, &numbers) in games.iter().enumerate() {
            let rounds = certified(&solver(1 + index % 2, 1 << 26), game(numbers), 10);
            assert_eq!(rounds, Rounds { lower: value, upper: Some(value) }, "{numbers:?}");
        }
    }
}

#[test]
fn known_lower_bounds_are_found_and_proved() {
    for (numbers, lower) in
        [((1, 2, 3), 11), ((2, 4, 1), 5), ((4, 8, 0), 3), ((2, 3, 0), 7), ((1, 1, 0), 6)]
    {
        let rounds = certified(&solver(1, 1 << 26), game(numbers), lower - 1);
        assert_eq!(rounds, Rounds { lower, upper: None });
    }
}

#[test]
fn a_limited_discrepancy_search_finds_a_win_that_checks() {
    assert_eq!(certified(&solver(1, 1 << 26), game((2, 4, 0)), 10).upper, Some(5));
}

/// Long games need wider sets of edges, and a game past the widest ends with bounds.
#[test]
fn a_search_ends_where_breaker_has_too_many_edges() {
    for (numbers, max_rounds, lower) in [((8, 2, 0), 14, 15), ((24, 24, 24), 30, 3)] {
        let rounds = certified(&solver(1, 1 << 24), game(numbers), max_rounds);
        assert_eq!(rounds, Rounds { lower, upper: None });
    }
}

#[test]
fn cycles_are_found_once_each() {
    let (mut cycles, mut counts) = (Cycles::default(), Vec::new());
    assert_eq!(cycles.survey(&State::<8>::new(), 16), 4);
    for length in (4..=16).step_by(2) {
        let mut count = 0;
        cycles.each(length, |_| {
            count += 1;
            true
        });
        counts.push(count);
    }
    assert_eq!(counts, [1, 5, 27, 151, 877, 5229, 31843]);
}

/// Lists of every length are sifted and made afresh along random plays, and never lose the last cut.
#[test]
fn a_list_is_empty_only_when_no_cut_is_left() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut all = Vec::new();
    let mut cycles = Cycles::default();
    cycles.survey(&State::<8>::new(), 14);
    cycles.each(14, |edges| {
        all.push(edges.iter().copied().collect::<Edges<8>>());
        true
    });
    for _ in 0..200 {
        let (mut cuts, mut state) = (Cuts::default(), State::<8>::new());
        let (mut list, mut budget) = (List::default(), 14);
        let mut edges: Vec<_> = (0..64).collect();
        random.shuffle(&mut edges);
        for id in edges {
            let change = if budget > 0 && random.bool() {
                state.his.flip(id);
                budget -= 1;
                Change::His(id)
            } else {
                state.hers.flip(id);
                Change::Hers(id)
            };
            list = cuts.after((list, change), &state, budget, random.usize(1..50));
            let is_live = |&cut: &Edges<8>| {
                (cut & state.hers).is_empty() && (cut - state.his).len() <= budget
            };
            assert_eq!(list.is_empty(), !all.iter().any(is_live));
            assert!(cuts.costing(list, u32::MAX).all(|(_, cut)| is_live(&cut)));
        }
    }
}

#[test]
fn threads_and_a_tiny_memory_change_nothing() {
    assert_eq!(certified(&solver(4, 1024), game((1, 2, 0)), 10).upper, Some(5));
}

/// Threads pass each other images of images, in an order that differs from run to run.
#[test]
fn certificates_from_many_threads_check() {
    for threads in 2..6 {
        assert_eq!(certified(&solver(threads, 1 << 26), game((1, 3, 1)), 10).upper, Some(4));
    }
}

/// These games are long enough for many offers, also within tries that are limited in nodes or in
/// discrepancies.
#[test]
fn shared_searches_give_the_same_bounds_and_proofs_that_check() {
    for (numbers, max_rounds, lower, upper) in [
        ((1, 2, 1), 10, 7, Some(7)),
        ((2, 4, 0), 10, 5, Some(5)),
        ((1, 3, 2), 10, 5, Some(5)),
        ((2, 3, 0), 6, 7, None),
    ] {
        for threads in [2, 3, 16] {
            let rounds = certified(&solver(threads, 1 << 26), game(numbers), max_rounds);
            assert_eq!(rounds, Rounds { lower, upper }, "{numbers:?} on {threads} threads");
        }
    }
}

#[test]
fn a_stop_ends_every_thread_and_leaves_true_bounds() {
    for nodes in [2_000, 10_000, 40_000] {
        let (solver, control) = (solver(4, 1 << 26), Control::default());
        let stopped = std::thread::scope(|scope| {
            scope.spawn(|| {
                while control.nodes() < nodes {
                    std::thread::yield_now();
                }
                control.stop();
            });
            solver.solve(game((1, 2, 3)), Rounds::default(), 11, &control).unwrap()
        });
        assert!(stopped.lower <= 11 && stopped.upper.is_none(), "{stopped:?}");
    }
}

/// An offer is made from deep in the search, for a position that it has long gone on from.
#[test]
fn a_snapshot_gives_back_the_earlier_position() {
    let mut random = fastrand::Rng::with_seed(2);
    let view = |state: &State<8>| {
        let levels: Vec<_> = (0..24).map(|id| state.level(id)).collect();
        (state.key(game((1, 2, 0)), 1), levels, state.barred.clone(), state.hands.clone())
    };
    for _ in 0..50 {
        let (mut state, mut earlier) = (State::<8>::new(), Vec::new());
        for claimed in 24..40 {
            state.hands.push(random.u32(0..3));
            state.bar(random.u16(0..24));
            if random.bool() { &mut state.hers } else { &mut state.his }.flip(claimed);
            let (barred, also) = (state.barred.len(), random.bool().then(|| random.u16(0..24)));
            also.inspect(|&id| state.bar(id));
            earlier.push((state.mark(), barred, also, view(&state)));
            state.unbar_down_to(barred);
        }
        for (mark, barred, also, expected) in earlier {
            assert_eq!(view(&State::from(&state.snapshot(mark, barred, also))), expected);
        }
    }
}

#[test]
fn false_bounds_get_no_proof() {
    for (lower, upper) in [(6, None), (1, Some(4))] {
        let (rounds, control) = (Rounds { lower, upper }, Control::default());
        let result = solver(1, 1 << 24).prove(game((1, 2, 0)), rounds, &control, &mut drop);
        assert!(matches!(result, Err(Error::Contradiction)));
    }
}

/// The boundaries of the sets of at most 6 connected vertices that hold the origin, as bit masks. A
/// cut of up to 10 edges encloses no more.
fn short_cuts(longest: u32) -> Vec<u128> {
    let around = |(x, y): (i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    let (mut shapes, mut numbers, mut cuts) = (vec![vec![(0, 0)]], HashMap::new(), Vec::new());
    for _ in 0..6 {
        let mut larger = Vec::new();
        for shape in &shapes {
            let leaving: Vec<_> = shape
                .iter()
                .flat_map(|&a| around(a).map(|b| (a, b)))
                .filter(|(_, b)| !shape.contains(b))
                .collect();
            if leaving.len() <= longest as usize {
                let mut bit = |&(a, b): &((i32, i32), (i32, i32))| {
                    let next = numbers.len();
                    1u128 << *numbers.entry((a.min(b), a.max(b))).or_insert(next)
                };
                cuts.push(leaving.iter().map(&mut bit).sum());
            }
            larger.extend(leaving.iter().map(|&(_, b)| [shape.as_slice(), &[b]].concat()));
        }
        larger.iter_mut().for_each(|shape| shape.sort_unstable());
        larger.sort_unstable();
        larger.dedup();
        shapes = larger;
    }
    cuts
}

/// Whether Breaker completes one of `cuts` when the edges are claimed in this order of players.
fn minimax(
    cuts: Vec<u128>,
    breakers_turn: &[bool],
    known: &mut HashMap<(Vec<u128>, usize), bool>,
) -> bool {
    let budget = breakers_turn.iter().filter(|&&his| his).count() as u32;
    let cuts: Vec<_> = cuts.into_iter().filter(|cut| cut.count_ones() <= budget).collect();
    if cuts.is_empty() || cuts.contains(&0) {
        return !cuts.is_empty();
    }
    let key = (cuts.clone(), breakers_turn.len());
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let mut edges =
        (0..128).map(|bit| 1u128 << bit).filter(|edge| cuts.iter().any(|cut| cut & edge != 0));
    let (his, later) = (breakers_turn[0], &breakers_turn[1..]);
    let after = |edge: u128| {
        let left = cuts.iter().filter(|&cut| his || cut & edge == 0);
        minimax(left.map(|cut| cut & !edge).collect(), later, known)
    };
    let wins = if his { edges.any(after) } else { edges.all(after) };
    known.insert(key, wins);
    wins
}

#[test]
fn small_games_agree_with_plain_minimax() {
    let solver = solver(1, 1 << 24);
    for (breaker, rounds) in [(2, 4), (3, 2), (3, 3), (4, 2), (6, 1), (8, 1), (9, 1)] {
        for (maker, boost) in [(1, 0), (1, 1), (2, 0)] {
            let round = [vec![false; maker as usize], vec![true; breaker as usize]].concat();
            let turns = [vec![false; boost as usize], round.repeat(rounds as usize)].concat();
            let game = game((maker, breaker, boost));
            let found = solver.solve(game, Rounds::default(), rounds, &Control::default()).unwrap();
            let wins = minimax(short_cuts(breaker * rounds), &turns, &mut HashMap::new());
            assert_eq!(found.upper.is_some(), wins, "{game:?} in {rounds} rounds");
        }
    }
}
