//! Keys: equal only for isomorphic positions, and equal for a ladder's reflections and shifts.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::bare::Bare;
use super::{SKIPS, random_position, with};
use crate::board::Board;
use crate::relabel::Relabeller;
use crate::{Player, Position};

fn keys<const W: usize>(position: &Position) -> BTreeSet<u128> {
    let (board, mut relabeller) = (Board::<W>::new(position), Relabeller::new());
    board.parts(board.start).map(|part| relabeller.key(&board, part)).collect()
}

fn shuffled(position: &Position, rng: &mut Rng) -> Position {
    let mut names: Vec<usize> = (0..64).collect();
    rng.shuffle(&mut names);
    let mut sets = position.sets().to_vec();
    rng.shuffle(&mut sets);
    Position::new(64, sets.iter().map(|set| set.iter().map(|&vertex| names[vertex]))).unwrap()
}

#[test]
fn parts_with_one_key_have_one_value_in_every_skip_mode() {
    let (mut rng, mut seen, mut repeats) = (Rng::with_seed(2), HashMap::new(), 0);
    for _ in 0..1500 {
        let board = Board::<1>::new(&random_position(&mut rng, 7));
        for part in board.parts(board.start) {
            let value = |skip, first| Bare::of_state(&board, part, with(skip), first);
            let values =
                SKIPS.map(|skip| [value(skip, Player::Dominator), value(skip, Player::Staller)]);
            if let Some(earlier) = seen.insert(Relabeller::new().key(&board, part), values) {
                assert_eq!(earlier, values);
                repeats += 1;
            }
        }
    }
    assert!(repeats > 200);
}

#[test]
fn renamed_ladder_positions_share_their_keys_at_every_width() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1000 {
        let order = 2 * rng.usize(2..=32);
        let around =
            |v: usize| [v, v ^ 1, v.wrapping_sub(2), v + 2].into_iter().filter(move |&w| w < order);
        let mut position = Position::new(order, (0..order).map(around)).unwrap();
        for player in [Player::Dominator, Player::Staller].repeat(rng.usize(..=2)) {
            position = position.claim(player, *rng.choice(position.free()).unwrap()).unwrap();
        }
        assert_eq!(keys::<1>(&position), keys::<4>(&shuffled(&position, &mut rng)), "{position:?}");
    }
}

#[test]
fn two_parts_do_not_add_up_to_one_part_with_the_same_masks() {
    let key =
        |copies| keys::<1>(&Position::new(2, vec![[0, 1]; copies]).unwrap()).pop_first().unwrap();
    assert_ne!(key(1).wrapping_add(key(1)), key(2));
}

/// Stores hold keys, so a change here needs a new `KEY_VERSION`.
#[test]
fn keys_are_those_of_the_stated_version() {
    let position =
        Position::new(6, [vec![0, 1, 2], vec![1, 2, 3, 4], vec![3, 5], vec![0, 4, 5]]).unwrap();
    assert_eq!(
        (crate::KEY_VERSION, keys::<1>(&position)),
        (1, [260401719198370011852196830706496303801].into())
    );
}
