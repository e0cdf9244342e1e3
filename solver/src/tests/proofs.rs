//! The prover's lemmas pass the checker, and state what minimax gives.

use std::collections::BTreeSet;

use mbd_certificate::{Bound, Lemma, Line, Rule as Step, Vertices};
use mbd_checker::Checker;
use mbd_core::{Control, Count, Error, Player, Position, Rules, Skip, Value};
use proptest::prelude::*;
use proptest::sample::select;

use super::instances::{beside_a_pairing, games, hypergraph, padded, ring};
use super::minimax::Minimax;
use super::{COUNTS, Game, PLAYERS, for_all, for_all_sharing, solve, solver, value, variant};
use crate::pruning::Switches;
use crate::range::INF;
use crate::{Lemmas, Solver};

/// One growing certificate.
#[derive(Default)]
pub(super) struct Certificate {
    lemmas: Lemmas,
    checker: Checker,
}

fn prover(threads: usize, memory: usize) -> (Solver, Certificate) {
    (solver(Switches::ALL, threads, memory), Certificate::default())
}

impl Certificate {
    /// Checks that the solver finds a known value, and proves it.
    fn solve_and_prove(&mut self, solver: &Solver, position: &Position, game: Game, moves: u8) {
        let found = solve(solver, position, game.0, game.1).bounds.exact();
        assert_eq!(found, Some(value(moves)), "{game:?}");
        self.prove(solver, &without_idle(position), game, value(moves));
    }

    /// Has the checker confirm both ends of a value. Returns how many new lemmas are proved by a cut.
    pub fn prove(
        &mut self,
        solver: &Solver,
        position: &Position,
        game: Game,
        value: Value,
    ) -> usize {
        let ((rules, first), context, mut cuts) = (game, format!("{game:?}"), 0);
        let Self { lemmas, checker } = self;
        let mut sink = |lemma| {
            cuts += usize::from(is_cut(&lemma));
            checker.feed(&Line::Lemma(lemma)).expect(&context);
        };
        let proofs =
            solver.prove(position, rules, first, value, lemmas, &Control::default(), &mut sink);
        let proofs = proofs.expect(&context).expect("it was not stopped");

        // The two halves are checked as lemmas of their own, by a checker that knows the rest.
        let bound = Bound::from(value);
        let heroes = [rules.minimiser(), rules.minimiser().opponent()];
        for (hero, proof) in heroes.into_iter().zip([proofs.upper, proofs.lower]) {
            let list = |set: &Vec<usize>| Vertices(set.iter().map(|&v| v as u8).collect());
            let sets = position.sets().iter().map(list).collect();
            let (mover, owed) = (first, rules.skip == Skip::Must);
            let (count, bias) = (rules.count, rules.bias.into());
            let lemma = Lemma { sets, count, bias, mover, taken: 0, owed, hero, bound, proof };
            lemmas.append(lemma, &mut |it| checker.feed(&Line::Lemma(it)).expect(&context));
        }
        cuts
    }
}

/// Only a cut and a peel answer all Staller's moves in one step, and a peel ends with its pair.
fn is_cut(lemma: &Lemma) -> bool {
    let [Step::Use(uses)] = &lemma.proof[..] else { return false };
    (lemma.mover, lemma.hero) == (Player::Staller, Player::Dominator)
        && matches!(&uses[..], [.., _, (_, last)] if last.0.len() > 2)
}

/// Renumbers a position so that every vertex lies in a set, as a lemma's must.
pub(super) fn without_idle(position: &Position) -> Position {
    let used = Vec::from_iter(BTreeSet::from_iter(position.sets().concat()));
    let rank = |vertex: &usize| used.binary_search(vertex).unwrap();
    let sets = position.sets().iter().map(|set| set.iter().map(rank));
    Position::new(used.len(), sets).unwrap()
}

#[test]
fn certificates_of_random_hypergraphs_check_and_agree_with_minimax() {
    for (threads, memory) in [(1, 1 << 24), (3, 1 << 24), (2, 1024)] {
        let cases = (hypergraph(10), games(), any::<bool>());
        let fresh = || prover(threads, memory);
        for_all_sharing(60, cases, fresh, |(solver, certificate), (position, games, warm)| {
            let position = without_idle(&position);
            for (rules, first) in games {
                let moves = Minimax::value(&position, rules, first);
                if warm {
                    solve(solver, &position, rules, first);
                }
                certificate.prove(solver, &position, (rules, first), value(moves));
            }
        });
    }
}

