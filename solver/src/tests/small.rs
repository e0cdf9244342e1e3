//! The small-board search against minimax.

use mbd_core::{Position, Value};
use proptest::prop_oneof;

use super::instances::hypergraph;
use super::minimax::Minimax;
use super::{for_all, unbiased, value};
use crate::SmallSolver;

#[test]
fn values_moves_and_hitting_sets_are_right() {
    let (mut solver, most) = (SmallSolver::new(), SmallSolver::MAX_ORDER);
    for_all(300, prop_oneof![14 => hypergraph(9), 1 => hypergraph(most)], |position| {
        let sets = position.sets().iter().take(most).cloned();
        let position = Position::new(position.free().len(), sets).unwrap();
        let sets: Vec<u16> =
            position.sets().iter().map(|set| set.iter().map(|v| 1 << v).sum()).collect();
        solver.load(&sets);
        let hitting = (0..1u16 << position.free().len())
            .filter(|choice| sets.iter().all(|set| set & choice != 0));
        let fewest = hitting.map(|choice| Value::Finite(choice.count_ones())).min();
        assert_eq!(Some(solver.fewest()), fewest);
        for (rules, first) in unbiased() {
            let moves = Minimax::value(&position, rules, first);
            assert_eq!(solver.value(rules.count, first), value(moves));
            let best = solver.best_move(rules.count, first).unwrap();
            assert_eq!(Minimax::after(&position, rules, first, &[best]), moves);
        }
    });
}
