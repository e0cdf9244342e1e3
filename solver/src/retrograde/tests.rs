//! Backward induction against a memoised minimax and against known values.

use std::collections::HashMap;
use std::env::temp_dir;

use super::*;
use crate::Player::{Dominator, Staller};
use crate::Value::{Finite, Infinite};
use crate::{Bias, Skip};

const MEMORY: usize = 1 << 26;
const SKIPS: [Skip; 4] = [Skip::None, Skip::Dominator, Skip::Staller, Skip::Must];

fn rules(count: Count, bias: [u8; 2], skip: Skip) -> Rules {
    let [dominator, staller] = bias.map(|side| side.try_into().unwrap());
    crate::tests::rules(count, Bias { dominator, staller }, skip)
}

fn run(position: &Position, rules: Rules, first: Player) -> Outcome {
    solve(position, rules, first, MEMORY, &temp_dir(), &Control::default()).unwrap()
}

fn values(position: &Position, rules: Rules) -> [Value; 2] {
    [Dominator, Staller].map(|first| run(position, rules, first).bounds.exact().unwrap())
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
struct Minimax(HashMap<(Position, Rules, Player, u8), Value>);

impl Minimax {
    /// The value once `player` has taken `taken` vertices in this turn, which is paid for if begun.
    fn value(&mut self, at: &Position, rules: Rules, player: Player, taken: u8) -> Value {
        if end(at).is_some() {
            let he_won = at.sets().is_empty() && rules.skip != Skip::Must;
            return if he_won == (rules.minimiser() == Dominator) { Finite(0) } else { Infinite };
        }
        if taken == rules.bias.of(player) {
            return self.value(at, rules, player.opponent(), 0);
        }
        let key = (at.clone(), rules, player, taken);
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let pass = (taken == 0).then_some(&[][..]);
        let options = at.free().iter().map(std::slice::from_ref).chain(pass);
        let values = options.filter_map(|option| self.after(at, rules, player, taken, option));
        let value = if player == rules.minimiser() { values.min() } else { values.max() }.unwrap();
        self.0.insert(key, value);
        value
    }

    /// The value if `player` claims these vertices, or passes; `None` if that is not legal.
    fn after(
        &mut self,
        at: &Position,
        rules: Rules,
        player: Player,
        taken: u8,
        vertices: &[usize],
    ) -> Option<Value> {
        let skip = match (vertices, rules.skip, player) {
            ([], Skip::Must, Dominator) => Skip::None,
            ([], Skip::Dominator, Dominator) | ([], Skip::Staller, Staller) => rules.skip,
            ([], ..) => return None,
            _ => {
                let cost = taken == 0 && rules.count != Count::None && player == rules.minimiser();
                let next = claimed(at, player, vertices)?;
                return Some(
                    match self.value(&next, rules, player, taken + vertices.len() as u8) {
                        Finite(turns) => Finite(turns + u32::from(cost)),
                        Infinite => Infinite,
                    },
                );
            }
        };
        Some(self.value(
            at,
            crate::tests::rules(rules.count, rules.bias, skip),
            player.opponent(),
            0,
        ))
    }
}

/// The position after these claims; `None` if one is not free, or comes after the end.
fn claimed(at: &Position, player: Player, vertices: &[usize]) -> Option<Position> {
    vertices
        .iter()
        .try_fold(at.clone(), |at, &v| at.claim(player, v).ok().filter(|_| end(&at).is_none()))
}

#[test]
fn values_and_best_moves_agree_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut passes, mut short_turns) = (0, 0);
    for order in (1..=8).cycle().take(160).chain([11, 11, 12]) {
        let position = random(&mut rng, order);
        let mut minimax = Minimax::default();
        for (skip, first) in SKIPS.into_iter().flat_map(|s| [(s, Dominator), (s, Staller)]) {
            let count = rng.choice([Count::Dominator, Count::Staller, Count::None]).unwrap();
            let bias = [(); 2].map(|()| rng.choice([1, 1, 1, 1, 2, 2, 3, 5, 255]).unwrap());
            let rules = match (skip, count) {
                (Skip::Must, Count::None) => rules(count, [1, 1], skip),
                (Skip::Must, _) => rules(Count::Dominator, [1, 1], skip),
                _ => rules(count, bias, skip),
            };
            let case = format!("{position:?}, {rules:?}, {first:?}");
            let (outcome, value) =
                (run(&position, rules, first), minimax.value(&position, rules, first, 0));
            assert_eq!(outcome.bounds.exact(), Some(value), "{case}");
            assert_eq!(outcome.best_move.is_none(), end(&position).is_some(), "{case}");
            let Some(turn) = outcome.best_move else { continue };
            assert_eq!(minimax.after(&position, rules, first, 0, &turn), Some(value), "{case}");
            if turn.is_empty() {
                passes += 1;
            } else if turn.len() != usize::from(rules.bias.of(first)) {
                assert!(end(&claimed(&position, first, &turn).unwrap()).is_some(), "{case}");
                short_turns += 1;
            }
        }
    }
    assert!(passes > 0, "no board made a pass the only best move");
    assert!(short_turns > 0, "no game ended within its first turn");
}

#[test]
fn variants_have_their_known_values() {
    // Each graph is given by the masks of its closed neighbourhoods.
    for (masks, count, bias, known) in [
        (
            &[81, 330, 260, 154, 25, 96, 227, 200, 262][..],
            Count::Staller,
            [1, 1],
            [Infinite, Finite(4)],
        ),
        (&[29, 14, 31, 31, 29][..], Count::Dominator, [2, 1], [Finite(1), Finite(1)]),
        (&[53, 58, 61, 14, 55, 55][..], Count::Dominator, [1, 2], [Finite(2), Infinite]),
        (&[29, 26, 21, 27, 31][..], Count::Dominator, [1, 2], [Finite(1), Infinite]),
        (
            &[3, 31, 134, 106, 18, 104, 104, 132][..],
            Count::Dominator,
            [2, 2],
            [Finite(2), Infinite],
        ),
        (&[7, 7, 23, 24, 28][..], Count::Staller, [1, 2], [Infinite, Finite(1)]),
    ] {
        let graph = Position::new(masks.len(), masks.iter().map(|&mask| members(mask))).unwrap();
        assert_eq!(values(&graph, rules(count, bias, Skip::None)), known, "{masks:?}");
    }
}

#[test]
fn ladders_have_their_known_values() {
    for (columns, dominated, skip, known) in [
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
        let found = values(&position, rules(Count::Dominator, [1, 1], skip));
        assert_eq!(found, known, "{columns} columns, {dominated} dominated, {skip:?}");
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