#[test]
fn certificates_with_cuts_check() {
    let his = [1, 1, 2].map(|bias| variant(Count::Dominator, bias, 1));
    let games =
        select([&his[..], &[Count::Staller, Count::None].map(|c| variant(c, 1, 1))].concat());
    let (fresh, mut cuts) = (|| prover(2, 1 << 26), 0);
    for_all_sharing(60, (ring(), games), fresh, |(solver, certificate), (position, rules)| {
        let position = without_idle(&position);
        for first in PLAYERS {
            let value = solve(solver, &position, rules, first).bounds.lower;
            cuts += certificate.prove(solver, &position, (rules, first), value);
        }
    });
    assert!(cuts > 10, "only {cuts} lemmas were proved by a cut");
}

#[test]
fn padded_copies_keep_their_value_at_every_width() {
    let cases = (select(&[27, 64, 65, 128, 129, 256]).prop_flat_map(padded), games());
    let fresh = || prover(1, 1 << 24);
    for_all_sharing(40, cases, fresh, |(solver, certificate), ((small, copy), games)| {
        for (rules, first) in games {
            let moves = Minimax::value(&small, rules, first);
            certificate.solve_and_prove(solver, &copy, (rules, first), moves);
        }
    });
}

#[test]
fn a_paired_part_adds_its_pairs_to_his_count_at_every_width() {
    for triples in [9, 22, 43, 80] {
        let cases = (beside_a_pairing(triples), select(&COUNTS), select(&PLAYERS));
        let fresh = || prover(1, 1 << 24);
        for_all_sharing(20, cases, fresh, |(solver, certificate), (boards, count, first)| {
            let ((small, union), rules) = (boards, variant(count, 1, 1));
            let added = if count == Count::Dominator { triples as u8 } else { 0 };
            let moves = Minimax::value(&small, rules, first).saturating_add(added);
            certificate.solve_and_prove(solver, &union, (rules, first), moves);
        });
    }
}

#[test]
fn tasks_close_a_split_position_and_their_lemmas_join_up() {
    let (control, mut tasks_seen) = (Control::default(), 0);
    for (missing, bias) in [(3, 1), (10, 1), (17, 2)] {
        // Three rows of a grid, with a vertex missing.
        let around = |v: usize| {
            let near = move |w: &usize| (v / 3).abs_diff(w / 3) + (v % 3).abs_diff(w % 3) <= 1;
            (0..24).filter(near)
        };
        let grid = Position::new(24, (0..24).map(around)).unwrap();
        let position = without_idle(&grid.claim(Player::Staller, missing).unwrap());
        let (rules, first) = (variant(Count::Dominator, bias, 1), Player::Dominator);
        let (solver, mut certificate) = prover(2, 1 << 26);
        let mut split = solver.split(&position, rules, first, &[], 4, &control).unwrap();
        while !split.tasks.is_empty() {
            for task in &split.tasks {
                let mut written = Vec::new();
                solver.attempt(&position, rules, first, task, &control).unwrap().unwrap();
                let (own, mut keep) = (Lemmas::default(), |lemma| written.push(lemma));
                solver.prove_task(&position, rules, task, &own, &control, &mut keep).unwrap();
                let mut sink = |lemma| certificate.checker.feed(&Line::Lemma(lemma)).unwrap();
                certificate.lemmas.adopt(written.into_iter(), &mut sink).unwrap();
                tasks_seen += 1;
            }
            split = solver.split(&position, rules, first, &split.tasks, 4, &control).unwrap();
        }
        certificate.prove(&solver, &position, (rules, first), split.bounds.exact().unwrap());
    }
    assert!(tasks_seen > 10);
}

#[test]
fn a_wrong_value_gets_no_proof() {
    let solver = solver(Switches::ALL, 1, 1 << 24);
    let (rules, first, control) = (Rules::default(), Player::Dominator, Control::default());
    for_all(100, hypergraph(9), |position| {
        let moves = Minimax::value(&position, rules, first);
        let others = [moves - 1, moves.saturating_add(1), INF, 3];
        for wrong in others.into_iter().filter(|&other| other != moves).map(value) {
            let lemmas = Lemmas::default();
            let result = solver.prove(&position, rules, first, wrong, &lemmas, &control, &mut drop);
            assert!(matches!(result, Err(Error::Contradiction)), "as {wrong}");
        }
    });
}
