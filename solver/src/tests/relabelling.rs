//! Keys: equal only for isomorphic positions, and equal for a ladder's reflections and shifts.

use std::collections::{BTreeSet, HashMap};

use mbd_core::Position;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::instances::{hypergraph, relabelled};
use super::minimax::Minimax;
use super::{PLAYERS, SKIPS, for_all, ladder, with};
use crate::hypergraph::Hypergraph;
use crate::hypergraph::relabel::Relabeller;

fn keys<const W: usize>(position: &Position) -> BTreeSet<u128> {
    let (board, mut relabeller) = (Hypergraph::<W>::new(position), Relabeller::new());
    board.parts(board.start).map(|part| relabeller.key(&board, part)).collect()
}

#[test]
fn parts_with_one_key_have_one_value_in_every_skip_mode() {
    let (mut seen, mut repeats) = (HashMap::new(), 0);
    for_all(1500, hypergraph(7), |position| {
        let board = Hypergraph::<1>::new(&position);
        for part in board.parts(board.start) {
            let value = |skip, first| Minimax::of_state(&board, part, with(skip), first);
            let values = SKIPS.map(|skip| PLAYERS.map(|first| value(skip, first)));
            let key = Relabeller::new().key(&board, part);
            repeats += usize::from(seen.contains_key(&key));
            assert_eq!(*seen.entry(key).or_insert(values), values);
        }
    });
    assert!(repeats > 200);
}

#[test]
fn renamed_ladder_positions_share_their_keys_at_every_width() {
    let copies = (2..=32usize, vec(any::<[Index; 2]>(), 0..=2)).prop_flat_map(|(rungs, rounds)| {
        let mut position = ladder(rungs, 0);
        for (player, choice) in rounds.into_iter().flat_map(|r| PLAYERS.into_iter().zip(r)) {
            position = position.claim(player, *choice.get(position.free())).unwrap();
        }
        (relabelled(position.sets().to_vec(), 256), Just(position))
    });
    for_all(1000, copies, |(copy, position)| assert_eq!(keys::<1>(&position), keys::<4>(&copy)));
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
    assert_eq!(crate::KEY_VERSION, 1);
    assert_eq!(keys::<1>(&position), [260401719198370011852196830706496303801].into());
}
