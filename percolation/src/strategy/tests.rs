//! The strategies' figures, the controls that must fail, and the referee's rules.

use super::priority::Priority;
use super::*;
use crate::shapes::{span, star};
use crate::{Game, Kind};

fn run(strategy: Strategy, maker: Maker, games: u32) -> Summary {
    Trial { strategy, maker, games, seed: 0 }.run(|_| ()).unwrap()
}

fn gates(m: u32, s: u32, reading: Reading) -> Strategy {
    Strategy::Gates { bias: (m, 2 * m - s), reading }
}

fn priority(m: u32, b: u32, ties: Ties) -> Strategy {
    Strategy::Priority { bias: (m, b), boost: 0, ties }
}

fn start(kind: Kind, maker: u32) -> Position {
    Position::new(Game { kind, maker, breaker: 2 * maker, boost: 0 }, None, None)
}

fn east(x: i32, y: i32) -> Edge {
    Edge { x, y, vertical: false }
}

#[test]
fn the_hook_beats_the_printed_gates_only() {
    let end = run(gates(29, 0, Reading::Printed), Maker::Hook, 1).worst.unwrap().1;
    assert_eq!(*end.rounds()[0].maker, (-14..15).map(|x| east(x, 0)).collect::<Vec<_>>());
    assert_eq!(end.rounds()[1].maker[0], Edge::between((2, 0), (2, -1)));
    assert_eq!(end.rounds()[1].maker[28], Edge::between((22, 6), (22, 7)));
    assert_eq!(end.ending(), Some(Ending::Fouled(Foul::TooMany(65, 58))));
    assert_eq!(run(gates(36, 1, Reading::Printed), Maker::Hook, 1).forfeits, 1);
    assert_eq!(run(gates(29, 0, Reading::Repaired), Maker::Hook, 1).worst_rounds, Some(2));
}

#[test]
fn the_repaired_gates_are_tight_at_the_end_of_the_range() {
    let last = run(gates(36, 1, Reading::Repaired), Maker::Greedy, 300);
    assert_eq!((last.forfeits, last.worst_rounds, last.worst_cut), (0, Some(3), Some(71)));
    let past = run(gates(36, 2, Reading::Repaired), Maker::Greedy, 80);
    assert!(past.forfeits > 0);
    let (seed, end) = past.worst.unwrap();
    let strategy = gates(36, 2, Reading::Repaired);
    let again = Trial { strategy, maker: Maker::Greedy, games: 1, seed }.run(|_| ()).unwrap();
    assert_eq!(again.worst.unwrap().1.rounds(), end.rounds());
}

#[test]
fn the_repaired_gates_hold_against_random_play() {
    for (m, s) in [(29, 0), (36, 1), (50, 2)] {
        assert_eq!(run(gates(m, s, Reading::Repaired), Maker::Random, 200).forfeits, 0);
    }
}

#[test]
fn small_gates_are_searched_in_full() {
    assert_eq!(run(gates(1, 0, Reading::Repaired), Maker::Exhaustive, 1).forfeits, 1);
    let ample = Strategy::Gates { bias: (2, 6), reading: Reading::Repaired };
    assert_eq!(run(ample, Maker::Exhaustive, 1).worst_rounds, Some(2));
}

#[test]
fn priorities_win_in_the_known_rounds() {
    for (ties, rounds) in [(Ties::Worst, 16), (Ties::Best, 11)] {
        assert_eq!(run(priority(1, 2, ties), Maker::Exhaustive, 1).worst_rounds, Some(rounds));
    }
}

#[test]
fn priorities_fail_with_a_bias_one_too_small() {
    for maker in [Maker::Greedy, Maker::Exhaustive] {
        assert!(run(priority(1, 1, Ties::Worst), maker, 10).forfeits > 0);
    }
    assert!(run(priority(2, 3, Ties::Worst), Maker::Greedy, 20).forfeits > 0);
    assert_eq!(run(priority(2, 4, Ties::Worst), Maker::Greedy, 20).forfeits, 0);
}

