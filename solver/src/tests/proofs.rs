//! The prover's lemmas pass the checker, and state what the bare rules give.

use fastrand::Rng;
use mbd_certificate::{self as format, Bound, Lemma, Line, Vertices};
use mbd_checker::Checker;

use super::bare::Bare;
use super::search::solver;
use super::{random_position, some_games, variant, with};
use crate::pruning::Switches;
use crate::range::{INF, Range};
use crate::{Bounds, Control, Count, Error, Lemmas, Player, Position, Rules, Skip, Solver, Value};

/// One growing certificate.
#[derive(Default)]
struct Certificate {
    lemmas: Lemmas,
    checker: Checker,
}

impl Certificate {
    fn prove(
        &mut self,
        solver: &Solver,
        position: &Position,
        rules: Rules,
        first: Player,
        value: Value,
    ) {
        let context = format!("{position:?}, {rules:?}, {first:?} first");
        let mut sink = |lemma| self.checker.feed(&Line::Lemma(lemma)).expect(&context);
        let proofs = solver.prove(
            position,
            rules,
            first,
            value,
            &self.lemmas,
            &Control::default(),
            &mut sink,
        );
        let proofs = proofs.expect(&context).expect("it was not stopped");

        // The two halves are checked as lemmas of their own, by a checker that knows the rest.
        let bound = if let Value::Finite(moves) = value {
            Bound::Finite(moves as u16)
        } else {
            Bound::Infinite
        };
        let players = [format::Player::Dominator, format::Player::Staller];
        for (hero, proof) in [rules.minimiser(), rules.minimiser().opponent()]
            .map(|hero| players[hero as usize])
            .into_iter()
            .zip([proofs.upper, proofs.lower])
        {
            let sets = position
                .sets()
                .iter()
                .map(|set| Vertices(set.iter().map(|&v| v as u8).collect()))
                .collect();
            let (mover, owed) = (players[first as usize], rules.skip == Skip::Must);
            let count = [format::Count::Dominator, format::Count::Staller, format::Count::None]
                [rules.count as usize];
            let bias = format::Bias([rules.bias.dominator.get(), rules.bias.staller.get()]);
            let lemma = Lemma { sets, count, bias, mover, taken: 0, owed, hero, bound, proof };
            self.checker.feed(&Line::Lemma(lemma)).expect(&context);
            self.lemmas.skip_number();
        }
    }
}

/// Renumbers a position so that every vertex lies in a set, as a lemma's must.
fn without_idle(position: &Position) -> Position {
    let mut used: Vec<_> = position.sets().concat();
    used.sort_unstable();
    used.dedup();
    let sets = position
        .sets()
        .iter()
        .map(|set| set.iter().map(|vertex| used.binary_search(vertex).unwrap()));
    Position::new(used.len(), sets).unwrap()
}

#[test]
fn certificates_of_random_hypergraphs_check_and_agree_with_the_bare_rules() {
    let mut rng = Rng::with_seed(8);
    for (threads, memory) in [(1, 1 << 24), (3, 1 << 24), (2, 1024)] {
        let (solver, mut certificate) =
            (solver(Switches::ALL, threads, memory), Certificate::default());
        for round in 0..60 {
            let position = without_idle(&random_position(&mut rng, 10));
            for (rules, first) in some_games(&mut rng) {
                let value =
                    Bounds::from(Range::exactly(Bare::value(&position, rules, first))).lower;
                // Half the time the table knows nothing of the position.
                if round % 2 == 0 {
                    solver.solve(&position, rules, first, &Control::default()).unwrap();
                }
                certificate.prove(&solver, &position, rules, first, value);
            }
        }
    }
}

#[test]
fn certificates_of_boards_large_enough_for_cuts_check() {
    let (solver, mut certificate) = (solver(Switches::ALL, 2, 1 << 26), Certificate::default());
    let mut rng = Rng::with_seed(9);
    for _ in 0..60 {
        let position = without_idle(&super::random_ring(&mut rng));
        let (count, bias) = rng
            .choice([
                (Count::Dominator, 1),
                (Count::Dominator, 1),
                (Count::Dominator, 2),
                (Count::Staller, 1),
                (Count::None, 1),
            ])
            .unwrap();
        let rules = variant(count, bias, 1);
        for first in [Player::Dominator, Player::Staller] {
            let outcome = solver.solve(&position, rules, first, &Control::default()).unwrap();
            certificate.prove(&solver, &position, rules, first, outcome.bounds.lower);
        }
    }
}

#[test]
fn tasks_close_a_split_position_and_their_lemmas_join_up() {
    let (mut rng, control, mut tasks_seen) = (Rng::with_seed(12), Control::default(), 0);
    for round in 0..3 {
        // Three rows of a grid, with a vertex missing.
        let around = |v: usize| {
            [
                v,
                v + 3,
                v.wrapping_sub(3),
                v + usize::from(v % 3 < 2),
                v - usize::from(!v.is_multiple_of(3)),
            ]
        };
        let grid =
            Position::new(24, (0..24).map(|v| around(v).into_iter().filter(|&w| w < 24))).unwrap();
        let position = without_idle(&grid.claim(Player::Staller, rng.usize(..24)).unwrap());
        let (rules, first) = (variant(Count::Dominator, 1 + round % 3 / 2, 1), Player::Dominator);
        let (solver, mut certificate) = (solver(Switches::ALL, 2, 1 << 26), Certificate::default());
        let mut split = solver.split(&position, rules, first, &[], 4, &control).unwrap();
        while !split.tasks.is_empty() {
            for task in &split.tasks {
                let mut written = Vec::new();
                solver.attempt(&position, rules, task, &control).unwrap().unwrap();
                solver
                    .prove_task(&position, rules, task, &Lemmas::default(), &control, &mut |l| {
                        written.push(l)
                    })
                    .unwrap();
                let mut sink = |lemma| certificate.checker.feed(&Line::Lemma(lemma)).unwrap();
                certificate.lemmas.adopt(written.into_iter(), rules, &mut sink).unwrap();
                tasks_seen += 1;
            }
            split = solver.split(&position, rules, first, &split.tasks, 4, &control).unwrap();
        }
        certificate.prove(&solver, &position, rules, first, split.bounds.exact().unwrap());
    }
    assert!(tasks_seen > 10);
}

#[test]
fn a_wrong_value_gets_no_proof() {
    let (solver, mut rng) = (solver(Switches::ALL, 1, 1 << 24), Rng::with_seed(10));
    for _ in 0..100 {
        let (position, rules) = (random_position(&mut rng, 9), with(Skip::None));
        let value = Bare::value(&position, rules, Player::Dominator);
        for wrong in
            [value - 1, value.saturating_add(1), INF, 3].into_iter().filter(|&wrong| wrong != value)
        {
            let wrong = Bounds::from(Range::exactly(wrong)).lower;
            let result = solver.prove(
                &position,
                rules,
                Player::Dominator,
                wrong,
                &Lemmas::default(),
                &Control::default(),
                &mut |_| (),
            );
            assert!(matches!(result, Err(Error::Contradiction)), "{position:?} as {wrong}");
        }
    }
}
