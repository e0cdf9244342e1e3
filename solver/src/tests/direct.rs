//! The direct search against minimax and the main search, and its proofs against the checker.

use ahash::AHashMap;
use mbd_certificate::{Lemma, Line, Vertices};
use mbd_checker::Checker;
use mbd_core::{Control, Count, Player, Position, Rules, Skip};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::instances::{games, hypergraph, padded, ring};
use super::minimax::{Minimax, is_over};
use super::proofs::without_idle;
use super::{COUNTS, PLAYERS, for_all_sharing, solve, solver, value, variant};
use crate::pruning::{Rule, Switches};
use crate::range::{INF, Range};
use crate::solver::Job;
use crate::{Lemmas, Query, Solver};

/// The same game, with its sets repeated until they are too many for the main search.
pub(super) fn widened(position: &Position) -> Position {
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
    let (range, best) =
        solver.solve_directly(query, Range::UNKNOWN, Job::unheard(&Control::default()));
    assert_eq!(range.lower, range.upper);
    (range.lower, best)
}

/// Has the checker confirm both ends of a value.
fn certify(solver: &Solver, position: &Position, rules: Rules, mover: Player, moves: u8) {
    certify_as_it_is(solver, &widened(&without_idle(position)), rules, mover, moves);
}

/// The same, by whichever way the driver takes.
pub(super) fn certify_as_it_is(
    solver: &Solver,
    position: &Position,
    rules: Rules,
    mover: Player,
    moves: u8,
) {
    let mut checker = Checker::default();
    let context = format!("{rules:?}, {mover:?} first");
    let sink = &mut |lemma| checker.feed(&Line::Lemma(lemma)).expect(&context);
    let (lemmas, control) = (Lemmas::default(), Control::default());
    let proofs = solver.prove(position, rules, mover, value(moves), &lemmas, &control, sink);
    let proofs = proofs.expect(&context).unwrap();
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

/// The unbiased game's value by the bare rules, for any number of sets on twelve vertices.
fn by_subsets(position: &Position, rules: Rules, first: Player) -> u8 {
    const ALL: usize = (1 << 12) - 1;
    type Known = AHashMap<[usize; 2], u8>;
    fn play(
        fills: &[bool],
        rules: Rules,
        held: [usize; 2],
        mover: Player,
        known: &mut Known,
    ) -> u8 {
        let [his, hers] = held;
        if fills[hers] || !fills[ALL - his] {
            return if fills[hers] == (rules.count == Count::Staller) { 0 } else { INF };
        } else if let Some(&value) = known.get(&held) {
            return value;
        }
        let values = (0..12).map(|v| 1 << v).filter(|bit| (his | hers) & bit == 0).map(|bit| {
            let held = if mover == Player::Staller { [his, hers | bit] } else { [his | bit, hers] };
            play(fills, rules, held, mover.opponent(), known)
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
    play(&fills, rules, [0; 2], first, &mut Known::new())
}

/// Holds the unbiased games' values against an oracle's, and certifies them.
fn agrees_unbiased(
    solver: &Solver,
    position: &Position,
    oracle: fn(&Position, Rules, Player) -> u8,
) {
    for (&count, first) in COUNTS.iter().flat_map(|count| PLAYERS.map(|first| (count, first))) {
        let rules = variant(count, 1, 1);
        let (found, expected) =
            (directly(solver, position, rules, first).0, oracle(position, rules, first));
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
            set.iter()
                .copied()
                .chain(set.iter().filter(is_doubled).map(|v| v + 10))
                .collect::<Vec<_>>()
        });
        let position = Position::new(12, sets).unwrap();
        let rest = position.claim(Player::Dominator, 0).unwrap();
        for count in [Count::Staller, Count::None] {
            let rules = variant(count, 1, 1);
            for first in PLAYERS {
                let [with, without] = [&position, &rest].map(|p| Minimax::value(p, rules, first));
                assert_eq!(with, without, "{rules:?}, {first:?} first");
            }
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
    let fresh = || {
        [Switches::ALL, Switches::ALL.toggle(Rule::Direct)].map(|rules| solver(rules, 2, 1 << 26))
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
