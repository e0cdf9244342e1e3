//! The whole search, with any choice of rules, threads and memory.

use mbd_core::{Control, Count, Player, Position, Rules};
use proptest::sample::select;

use super::instances::{games, hypergraph, ring};
use super::minimax::Minimax;
use super::{PLAYERS, for_all, for_all_sharing, solve, solver, variant};
use crate::Solver;
use crate::pruning::{Rule, Switches};
use crate::range::Range;

/// Checks the value and the best move of a position, in several games.
fn agree_with_minimax(solvers: &[Solver], position: &Position, games: Vec<(Rules, Player)>) {
    for (rules, first) in games {
        let value = Minimax::value(position, rules, first);
        let mut checked = Vec::new();
        for solver in solvers {
            let context = format!("{rules:?}, {first:?} first, {:?}", solver.switches);
            let outcome = solve(solver, position, rules, first);
            assert_eq!(outcome.bounds, Range::exactly(value).into(), "{context}");
            let best = outcome.best_move.expect(&context);
            if !checked.contains(&best) {
                assert_eq!(Minimax::after(position, rules, first, &best), value, "{context}");
                checked.push(best);
            }
        }
    }
}

#[test]
fn each_rule_alone_and_each_left_out() {
    let toggled = [Switches::ALL, Switches::NONE].map(|all| Rule::ALL.map(|rule| all.toggle(rule)));
    let choices = [&toggled.concat()[..], &[Switches::NONE]].concat();
    let solvers = || Vec::from_iter(choices.iter().map(|&choice| solver(choice, 1, 1 << 24)));
    for_all_sharing(30, (hypergraph(9), games()), solvers, |solvers, (position, games)| {
        agree_with_minimax(solvers, &position, games);
    });
}

#[test]
fn all_rules_with_threads_and_with_a_tiny_table() {
    let sizes = [(1, 1 << 24), (3, 1 << 24), (1, 1024), (3, 1024)];
    let solvers = || sizes.map(|(threads, memory)| solver(Switches::ALL, threads, memory));
    let mut dense = 0;
    for_all_sharing(70, (hypergraph(11), games()), solvers, |solvers, (position, games)| {
        dense += usize::from(position.sets().len() > position.free().len());
        agree_with_minimax(solvers, &position, games);
    });
    assert!(dense > 5, "only {dense} had more sets than vertices");
}

/// Cuts are tried only on boards too large for minimax, so the search is compared with itself.
#[test]
fn cuts_sums_and_exchanges_change_no_value_on_larger_boards() {
    let uncut = Switches::ALL.toggle(Rule::Cut);
    let few = uncut.toggle(Rule::Sum).toggle(Rule::Pendant);
    let solvers = || [Switches::ALL, uncut, few].map(|switches| solver(switches, 1, 1 << 26));
    let counts = select(&[Count::Dominator, Count::Dominator, Count::Staller, Count::None]);
    let mut changed_by_cuts = 0;
    for_all_sharing(60, (ring(), counts), solvers, |solvers, (position, count)| {
        for first in PLAYERS {
            let [all, uncut, few] =
                solvers.each_ref().map(|s| solve(s, &position, variant(count, 1, 1), first));
            assert_eq!([all.bounds, uncut.bounds], [few.bounds; 2]);
            changed_by_cuts += usize::from(all.nodes != uncut.nodes);
        }
    });
    assert!(changed_by_cuts > 10, "cuts were tried in only {changed_by_cuts} searches");
}

#[test]
fn the_widest_board_is_solved() {
    let pairs = Position::new(256, (0..128).map(|pair| [2 * pair, 2 * pair + 1])).unwrap();
    let solver = solver(Switches::ALL, 2, 1 << 24);
    let outcome = solve(&solver, &pairs, Rules::default(), Player::Staller);
    assert_eq!(outcome.bounds, Range::exactly(128).into());
}

#[test]
fn a_stopped_search_returns_true_bounds() {
    let (solver, control) = (solver(Switches::NONE, 2, 1 << 24), Control::default());
    control.stop();
    for_all(5, ring(), |position| {
        let outcome = solver.solve(&position, Rules::default(), Player::Dominator, &control);
        assert_eq!(outcome.unwrap().bounds, Range::UNKNOWN.into());
    });
}

#[test]
fn hints_pass_to_another_solver_and_nonsense_is_ignored() {
    let [learnt, fresh] = [1, 1].map(|threads| solver(Switches::ALL, threads, 1 << 26));
    for_all(10, ring(), |ring| _ = solve(&learnt, &ring, Rules::default(), Player::Dominator));
    fresh.take_hints(&[1; 3]);
    fresh.take_hints(&[255; 33]);
    assert_eq!(fresh.hints().len(), 1);
    fresh.take_hints(&learnt.hints());
    assert!(fresh.hints().len() > 100 && fresh.hints().len() > learnt.hints().len() * 3 / 4);
}
