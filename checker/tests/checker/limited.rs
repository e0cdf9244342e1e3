//! True and forged traps, refuges and claims about the limited games.

use crate::harness::*;
use crate::lattice::*;

const NONE: [&[u16]; 2] = [&[], &[]];
const THREE: &[u16] = &[NORTH, WEST, SOUTH];
const SQUARE: [u16; 4] = [EAST, NORTH, up(1, 0), across(0, 1)];

fn trap(bias: [u8; 2], [hers, his]: [&[u16]; 2], bank: u8, rounds: u8, uses: &str) -> String {
    format!(
        "{{'trap':{{'game':'limited','bias':{bias:?},'maker':{hers:?},'breaker':{his:?},\
         'bank':{bank},'rounds':{rounds},'uses':[{uses}]}}}}\n"
    )
}

fn refuge(bias: [u8; 2], claimed: [&[u16]; 2], bank: u8, rounds: u8, uses: &str) -> String {
    trap(bias, claimed, bank, rounds, uses).replace("trap", "refuge")
}

fn boxed(line: String) -> String {
    line.replace("limited", "box-limited")
}

/// A trap of 1:3 that rests on one where Breaker has three edges, with this bank.
fn cornered(bank: u8, rounds: u8) -> Vec<u8> {
    closed(&[trap([1, 3], [&[], THREE], bank, 1, ""), trap([1, 3], NONE, 0, rounds, "[0,5]")])
}

/// A refuge of 1:1 that rests on one where Maker has gone east, with this bank.
fn fleeing(bank: u8, claimed: [&[u16]; 2], rounds: u8, uses: &str) -> Vec<u8> {
    closed(&[
        refuge([1, 1], [&[EAST], THREE], bank, 1, ""),
        refuge([1, 1], claimed, 0, rounds, uses),
    ])
}

fn claim(line: String, bias: [u8; 2], rest: &str) -> Vec<u8> {
    file(&(line + &bounds("limited", bias, rest)))
}

const WIN: &str = "'lower':1,'upper':1,'enclosure':0";
const SURVIVAL: &str = "'lower':2,'escape':0";
const BOTH_WAYS: &str = "[0,0],[0,1]";

#[test]
fn true_certificates_are_accepted() {
    let hook = [across(-1, 1), up(-1, 0)];
    let files = [
        claim(trap([1, 6], NONE, 1, 1, ""), [1, 6], WIN),
        claim(refuge([1, 5], [&[EAST], &[]], 0, 1, ""), [1, 5], SURVIVAL),
        cornered(1, 2),
        fleeing(0, NONE, 2, BOTH_WAYS),
        closed(&[boxed(trap([2, 8], NONE, 2, 1, ""))]),
        closed(&[boxed(refuge([1, 3], [&hook, &[]], 0, 1, ""))]),
    ];
    assert_eq!(accepted(files), [true; 6]);
}

#[test]
fn the_checkers_agree_on_random_positions() {
    let mut rng = fastrand::Rng::with_seed(2);
    let files = (0..600).map(|i| {
        let edges = near(&mut rng);
        let (hers, rest) = edges.split_at(rng.usize(..3));
        let his: Vec<u16> = rest[..6].iter().copied().filter(|edge| THREE.contains(edge)).collect();
        let kind = if i % 3 == 0 { refuge } else { trap };
        let line = kind([1, rng.u8(3..12)], [hers, &his], rng.u8(..3), 1, "");
        closed(&[if rng.bool() { boxed(line) } else { line }])
    });
    let sound = accepted(files).into_iter().filter(|&sound| sound).count();
    assert!((60..500).contains(&sound), "{sound}");
}

