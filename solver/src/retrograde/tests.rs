//! Backward induction against a memoised minimax and against known values.

use std::collections::HashMap;
use std::env::temp_dir;

use super::*;
use crate::Player::{Dominator, Staller};
use crate::Skip;
use crate::Value::{Finite, Infinite};

const MEMORY: usize = 1 << 26;
const SKIPS: [Skip; 4] = [Skip::None, Skip::Dominator, Skip::Staller, Skip::Must];

fn rules(skip: Skip) -> Rules {
    Rules { skip }
}

fn run(position: &Position, skip: Skip, first: Player) -> Outcome {
    solve(position, rules(skip), first, MEMORY, &temp_dir(), &Control::default()).unwrap()
}

/// A ladder, numbered column by column, whose first `dominated` vertices need no dominating.
fn ladder(columns: usize, dominated: usize) -> Position {
    let order = 2 * columns;
    let set = |v: usize| [v, v ^ 1, v.wrapping_sub(2), v + 2].into_iter().filter(|&w| w < order);
    Position::new(order, (dominated..order).map(set)).unwrap()
}

/// A random board. Half of them are closed under a random permutation, and so have symmetry.
fn random(rng: &mut fastrand::Rng, order: usize) -> Position {
    let mut map: Vec<usize> = (0..order).collect();
    if rng.bool() {
        rng.shuffle(&mut map);
    }
    let mut sets = Vec::new();
    for _ in 0..rng.usize(0..5) {
        let mut set: Vec<usize> = (0..rng.usize(2..7)).map(|_| rng.usize(..order)).collect();
        while !sets.contains(&set) {
            sets.push(set.clone());
            set.iter_mut().for_each(|vertex| *vertex = map[*vertex]);
        }
    }
    let position = Position::new(order, sets).unwrap();
    position.claim(Staller, rng.usize(..order)).unwrap()
}

#[derive(Default)]
struct Minimax(HashMap<(Position, Skip, Player), Value>);

impl Minimax {
    fn value(&mut self, position: &Position, skip: Skip, player: Player) -> Value {
        if position.sets().iter().any(Vec::is_empty) {
            return Infinite;
        }
        if position.sets().is_empty() {
            return if skip == Skip::Must { Infinite } else { Finite(0) };
        }
        let key = (position.clone(), skip, player);
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let turns = position.free().iter().map(std::slice::from_ref).chain([&[][..]]);
        let values = turns.filter_map(|turn| self.after(position, skip, player, turn));
        let value = if player == Dominator { values.min() } else { values.max() }.unwrap();
        self.0.insert(key, value);
        value
    }

    /// The value if `player` takes this turn; `None` if it is not legal.
    fn after(
        &mut self,
        at: &Position,
        skip: Skip,
        player: Player,
        turn: &[usize],
    ) -> Option<Value> {
        let next = player.opponent();
        match (turn, skip, player) {
            (&[vertex], ..) => {
                Some(match self.value(&at.claim(player, vertex).ok()?, skip, next) {
                    Finite(moves) => Finite(moves + u32::from(player == Dominator)),
                    Infinite => Infinite,
                })
            }
            ([], Skip::Must, Dominator) => Some(self.value(at, Skip::None, next)),
            ([], Skip::Dominator, Dominator) | ([], Skip::Staller, Staller) => {
                Some(self.value(at, skip, next))
            }
            _ => None,
        }
    }
}

#[test]
fn values_and_best_moves_agree_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut passes = 0;
    for order in (1..=8).cycle().take(160).chain([11, 11, 12]) {
        let position = random(&mut rng, order);
        let mut minimax = Minimax::default();
        for (skip, first) in SKIPS.into_iter().flat_map(|s| [(s, Dominator), (s, Staller)]) {
            let case = format!("{position:?}, {skip:?}, {first:?}");
            let (outcome, value) =
                (run(&position, skip, first), minimax.value(&position, skip, first));
            assert_eq!(outcome.bounds.exact(), Some(value), "{case}");
            assert_eq!(outcome.best_move.is_none(), end(&position).is_some(), "{case}");
            if let Some(turn) = outcome.best_move {
                assert_eq!(minimax.after(&position, skip, first, &turn), Some(value), "{case}");
                passes += usize::from(turn.is_empty());
            }
        }
    }
    assert!(passes > 0, "no board made a pass the only best move");
}

#[test]
fn ladders_have_their_known_values() {
    for (columns, dominated, skip, values) in [
        (4, 0, Skip::None, [Finite(4), Finite(4)]),
        (5, 0, Skip::Dominator, [Finite(4), Finite(5)]),
        (6, 0, Skip::Staller, [Finite(5), Finite(6)]),
        (8, 0, Skip::None, [Finite(7), Finite(8)]),
        (5, 1, Skip::None, [Finite(4), Finite(5)]),
        (6, 0, Skip::Must, [Finite(6), Infinite]),
        (7, 0, Skip::Must, [Finite(6), Infinite]),
        (6, 1, Skip::Must, [Finite(5), Infinite]),
        (1, 2, Skip::Must, [Infinite, Infinite]),
        (2, 2, Skip::Must, [Finite(1), Infinite]),
        (6, 2, Skip::Must, [Finite(5), Finite(5)]),
    ] {
        let position = ladder(columns, dominated);
        let found = [Dominator, Staller].map(|first| run(&position, skip, first).bounds.exact());
        assert_eq!(found, values.map(Some), "{columns} columns, {dominated} dominated, {skip:?}");
    }
}

#[test]
fn symmetry_is_found_and_the_size_is_foreseen_exactly() {
    let clique = Position::new(12, [Vec::from_iter(0..12)]).unwrap();
    // Swapping the rows in every other column is no symmetry of the graph, but it is one of the
    // sets, and it outlives a dominated corner. The clique's group has to be cut down.
    for (position, vertex_orbits) in [(ladder(6, 0), 3..=3), (ladder(6, 1), 9..=9), (clique, 2..=8)]
    {
        let board = Board::new(&position).unwrap();
        let group = Group::of(&board);
        let counts = group.orbit_counts();
        assert!(vertex_orbits.contains(&counts[1]), "{counts:?}");
        for (size, count) in counts.into_iter().enumerate() {
            assert_eq!(board.subsets(size).filter(|&m| group.is_least(m)).count() as u64, count);
        }
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    let refusal = |position, memory| {
        admit(&position, Rules::default(), memory, &temp_dir()).unwrap_err().to_string()
    };
    assert!(refusal(ladder(40, 0), MEMORY).contains("80 free vertices"));
    assert!(refusal(ladder(15, 1), MEMORY).contains(" needs "));
    assert!(refusal(ladder(8, 0), 100).contains("of memory"));
}

#[test]
fn a_stopped_run_claims_no_value() {
    let control = Control::default();
    let outcome = std::thread::scope(|scope| {
        let run = scope.spawn(|| {
            solve(&ladder(10, 0), Rules::default(), Dominator, MEMORY, &temp_dir(), &control)
        });
        while control.nodes() == 0 && !run.is_finished() {
            std::thread::yield_now();
        }
        control.stop();
        run.join().unwrap().unwrap()
    });
    assert_eq!(outcome.bounds, Bounds { lower: Finite(1), upper: Infinite });
    assert_eq!(outcome.best_move, None);
}
