//! The rounds of positions that suit the direct search, against single runs.

use mbd_certificate::Line;
use mbd_checker::Checker;
use mbd_core::{Control, Count, Player, Position, Rules};
use proptest::prelude::*;

use super::direct::widened;
use super::{PLAYERS, for_all, solve, solver, variant};
use crate::pruning::Switches;
use crate::range::{narrow, value};
use crate::{Lemmas, Query, Task};

/// The closed neighbourhoods of a cycle with a matching of chords.
pub(super) fn chorded(order: usize) -> impl Strategy<Value = Position> {
    Just(Vec::from_iter(0..order)).prop_shuffle().prop_map(move |ends| {
        let around = |(index, &v): (usize, &usize)| {
            [v, (v + 1) % order, (v + order - 1) % order, ends[index ^ 1]]
        };
        Position::new(order, ends.iter().enumerate().map(around)).unwrap()
    })
}

#[test]
fn rounds_end_with_the_value_and_a_best_turn_however_small_their_budgets_begin() {
    let (control, mut rounds) = (Control::default(), [0; 6]);
    let (his, hers) = (Count::Dominator, Count::Staller);
    let games = [(his, 1, 1), (his, 2, 1), (his, 2, 2), (hers, 1, 1), (hers, 2, 1), (hers, 3, 2)];
    for_all(4, (chorded(22), 1..80usize, 1..3usize), |(closed, wanted, threads)| {
        for (index, (count, dominator, staller)) in games.into_iter().enumerate() {
            let rules = variant(count, dominator, staller);
            // Without more sets, he would have a pairing and her count would need no round.
            let shift = |set: &Vec<usize>| Vec::from_iter(set.iter().map(|v| v * v % 23 + v % 2));
            let shifted = closed.sets().iter().map(shift);
            let sets = closed.sets().iter().cloned().chain(shifted.filter(|set| {
                count == hers && set.iter().all(|a| set.iter().filter(|&b| a == b).count() == 1)
            }));
            let position = widened(&Position::new(24, sets).unwrap());
            for first in PLAYERS {
                let context = format!("{rules:?}, {first:?} first");
                let [single, spread] = [1, threads].map(|n| solver(Switches::ALL, n, 1 << 24));
                // A task with a budget sets the kind of search and the first budget.
                let mut tasks = vec![Task::sharing(0, Default::default(), 4)];
                let bounds = loop {
                    let split = spread.split(&position, rules, first, &tasks, wanted, &control);
                    let split = split.unwrap();
                    if split.tasks.is_empty() {
                        break split.bounds;
                    }
                    (tasks, rounds[index]) = (split.tasks, rounds[index] + 1);
                    for task in &tasks {
                        spread.attempt(&position, rules, first, task, &control).unwrap().unwrap();
                    }
                };
                assert_eq!(bounds, solve(&single, &position, rules, first).bounds, "{context}");
                let turn = solve(&spread, &position, rules, first).best_move.unwrap();
                let after = turn.iter().fold(position.clone(), |p, &v| p.claim(first, v).unwrap());
                let rest = solve(&single, &after, rules, first.opponent()).bounds.lower;
                let total = value(narrow(rest).saturating_add((first == rules.minimiser()).into()));
                assert_eq!(Some(total), bounds.exact(), "{context}");
            }
        }
    });
    assert!(rounds.iter().all(|&count| count > 0), "{rounds:?}");
}

#[test]
fn a_small_budget_of_format_1_is_not_carried_on() {
    for_all(1, chorded(36), |position| {
        let mut old = Task::sharing(0, Default::default(), 4);
        old.share = None;
        let (rules, control) = (Rules::default(), Control::default());
        let planner = solver(Switches::ALL, 1, 1 << 24);
        let split = planner.split(&position, rules, Player::Dominator, &[old], 2, &control);
        let budgets = Vec::from_iter(split.unwrap().tasks.iter().map(|task| task.budget));
        assert!(budgets.len() == 2 && budgets[0] > Some(100_000), "{budgets:?}");
    });
}

#[test]
fn an_outline_whose_gaps_are_filled_apart_leaves_nothing_to_prove() {
    let (control, rules, first, mut gaps) =
        (Control::default(), Rules::default(), Player::Dominator, 0);
    for_all(3, chorded(28), |position| {
        let query = Query { position: &widened(&position), rules, mover: first };
        let [planner, unit, collector] = [1, 2, 1].map(|n| solver(Switches::ALL, n, 1 << 24));
        let value = solve(&planner, query.position, rules, first).bounds.lower;
        let (mut outline, mut filled, own) = (Vec::new(), Vec::new(), Lemmas::default());
        planner
            .outline(query, 2, &Lemmas::default(), &control, &mut |it| outline.push(it))
            .unwrap();
        for gap in outline.iter().filter(|lemma| lemma.proof.is_empty()) {
            unit.fill_gap((gap.clone(), rules), &own, &control, &mut |it| filled.push(it)).unwrap();
            gaps += 1;
        }
        for is_filled in [true, false] {
            let (lemmas, mut checker, mut late) = (Lemmas::default(), Checker::default(), 0);
            let check = &mut |lemma| checker.feed(&Line::Lemma(lemma)).unwrap();
            lemmas.adopt(filled.iter().filter(|_| is_filled).cloned(), check).unwrap();
            lemmas.adopt(outline.iter().cloned(), check).unwrap();
            let sink = &mut |lemma| {
                check(lemma);
                late += 1;
            };
            let ends =
                collector.prove(query.position, rules, first, value, &lemmas, &control, sink);
            ends.unwrap().unwrap();
            assert_eq!(late == 0, is_filled || filled.is_empty());
        }
    });
    assert!(gaps > 3, "{gaps}");
}
