//! Positions on which a rule of the ordinary game fails in a variant. Random tests miss some of
//! these, so each is kept: the search must get it right, and so must not use that rule there.

use mbd_core::{Count, Position, Rules, Skip};

use super::minimax::Minimax;
use super::{PLAYERS, solve, solver, variant, with};
use crate::pruning::Switches;
use crate::range::{INF, Range};

/// `"ab cd"` is the two sets `{a, b}` and `{c, d}`.
fn position(sets: &str) -> Position {
    let sets = sets.split(' ').map(|set| set.bytes().map(|letter| usize::from(letter - b'a')));
    Position::new(9, sets).unwrap()
}

/// The values with Dominator and with Staller first, on which the search and minimax agree.
fn values(sets: &str, rules: Rules) -> [u8; 2] {
    let solver = solver(Switches::ALL, 1, 1 << 20);
    PLAYERS.map(|first| {
        let value = Minimax::value(&position(sets), rules, first);
        let found = solve(&solver, &position(sets), rules, first).bounds;
        assert_eq!(found, Range::exactly(value).into(), "{sets} under {rules:?}, {first:?} first");
        value
    })
}

#[test]
fn every_known_counterexample_is_solved_rightly_in_every_variant() {
    let biases = [(2, 1), (1, 2), (2, 2)].map(|(his, hers)| variant(Count::Dominator, his, hers));
    let hers = [1, 2].map(|bias| variant(Count::Staller, 1, bias));
    let known = "ab,a b,a bc,ab ac,a bcd,a abcd,ab acde,abc def,abc def dfg efg,a bc bdef aghi,ab cd cefg bch begh";
    for rules in biases.into_iter().chain([with(Skip::Must)]).chain(hers) {
        known.split(',').for_each(|sets| _ = values(sets, rules));
    }
}

#[test]
fn two_vertices_a_turn_beat_the_sum_and_the_trap() {
    let rules = variant(Count::Dominator, 2, 1);
    assert_eq!((values("a", rules)[0], values("a b", rules)[0]), (1, 1));
    assert_eq!((values("ab ac", with(Skip::None))[1], values("ab ac", rules)[1]), (INF, 1));
}

#[test]
fn two_vertices_for_staller_beat_the_pair_and_the_sum() {
    let rules = variant(Count::Dominator, 1, 2);
    assert_eq!(values("ab", rules)[1], INF);
    assert_eq!((values("abc", rules)[1], values("abc def", rules)[1]), (1, INF));
}

#[test]
fn an_owed_pass_defeats_weakening_and_the_pair() {
    let rules = with(Skip::Must);
    assert_eq!((values("a abcd", rules)[0], values("a bcd", rules)[0]), (INF, 2));
    assert_eq!(values("ab", rules)[1], INF);
}

#[test]
fn disjoint_sets_do_not_slow_staller() {
    assert_eq!(values("a b", variant(Count::Staller, 1, 1)), [1, 1]);
}

/// She wins in two moves at `cd` and `ce`. An exchange at `ab` would make it three.
#[test]
fn a_pendant_pair_is_no_free_exchange_under_her_count_or_a_bias() {
    assert_eq!(values("ab cd ce", variant(Count::Staller, 1, 1))[1], 2);
    assert_eq!(values("ab cd", variant(Count::Dominator, 2, 1))[1], 1);
}
