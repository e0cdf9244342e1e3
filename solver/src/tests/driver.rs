//! The driver's ways against the bare rules and the main search, and their proofs against the checker.

use std::sync::Arc;

use mbd_core::{Bits, Control, Count, Player, Position, Rules};
use mbd_storage::Table;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::direct::widened;
use super::instances::hypergraph;
use super::minimax::Minimax;
use super::proofs::{Certificate, without_idle};
use super::split::chorded;
use super::{PLAYERS, both_starts, for_all, solve, solver, unbiased, value, variant};
use crate::direct::{Aim, Orbits};
use crate::hypergraph::{Hypergraph, State};
use crate::pruning::{Rule, Switches, balls};
use crate::range::{INF, Range, narrow};
use crate::solver::Job;
use crate::{Options, Query, Solver};

fn union(parts: &[Position]) -> Position {
    let (mut order, mut sets) = (0, Vec::new());
    for part in parts {
        sets.extend(part.sets().iter().map(|set| Vec::from_iter(set.iter().map(|v| v + order))));
        order += part.free().len();
    }
    without_idle(&Position::new(order, sets).unwrap())
}

/// Holds a value and its best turn against the main search's, and certifies it.
fn agrees(position: &Position, plain: &Position, rules: Rules, first: Player) {
    let [driver, main] =
        [Switches::ALL, Switches::ALL.toggle(Rule::Direct)].map(|it| solver(it, 2, 1 << 24));
    let (found, context) =
        (solve(&driver, position, rules, first), format!("{rules:?}, {first:?} first"));
    assert_eq!(found.bounds, solve(&main, plain, rules, first).bounds, "{context}");
    let moves = narrow(found.bounds.lower);
    Certificate::default().prove(&driver, position, (rules, first), value(moves));
    let turn = found.best_move.expect(&context);
    let after = turn.iter().fold(plain.clone(), |it, &vertex| it.claim(first, vertex).unwrap());
    let cost = u8::from(first == rules.minimiser() && rules.count != Count::None);
    let rest = solve(&main, &after, rules, first.opponent()).bounds.lower;
    assert_eq!(rest, value(Range::exactly(moves).minus(cost).lower), "{context}: {turn:?}");
}

#[test]
fn sums_agree_with_the_main_search_and_are_certified() {
    let part = || hypergraph(9).prop_filter("over", |it| !super::minimax::is_over(it));
    for_all(25, [part(), part(), part(), part()], |parts| {
        let position = union(&parts);
        unbiased().for_each(|(rules, first)| agrees(&widened(&position), &position, rules, first));
    });
}

#[test]
fn the_race_for_the_winner_agrees_with_the_main_search_and_is_certified() {
    let sets = vec(subsequence(Vec::from_iter(0..18usize), 3..=5), 14..30);
    for_all(12, sets, |sets| {
        let position = without_idle(&Position::new(18, sets).unwrap());
        let games = [(1, 1), (2, 2), (1, 2)].map(|(his, hers)| variant(Count::None, his, hers));
        for (rules, first) in both_starts(games) {
            agrees(&position, &position, rules, first);
            agrees(&widened(&position), &position, rules, first);
        }
    });
}

#[test]
fn a_win_in_a_ball_is_a_win() {
    let (rules, mut wins) = (variant(Count::None, 1, 1), [0; 2]);
    for_all(150, hypergraph(11), |position| {
        let board = &Hypergraph::<1>::new(&position);
        let pairs = balls::pairs(board);
        for (freed, first) in (0..pairs.len()).flat_map(|freed| PLAYERS.map(|first| (freed, first)))
        {
            let value = |state: State<1>| {
                let sets = state.open.map(|set| board.members(state, set));
                Minimax::value(&Position::new(position.free().len(), sets).unwrap(), rules, first)
            };
            let (whole, [his, hers]) =
                (value(board.start), balls::positions(board, &pairs[freed..]).map(value));
            assert!((his == INF || whole == 0) && (hers == 0 || whole == INF));
            wins = [wins[0] + usize::from(his == 0), wins[1] + usize::from(hers == INF)];
        }
    });
    assert!(wins.iter().all(|&wins| wins > 20), "{wins:?}");
}

#[test]
fn the_moves_of_an_orbit_have_one_value() {
    let mut copies = 0;
    for_all(60, hypergraph(5), |half| {
        let position = union(&[half.clone(), half]);
        let sets = Vec::from_iter(position.sets().iter().map(|set| Bits::<1>::of(set)));
        let all = Bits::<1>::of(position.free());
        for mover in PLAYERS.into_iter().filter(|_| !super::minimax::is_over(&position)) {
            let orbits = Orbits::of(&sets, mover).unwrap();
            let value = |vertex| Minimax::after(&position, Rules::default(), mover, &[vertex]);
            for vertex in all {
                let other = orbits.orbit(vertex, all).first();
                assert_eq!(value(vertex), value(other));
                copies += usize::from(other != vertex);
            }
        }
    });
    assert!(copies > 100, "{copies}");
}

#[test]
fn a_symmetric_board_is_solved_and_certified_by_its_orbits() {
    let ring = (0..30).map(|v| [0, 1, 29, 4, 26].map(|step| (v + step) % 30));
    let position = Position::new(30, ring).unwrap();
    let run = |switches, first| {
        let (solver, control) = (solver(switches, 1, 1 << 24), Control::default());
        let query = Query { position: &position, rules: Rules::default(), mover: first };
        let range = solver.solve_directly(query, Range::UNKNOWN, Job::unheard(&control)).0;
        (range, control.nodes(), solver)
    };
    let mut nodes = [0; 2];
    for first in PLAYERS {
        let [with, without] =
            [Switches::ALL, Switches::ALL.toggle(Rule::Symmetry)].map(|it| run(it, first));
        assert_eq!(with.0, without.0);
        nodes = [nodes[0] + with.1, nodes[1] + without.1];
        let game = (Rules::default(), first);
        Certificate::default().prove(&with.2, &widened(&position), game, value(with.0.lower));
    }
    assert!(2 * nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn a_search_that_keeps_only_the_main_table_goes_on_where_it_stopped() {
    let mut totals = [0; 2];
    for_all(3, chorded(30), |position| {
        let query = Query { position: &position, rules: Rules::default(), mover: Player::Staller };
        let options = Options { threads: 1, memory: 1 << 26, ..Options::default() };
        let run = |table: &Arc<Table>, control: &Control, budget| {
            let solver = Solver::with_table(options.clone(), table.clone()).unwrap();
            solver.narrow_directly(query, Range::UNKNOWN, Job::unheard(control), budget)
        };
        let [single, resumed] = [(); 2].map(|()| Control::default());
        let expected = run(&Arc::new(Table::new(1 << 24)), &single, u64::MAX);
        let (table, sixth) = (Arc::new(Table::new(1 << 24)), single.nodes() / 6);
        let ranges = [sixth, sixth, sixth, sixth, sixth, u64::MAX]
            .map(|budget| run(&table, &resumed, budget));
        assert!(Aim::Value.is_met(expected));
        assert!(ranges.iter().all(|range| range.meet(expected) == expected));
        totals = [totals[0] + single.nodes(), totals[1] + resumed.nodes()];
    });
    assert!(2 * totals[1] < 3 * totals[0], "{totals:?}");
}
