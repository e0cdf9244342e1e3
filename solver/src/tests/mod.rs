//! Property tests, against minimax and against values that are known by construction.

mod bounds;
mod counterexamples;
mod direct;
mod driver;
mod instances;
pub(crate) mod minimax;
mod proofs;
mod relabelling;
mod rules;
mod search;
mod small;
mod split;

use std::cell::{Cell, RefCell};

use mbd_core::{Bias, Control, Count, Player, Position, Rules, Skip};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use crate::pruning::Switches;
pub(crate) use crate::range::value;
use crate::{Options, Outcome, Solver};

/// The rules, and who starts.
type Game = (Rules, Player);

pub(crate) const SKIPS: [Skip; 4] = [Skip::None, Skip::Dominator, Skip::Staller, Skip::Must];
pub(crate) const COUNTS: [Count; 3] = [Count::Dominator, Count::Staller, Count::None];
pub(crate) const PLAYERS: [Player; 2] = [Player::Dominator, Player::Staller];

/// Runs `test` on the same random cases every time, and shrinks one on which it panics.
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, mut test: impl FnMut(S::Value)) {
    for_all_sharing(cases, strategy, || (), |(), case| test(case));
}

/// As [`for_all`], for cases that share solvers. Those are made afresh after a failure, so that a
/// wrong bound in a table does not mislead the shrinking.
fn for_all_sharing<S: Strategy, T>(
    cases: u32,
    strategy: S,
    fresh: impl Fn() -> T,
    test: impl FnMut(&mut T, S::Value),
) {
    let config = ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    let (test, kept) = (RefCell::new(test), Cell::new(None));
    let result = TestRunner::new_with_rng(config, rng).run(&strategy, |case| {
        let mut shared = kept.take().unwrap_or_else(&fresh);
        test.borrow_mut()(&mut shared, case);
        kept.set(Some(shared));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

fn with(skip: Skip) -> Rules {
    rules(Count::Dominator, [1, 1], skip)
}

fn variant(count: Count, dominator: u8, staller: u8) -> Rules {
    rules(count, [dominator, staller], Skip::None)
}

fn both_starts(games: impl IntoIterator<Item = Rules>) -> impl Iterator<Item = Game> {
    games.into_iter().flat_map(|rules| PLAYERS.map(|first| (rules, first)))
}

pub(crate) fn rules(count: Count, bias: [u8; 2], skip: Skip) -> Rules {
    let [dominator, staller] = bias.map(|side| side.try_into().unwrap());
    mbd_core::Variant::new(Default::default(), count, Bias { dominator, staller }, skip).rules
}

/// Each count without a bias or passes, with both starts.
fn unbiased() -> impl Iterator<Item = Game> {
    both_starts(COUNTS.map(|count| variant(count, 1, 1)))
}

fn solver(switches: Switches, threads: usize, memory: usize) -> Solver {
    let mut solver = Solver::new(Options { threads, memory, ..Options::default() }).unwrap();
    solver.switches = switches;
    solver
}

fn solve(solver: &Solver, position: &Position, rules: Rules, first: Player) -> Outcome {
    solver.solve(position, rules, first, &Control::default()).unwrap()
}

/// A ladder, numbered column by column, whose first `dominated` vertices need no dominating.
pub(crate) fn ladder(columns: usize, dominated: usize) -> Position {
    let order = 2 * columns;
    let set = |v: usize| [v, v ^ 1, v.wrapping_sub(2), v + 2].into_iter().filter(|&w| w < order);
    Position::new(order, (dominated..order).map(set)).unwrap()
}