rejected! {
    trap_in_the_free_game: closed(&[trap([1, 6], NONE, 1, 1, "").replace("limited", "percolation")]) => "not a limited one";
    no_bias: closed(&[trap([0, 6], NONE, 1, 1, "")]) => "bias is 0";
    no_rounds: closed(&[trap([1, 6], NONE, 1, 0, "")]) => "`rounds` is 0";
    edge_of_both: closed(&[trap([1, 9], [&[EAST], &[EAST]], 0, 1, "")]) => "both players";
    graph_apart: closed(&[trap([1, 20], [&SQUARE[2..], &[]], 0, 1, "")]) => "not legal";
    boxes_apart: closed(&[boxed(trap([1, 20], [&[up(1, 0)], &[]], 0, 1, ""))]) => "not legal";
    edge_out_of_reach: closed(&[trap([1, 6], [&[], &[up(1, 0)]], 0, 1, "")]) => "out of reach";
    trap_from_itself: closed(&[trap([1, 6], NONE, 1, 1, "[0,0]")]) => "trap 0 has not been proved";
    trap_from_another_bias: closed(&[trap([1, 6], NONE, 1, 1, ""), trap([1, 7], NONE, 1, 2, "[0,0]")]) => "another game or bias";
    trap_from_another_game: closed(&[trap([1, 6], NONE, 1, 1, ""), boxed(trap([1, 6], NONE, 1, 2, "[0,0]"))]) => "another game or bias";
    bank_past_the_rim: closed(&[trap([1, 255], NONE, 61, 1, "")]) => "could leave the board";
    turn_with_too_great_a_flow: closed(&[trap([1, 5], NONE, 1, 1, "")]) => "line 2, trap 0: the turn";
    boxed_turn_with_too_great_a_flow: closed(&[boxed(trap([2, 7], NONE, 2, 1, ""))]) => "has no answer";
    answer_that_forgets_the_bank: cornered(0, 2) => "trap 1: the turn [] has no answer";
    answer_with_as_many_rounds: cornered(1, 1) => "trap 1: the turn [] has no answer";
    answer_with_too_many_edges: closed(&[trap([1, 3], [&[], &[EAST, NORTH, WEST, SOUTH]], 1, 1, ""), trap([1, 3], NONE, 0, 2, "[0,0]")]) => "trap 1: the turn";
    answer_with_more_territory: closed(&[trap([1, 5], [&[EAST, across(1, 0)], &DOMINO[..5]], 1, 1, ""), trap([1, 5], [&[EAST], &[]], 0, 2, "[0,0]")]) => "trap 1: the turn";
    answer_without_her_edge: closed(&[trap([1, 7], [&SQUARE[..3], &[WEST, SOUTH, up(1, -1)]], 1, 1, ""), trap([1, 7], [&SQUARE, &[]], 0, 2, "[0,0]")]) => "trap 1: the turn";

    refuge_with_too_small_a_flow: closed(&[refuge([1, 2], NONE, 0, 2, "")]) => "the flow is at most 4";
    refuge_without_her_edge: fleeing(0, [&[EAST], &[]], 2, BOTH_WAYS) => "lacks an edge of Maker's";
    refuge_without_his_edge: fleeing(0, [&[], &[EAST]], 2, BOTH_WAYS) => "lacks an edge of Breaker's";
    refuge_too_dear: fleeing(1, NONE, 2, BOTH_WAYS) => "cannot afford";
    refuge_too_brief: fleeing(0, NONE, 3, BOTH_WAYS) => "too few rounds";
    zones_met_by_one_edge: fleeing(0, NONE, 2, "[0,0],[0,2]") => "meets every zone";
    zones_met_by_two_edges: closed(&[refuge([1, 2], [&[EAST], THREE], 0, 1, ""), refuge([1, 2], NONE, 0, 2, "[0,0],[0,1],[0,2]")]) => "meets every zone";

    lower_from_a_trap: claim(trap([1, 6], NONE, 1, 1, ""), [1, 6], SURVIVAL) => "refuge 0 has not been proved";
    lower_from_another_game: claim(boxed(refuge([1, 3], NONE, 0, 1, "")), [1, 3], SURVIVAL) => "another game or bias";
    lower_too_dear: claim(refuge([1, 5], [&[EAST], &[]], 1, 1, ""), [1, 5], SURVIVAL) => "cannot afford";
    lower_too_high: claim(refuge([1, 3], NONE, 0, 1, ""), [1, 3], "'lower':3,'escape':0") => "too few rounds";
    upper_from_another_bias: claim(trap([1, 6], NONE, 1, 1, ""), [1, 5], WIN) => "another game or bias";
    upper_from_claimed_edges: claim(trap([1, 3], [&[], THREE], 1, 1, ""), [1, 3], WIN) => "claimed edges";
    upper_with_too_small_a_bank: claim(trap([1, 4], NONE, 0, 1, ""), [1, 4], WIN) => "leaves Maker fewer";
    upper_too_low: claim(trap([1, 6], NONE, 1, 2, ""), [1, 6], WIN) => "more rounds";
}
