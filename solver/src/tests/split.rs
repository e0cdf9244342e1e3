//! The rounds of positions that suit the direct search, against single runs.

use proptest::prelude::*;

use super::{PLAYERS, for_all, solve, solver, variant};
use crate::pruning::Switches;
use crate::{Control, Count, Position, Task, Value};

/// The closed neighbourhoods of a cycle with a matching of chords.
fn chorded(order: usize) -> impl Strategy<Value = Position> {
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
    let games = [(his, 1, 1), (his, 2, 1), (his, 2, 2), (hers, 1, 1), (hers, 1, 2), (hers, 2, 3)];
    for_all(4, (chorded(22), 1..80usize, 1..3usize), |(position, wanted, threads)| {
        for (index, (count, dominator, staller)) in games.into_iter().enumerate() {
            let rules = variant(count, dominator, staller);
            for first in PLAYERS {
                let context = format!("{rules:?}, {first:?} first");
                let [single, spread] = [1, threads].map(|n| solver(Switches::ALL, n, 1 << 24));
                // A task with a budget sets the kind of search and the first budget.
                let mut tasks = vec![Task::unasked(4)];
                let bounds = loop {
                    let split = spread.split(&position, rules, first, &tasks, wanted, &control);
                    let split = split.unwrap();
                    if split.tasks.is_empty() {
                        break split.bounds;
                    }
                    (tasks, rounds[index]) = (split.tasks, rounds[index] + 1);
                    for task in &tasks {
                        spread.attempt(&position, rules, task, &control).unwrap().unwrap();
                    }
                };
                assert_eq!(bounds, solve(&single, &position, rules, first).bounds, "{context}");
                let turn = solve(&spread, &position, rules, first).best_move.unwrap();
                let after = turn.iter().fold(position.clone(), |p, &v| p.claim(first, v).unwrap());
                let rest = solve(&single, &after, rules, first.opponent()).bounds.lower;
                let counted = u32::from(first == rules.minimiser());
                let total = match rest {
                    Value::Finite(moves) => Value::Finite(moves + counted),
                    infinite => infinite,
                };
                assert_eq!(Some(total), bounds.exact(), "{context}");
            }
        }
    });
    assert!(rounds.iter().all(|&count| count > 0), "{rounds:?}");
}