#[test]
fn merging_positions_changes_no_value() {
    struct Unmerged;
    impl Breaker for Unmerged {
        fn reply(&self, position: &Position, rng: &mut fastrand::Rng) -> Vec<Edge> {
            Priority.reply(position, rng)
        }
        fn replies(&self, position: &Position) -> Vec<Vec<Edge>> {
            Priority.replies(position)
        }
    }
    for (maker, breaker, ties) in [(1, 3, Ties::Worst), (1, 3, Ties::Best), (2, 6, Ties::Worst)] {
        let rounds = |strategy: &dyn Breaker| {
            let start =
                Position::new(Game { kind: Kind::Limited, maker, breaker, boost: 0 }, None, None);
            let end =
                exhaustive::explore(start, strategy, ties, &mut Summary::default(), &mut |_| ());
            end.unwrap().rounds().len()
        };
        assert_eq!(rounds(&Priority), rounds(&Unmerged));
    }
}

#[test]
fn the_exhaustive_maker_misses_no_turn() {
    use itertools::Itertools;
    for kind in [Kind::Limited, Kind::BoxLimited] {
        let start = start(kind, 3);
        let legal = |turn: &Vec<Edge>| start.clone().make(turn).is_ok();
        let near = referee::widened(span([]), 3).edges().collect_vec();
        let all = (0..=3).flat_map(|size| near.iter().copied().combinations(size));
        assert_eq!(
            exhaustive::turns(&start).into_iter().filter(legal).count(),
            all.filter(legal).count()
        );
    }
}

#[test]
fn only_the_pairing_holds_maker_in() {
    for (maker, p, games) in
        [(Maker::Random, 0.5, 20), (Maker::Greedy, 0.55, 15), (Maker::Exhaustive, 0.5, 20)]
    {
        assert_eq!(run(Strategy::Pairing { p, paired: true }, maker, games).forfeits, 0);
        let control = run(Strategy::Pairing { p, paired: false }, maker, games);
        assert!(control.forfeits > 0 || maker == Maker::Random);
    }
}

#[test]
fn the_referee_enforces_the_rules() {
    let mut limited = start(Kind::Limited, 1);
    assert_eq!(limited.make(&[east(0, 0), east(1, 0)]), Err(Foul::TooMany(2, 1)));
    assert_eq!(limited.make(&[east(1, 0)]), Err(Foul::Apart));
    limited.make(&[]).unwrap();
    limited.answer(&[east(-1, 0)]);
    assert_eq!(limited.make(&[east(-1, 0)]), Err(Foul::NotFree));
    assert_eq!(limited.make(&[east(0, 0), east(0, 0)]), Err(Foul::NotFree));
    limited.make(&[east(1, 0), east(0, 0)]).unwrap();
    limited.answer(&[east(0, 0)]);
    assert_eq!(limited.ending(), Some(Ending::Fouled(Foul::NotFree)));

    let corner = [east(0, 0), Edge::between((0, 0), (0, 1)), east(1, 1)];
    assert_eq!(start(Kind::Limited, 3).make(&corner), Err(Foul::Apart));
    assert_eq!(start(Kind::BoxLimited, 3).make(&corner), Ok(()));
    assert_eq!(start(Kind::BoxLimited, 3).make(&[east(0, 0), east(0, 1)]), Err(Foul::Apart));

    for (count, ending) in [(3, None), (4, Some(Ending::Won))] {
        let mut position = start(Kind::Limited, 2);
        position.make(&[]).unwrap();
        position.answer(&star((0, 0))[..count]);
        assert_eq!(position.ending(), ending);
    }
}

#[test]
fn limits_are_refused() {
    for (strategy, maker, cause) in [
        (priority(0, 2, Ties::Worst), Maker::Random, "bias of 0"),
        (gates(201, 0, Reading::Printed), Maker::Random, "200:600"),
        (gates(29, 0, Reading::Printed), Maker::Exhaustive, "limit is 2"),
        (priority(1, 2, Ties::Worst), Maker::Hook, "only against the gates"),
        (Strategy::Pairing { p: 0.0, paired: true }, Maker::Random, "radius"),
    ] {
        let error = Trial { strategy, maker, games: 1, seed: 0 }.run(|_| ()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
