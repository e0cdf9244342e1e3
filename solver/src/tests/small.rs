//! The small-board search against the bare rules.

use fastrand::Rng;

use super::bare::Bare;
use super::{random_position, variant};
use crate::range::Range;
use crate::{Bounds, Count, Player, SmallSolver, Value};

#[test]
fn values_moves_and_hitting_sets_are_right() {
    let (mut rng, mut solver) = (Rng::with_seed(11), SmallSolver::new());
    for round in 0..300 {
        let position =
            random_position(&mut rng, if round < 20 { SmallSolver::MAX_ORDER } else { 9 });
        let sets: Vec<u16> =
            position.sets().iter().map(|set| set.iter().map(|v| 1 << v).sum()).collect();
        solver.load(&sets);
        let hitting = (0..1u16 << position.free().len())
            .filter(|choice| sets.iter().all(|set| set & choice != 0));
        assert_eq!(
            Some(solver.fewest()),
            hitting.map(|choice| Value::Finite(choice.count_ones())).min()
        );
        for count in [Count::Dominator, Count::Staller, Count::None] {
            let rules = variant(count, 1, 1);
            for first in [Player::Dominator, Player::Staller] {
                let value = Bare::value(&position, rules, first);
                assert_eq!(
                    solver.value(count, first),
                    Bounds::from(Range::exactly(value)).lower,
                    "{position:?}"
                );
                let after = position.claim(first, solver.best_move(count, first).unwrap()).unwrap();
                let cost = u8::from(first == rules.minimiser() && count != Count::None);
                assert_eq!(
                    Bare::value(&after, rules, first.opponent()).saturating_add(cost),
                    value
                );
            }
        }
    }
}
