//! The whole search, with any choice of rules, threads and memory.

use fastrand::Rng;

use super::bare::Bare;
use super::{random_position, some_games, variant, with};
use crate::pruning::{Rule, Switches};
use crate::range::Range;
use crate::{Control, Count, Options, Player, Position, Skip, Solver};

pub(super) fn solver(switches: Switches, threads: usize, memory: usize) -> Solver {
    let mut solver = Solver::new(Options { threads, memory, ..Options::default() }).unwrap();
    solver.switches = switches;
    solver
}

/// Checks the value and the best move of a random position, in several games.
fn agree_with_bare_rules(solvers: &[Solver], rng: &mut Rng, most: usize) {
    let position = &random_position(rng, most);
    for (rules, first) in some_games(rng) {
        let value = Bare::value(position, rules, first);
        let mut checked = Vec::new();
        for solver in solvers {
            let context =
                format!("{position:?}, {rules:?}, {first:?} first, {:?}", solver.switches);
            let outcome = solver.solve(position, rules, first, &Control::default()).unwrap();
            assert_eq!(outcome.bounds, Range::exactly(value).into(), "{context}");
            let best = outcome.best_move.expect(&context);
            if checked.contains(&best) {
                continue;
            }
            let after =
                best.iter().fold(position.clone(), |at, &vertex| at.claim(first, vertex).unwrap());
            let then = if best.is_empty() {
                super::rules(rules.count, rules.bias, Skip::None)
            } else {
                rules
            };
            let cost = u8::from(
                !best.is_empty() && first == rules.minimiser() && rules.count != Count::None,
            );
            assert_eq!(
                Bare::value(&after, then, first.opponent()).saturating_add(cost),
                value,
                "{best:?} in {context}"
            );
            checked.push(best);
        }
    }
}

#[test]
fn each_rule_alone_and_each_left_out() {
    let choices = [Switches::ALL, Switches::NONE]
        .into_iter()
        .flat_map(|all| Rule::ALL.map(|rule| all.toggle(rule)));
    let solvers: Vec<_> =
        choices.chain([Switches::NONE]).map(|switches| solver(switches, 1, 1 << 24)).collect();
    let mut rng = Rng::with_seed(4);
    (0..30).for_each(|_| agree_with_bare_rules(&solvers, &mut rng, 9));
}

#[test]
fn all_rules_with_threads_and_with_a_tiny_table() {
    let solvers = [(1, 1 << 24), (3, 1 << 24), (1, 1024), (3, 1024)]
        .map(|(n, memory)| solver(Switches::ALL, n, memory));
    let mut rng = Rng::with_seed(5);
    (0..70).for_each(|_| agree_with_bare_rules(&solvers, &mut rng, 11));
}

/// Cuts are tried only on boards too large for minimax, so the search is compared with itself.
#[test]
fn cuts_sums_and_exchanges_change_no_value_on_larger_boards() {
    let few =
        [Rule::Cut, Rule::Sum, Rule::Pendant].into_iter().fold(Switches::ALL, Switches::toggle);
    let solvers =
        [Switches::ALL, Switches::ALL.toggle(Rule::Cut), few].map(|s| solver(s, 1, 1 << 26));
    let (mut rng, mut changed_by_cuts) = (Rng::with_seed(6), 0);
    for _ in 0..60 {
        let position = super::random_ring(&mut rng);
        let rules = variant(
            rng.choice([Count::Dominator, Count::Dominator, Count::Staller, Count::None]).unwrap(),
            1,
            1,
        );
        for first in [Player::Dominator, Player::Staller] {
            let [all, uncut, few] = solvers
                .each_ref()
                .map(|s| s.solve(&position, rules, first, &Control::default()).unwrap());
            assert_eq!([all.bounds, uncut.bounds], [few.bounds; 2], "{position:?}");
            changed_by_cuts += usize::from(all.nodes != uncut.nodes);
        }
    }
    assert!(changed_by_cuts > 10, "cuts were tried in only {changed_by_cuts} searches");
}

#[test]
fn the_widest_board_is_solved() {
    let pairs = Position::new(256, (0..128).map(|pair| [2 * pair, 2 * pair + 1])).unwrap();
    let outcome = solver(Switches::ALL, 2, 1 << 24).solve(
        &pairs,
        with(Skip::None),
        Player::Staller,
        &Control::default(),
    );
    assert_eq!(outcome.unwrap().bounds, Range::exactly(128).into());
}

#[test]
fn a_stopped_search_returns_true_bounds() {
    let (solver, control) = (solver(Switches::NONE, 2, 1 << 24), Control::default());
    control.stop();
    let position = random_position(&mut Rng::with_seed(7), 9);
    let bounds =
        solver.solve(&position, with(Skip::None), Player::Dominator, &control).unwrap().bounds;
    assert_eq!(bounds, Range::UNKNOWN.into());
}

#[test]
fn hints_pass_to_another_solver_and_nonsense_is_ignored() {
    let [learnt, fresh] = [1, 1].map(|threads| solver(Switches::ALL, threads, 1 << 26));
    let mut rng = Rng::with_seed(13);
    for _ in 0..10 {
        learnt
            .solve(
                &super::random_ring(&mut rng),
                with(Skip::None),
                Player::Dominator,
                &Control::default(),
            )
            .unwrap();
    }
    fresh.take_hints(&[1; 3]);
    fresh.take_hints(&[255; 33]);
    assert_eq!(fresh.hints().len(), 1);
    fresh.take_hints(&learnt.hints());
    assert!(fresh.hints().len() > 100 && fresh.hints().len() > learnt.hints().len() * 3 / 4);
}
