//! The direct search against minimax and the main search, and its proofs against the checker.

use ahash::AHashMap;
use mbd_core::{Control, Count, Player, Position, Rules, Skip};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::instances::{games, hypergraph, padded, ring};
use super::minimax::{Minimax, is_over};
use super::proofs::{Certificate, without_idle};
use super::{Game, for_all_sharing, solve, solver, unbiased, value};
use crate::pruning::{Rule, Switches};
use crate::range::{INF, Range};
use crate::solver::Job;
use crate::{Query, Solver};

/// The same game, with its sets repeated until they are too many for the main search.
pub(super) fn widened(position: &Position) -> Position {
    let repeats = position.sets().iter().cycle().take(position.sets().len() + 257);
    Position::new(position.free().len(), repeats.cloned()).unwrap()
}

fn unowed(games: Vec<Game>) -> impl Iterator<Item = Game> {
    games.into_iter().filter(|(rules, _)| rules.skip != Skip::Must)
}

fn directly(solver: &Solver, position: &Position, game: Game) -> (u8, Option<Vec<usize>>) {
    let query = Query { position: &widened(position), rules: game.0, mover: game.1 };
    let (range, best) =
        solver.solve_directly(query, Range::UNKNOWN, Job::unheard(&Control::default()));
    assert_eq!(range.lower, range.upper);
    (range.lower, best)
}

/// Has the checker confirm both ends of a value.
fn certify(solver: &Solver, position: &Position, rules: Rules, mover: Player, moves: u8) {
    let position = &widened(&without_idle(position));
    Certificate::default().prove(solver, position, (rules, mover), value(moves));
}

#[test]
fn values_and_best_turns_agree_with_minimax_and_are_certified() {
    for (threads, memory) in [(1, 1 << 22), (3, 1 << 22), (2, 1024)] {
        let fresh = || solver(Switches::ALL, threads, memory);
        for_all_sharing(60, (hypergraph(11), games()), fresh, |solver, (position, games)| {
            for (rules, first) in unowed(games) {
                let expected = Minimax::value(&position, rules, first);
                let (found, best) = directly(solver, &position, (rules, first));
                assert_eq!(found, expected, "{rules:?}, {first:?} first");
                assert_eq!(best.is_none(), is_over(&position));
                let kept = best.map(|turn| Minimax::after(&position, rules, first, &turn));
                assert!(kept.is_none_or(|kept| kept == expected), "{rules:?}, {first:?} first");
                certify(solver, &position, rules, first, expected);
            }
        });
    }
}

/// The unbiased game's value by the bare rules, for any number of sets on twelve vertices.
fn by_subsets(position: &Position, rules: Rules, first: Player) -> u8 {
    const ALL: usize = (1 << 12) - 1;
    type Known = AHashMap<[usize; 2], u8>;
    fn play(fills: &[bool], game: Game, held: [usize; 2], known: &mut Known) -> u8 {
        let ((rules, mover), [his, hers]) = (game, held);
        if fills[hers] || !fills[ALL - his] {
            return if fills[hers] == (rules.count == Count::Staller) { 0 } else { INF };
        } else if let Some(&value) = known.get(&held) {
            return value;
        }
        let values = (0..12).map(|v| 1 << v).filter(|bit| (his | hers) & bit == 0).map(|bit| {
            let held = if mover == Player::Staller { [his, hers | bit] } else { [his | bit, hers] };
            play(fills, (rules, mover.opponent()), held, known)
        });
        let value = match mover == rules.minimiser() {
            true => values.min().unwrap().saturating_add((rules.count != Count::None).into()),
            false => values.max().unwrap(),
        };
        known.insert(held, value);
        value
    }
    let masks = position.sets().iter().map(|set| set.iter().map(|v| 1 << v).sum::<usize>());
    let masks = Vec::from_iter(masks);
    let fills = Vec::from_iter((0..=ALL).map(|held| masks.iter().any(|set| set & !held == 0)));
    play(&fills, (rules, first), [0; 2], &mut Known::new())
}

type Oracle = fn(&Position, Rules, Player) -> u8;

/// Holds the unbiased games' values against an oracle's, and certifies them.
fn agrees_unbiased(solver: &Solver, position: &Position, oracle: Oracle) {
    for (rules, first) in unbiased() {
        let found = directly(solver, position, (rules, first)).0;
        let expected = oracle(position, rules, first);
        assert_eq!(found, expected, "{rules:?}, {first:?} first");
        certify(solver, position, rules, first, expected);
    }
}

#[test]
fn the_sets_of_twins_can_go_unless_his_moves_are_counted() {
    // Vertices 0 and 1 get the twins 10 and 11, and a few sets miss one of the latter.
    let planted = (hypergraph(10), vec(0..60usize, 0..3));
    let fresh = || solver(Switches::ALL, 2, 1 << 22);
    for_all_sharing(40, planted, fresh, |solver, (small, missed)| {
        let sets = small.sets().iter().enumerate().map(|(index, set)| {
            let is_doubled = |&&v: &&usize| v == 0 || (v == 1 && !missed.contains(&index));
            let twins = set.iter().filter(is_doubled).map(|v| v + 10);
            Vec::from_iter(set.iter().copied().chain(twins))
        });
        let position = Position::new(12, sets).unwrap();
        let rest = position.claim(Player::Dominator, 0).unwrap();
        for (rules, first) in unbiased().filter(|game| game.0.count != Count::Dominator) {
            let [with, without] = [&position, &rest].map(|p| Minimax::value(p, rules, first));
            assert_eq!(with, without, "{rules:?}, {first:?} first");
        }
        agrees_unbiased(solver, &position, Minimax::value);
    });
}

#[test]
fn long_lists_agree_with_minimax_and_are_certified() {
    let sets = |size| vec(subsequence(Vec::from_iter(0..12usize), size), 100..700);
    let small = vec(subsequence(Vec::from_iter(0..7usize), 3..=5), 0..5);
    let fresh = || solver(Switches::ALL, 2, 1 << 22);
    let lists = (prop_oneof![sets(5..=6), sets(6..=6), sets(6..=7)], small);
    for_all_sharing(6, lists, fresh, |solver, (large, small)| {
        let position = Position::new(12, large.into_iter().chain(small)).unwrap();
        agrees_unbiased(solver, &position, by_subsets);
    });
}

#[test]
fn larger_boards_agree_with_the_main_search_and_are_certified() {
    let switches = [Switches::ALL, Switches::ALL.toggle(Rule::Direct)];
    let fresh = || switches.map(|rules| solver(rules, 2, 1 << 26));
    let boards = prop_oneof![ring(), hypergraph(18)];
    for_all_sharing(10, (boards, games()), fresh, |[direct, main], (position, games)| {
        for (rules, first) in unowed(games).skip(4) {
            let found = directly(direct, &position, (rules, first)).0;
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
                let found = solve(solver, &widened(&large), rules, first).bounds.exact();
                assert_eq!(found, Some(value(expected)));
                certify(solver, &large, rules, first, expected);
            }
        });
    }
}

#[test]
fn any_of_its_rules_can_be_left_out() {
    use Rule::*;
    for rule in [Zones, Twins, Walk, Dominated, Packing, Pairing, Pendant, Potential] {
        let fresh = || solver(Switches::ALL.toggle(rule), 1, 1 << 22);
        for_all_sharing(8, hypergraph(11), fresh, |solver, position| {
            agrees_unbiased(solver, &position, Minimax::value);
        });
    }
}
