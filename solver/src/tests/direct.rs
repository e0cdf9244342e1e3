//! The direct search against minimax and the main search, and its proofs against the checker.

use mbd_certificate::{Lemma, Line, Vertices};
use mbd_checker::Checker;
use proptest::prelude::*;

use super::instances::{games, hypergraph, padded, ring};
use super::minimax::{Minimax, is_over};
use super::proofs::without_idle;
use super::{for_all_sharing, solve, solver, value};
use crate::pruning::{Rule, Switches};
use crate::range::Range;
use crate::{Control, Lemmas, Player, Position, Query, Rules, Skip, Solver};

/// The same game, with its sets repeated until they are too many for the main search.
fn widened(position: &Position) -> Position {
    let repeats = position.sets().iter().cycle().take(position.sets().len() + 257);
    Position::new(position.free().len(), repeats.cloned()).unwrap()
}

fn unowed(games: Vec<(Rules, Player)>) -> impl Iterator<Item = (Rules, Player)> {
    games.into_iter().filter(|(rules, _)| rules.skip != Skip::Must)
}

fn directly(
    solver: &Solver,
    position: &Position,
    rules: Rules,
    mover: Player,
) -> (u8, Option<Vec<usize>>) {
    let query = Query { position: &widened(position), rules, mover };
    let results = solver.solve_directly(query, Range::UNKNOWN, &Control::default());
    let range = results.iter().fold(Range::UNKNOWN, |range, result| range.meet(result.0));
    assert_eq!(range.lower, range.upper);
    (range.lower, results.into_iter().find_map(|result| result.1))
}

/// Has the checker confirm both ends of a value.
fn certify(solver: &Solver, position: &Position, rules: Rules, mover: Player, moves: u8) {
    let (position, mut checker) = (&without_idle(position), Checker::default());
    let context = format!("{rules:?}, {mover:?} first");
    let sink = &mut |lemma| checker.feed(&Line::Lemma(lemma)).expect(&context);
    let query = Query { position, rules, mover };
    let proofs =
        solver.prove_directly(query, moves, &Lemmas::default(), &Control::default(), sink).unwrap();
    for (hero, proof) in
        [(rules.minimiser(), proofs.upper), (rules.minimiser().opponent(), proofs.lower)]
    {
        let list = |set: &Vec<usize>| Vertices(set.iter().map(|&v| v as u8).collect());
        let (sets, bound) = (position.sets().iter().map(list).collect(), value(moves).into());
        let (count, bias) = (rules.count, rules.bias.into());
        let lemma = Lemma { sets, count, bias, mover, taken: 0, owed: false, hero, bound, proof };
        checker.feed(&Line::Lemma(lemma)).expect(&context);
    }
}

#[test]
fn values_and_best_turns_agree_with_minimax_and_are_certified() {
    for (threads, memory) in [(1, 1 << 22), (3, 1 << 22), (2, 1024)] {
        let fresh = || solver(Switches::ALL, threads, memory);
        for_all_sharing(60, (hypergraph(11), games()), fresh, |solver, (position, games)| {
            for (rules, first) in unowed(games) {
                let expected = Minimax::value(&position, rules, first);
                let (found, best) = directly(solver, &position, rules, first);
                assert_eq!(found, expected, "{rules:?}, {first:?} first");
                assert_eq!(best.is_none(), is_over(&position));
                let kept = best.map(|turn| Minimax::after(&position, rules, first, &turn));
                assert!(kept.is_none_or(|kept| kept == expected), "{rules:?}, {first:?} first");
                certify(solver, &position, rules, first, expected);
            }
        });
    }
}

#[test]
fn larger_boards_agree_with_the_main_search_and_are_certified() {
    // A solver with a rule switched off keeps to the main search.
    let fresh = || {
        [Switches::ALL, Switches::ALL.toggle(Rule::Potential)]
            .map(|rules| solver(rules, 2, 1 << 26))
    };
    let boards = prop_oneof![ring(), hypergraph(18)];
    for_all_sharing(10, (boards, games()), fresh, |[direct, main], (position, games)| {
        for (rules, first) in unowed(games).skip(4) {
            let found = directly(direct, &position, rules, first).0;
            let expected = solve(main, &position, rules, first).bounds.exact();
            assert_eq!(Some(value(found)), expected, "{rules:?}, {first:?} first");
            certify(direct, &position, rules, first, found);
        }
    });
}

#[test]
fn every_width_of_word_agrees_with_minimax() {
    for order in [64, 128, 256] {
        let fresh = || solver(Switches::ALL, 1, 1 << 22);
        for_all_sharing(4, (padded(order), games()), fresh, |solver, ((small, large), games)| {
            for (rules, first) in unowed(games) {
                let expected = Minimax::value(&small, rules, first);
                assert_eq!(
                    solve(solver, &widened(&large), rules, first).bounds.exact(),
                    Some(value(expected))
                );
                certify(solver, &large, rules, first, expected);
            }
        });
    }
}
