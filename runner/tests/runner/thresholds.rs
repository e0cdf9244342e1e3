//! Thresholds in made-up values.

use mbd_core::{Bounds, Value};
use mbd_engine::Method;
use mbd_runner::{Answer, Row, thresholds};

use crate::records::plan;

const INFINITE: u64 = u64::MAX;

/// The series that are found when `value` maps each graph's numbers to its value, if solved.
fn found(graphs: &[&str], value: impl Fn(&[u64]) -> Option<u64>) -> Vec<String> {
    let row = |question: &mbd_runner::Question| {
        let exact = |moves: u64| u32::try_from(moves).map_or(Value::Infinite, Value::Finite);
        let bounds = value(&question.params).map(exact).map_or(Bounds::UNKNOWN, Bounds::from);
        Row::known(question.clone(), Answer { bounds, ..Answer::default() })
    };
    let rows: Vec<_> = plan(graphs, Method::Auto).questions().map(row).collect();
    thresholds(&rows).iter().map(|s| s.to_string().replace(", Dominator first", "")).collect()
}

#[test]
fn no_run_or_change_crosses_a_gap() {
    let unsolved = found(&["X:1..9"], |p| (p[0] % 4 != 0).then(|| p[0] - p[0] / 8));
    assert_eq!(unsolved, ["X:n: n for 1..3, unsolved for 4, n for 5..7, unsolved for 8, 8 for 9"]);
    assert_eq!(found(&["X:1..2", "X:5..6"], |p| Some(p[0])), ["X:n: n for 1..2, n for 5..6"]);
}

#[test]
fn a_step_is_shown() {
    let stepped = found(&["X:2..12..2"], |p| Some(p[0] - p[0] / 7));
    assert_eq!(stepped, ["X:n: n for 2..6..2, n-1 for 8..12..2"]);
}

#[test]
fn each_fixed_number_has_its_series_and_its_slope() {
    let copies = found(&["copies(1..2,X:1..8)"], |p| Some(p[0] * p[1] - p[1] / 5));
    let one = "copies(1,X:n): n for 1..4, n-1 for 5..8 (changes at 4/5)";
    assert_eq!(copies, [one, "copies(2,X:n): 2n for 1..4, 2n-1 for 5..8 (changes at 4/5)"]);
    let by_count = found(&["copies(1..4,X:5)"], |p| Some(p[0] * 5 - 1));
    assert_eq!(by_count, ["copies(n,X:5): 5n-1 for 1..4"]);
}

#[test]
fn a_period_replaces_many_runs() {
    let halves = found(&["X:1..20"], |p| Some((p[0] / 2).max(1)));
    assert_eq!(halves, ["X:n: 1 for 1, ⌊n/2⌋ for 2..20 (changes at 1/2)"]);
    let by_parity = found(&["X:1..9"], |p| Some(if p[0] % 2 == 0 { p[0] } else { INFINITE }));
    assert_eq!(by_parity, ["X:n: (n if n is even, inf if n is odd) for 1..9"]);
    assert_eq!(found(&["X:2..30..2"], |p| Some(p[0] / 4)), ["X:n: ⌊n/4⌋ for 2..30..2"]);
}

#[test]
fn no_period_crosses_a_gap() {
    let unsolved = found(&["X:1..20", "X:24..30"], |p| (p[0] != 10).then_some(p[0] / 2));
    let runs = "⌊n/2⌋ for 1..9, unsolved for 10, ⌊n/2⌋ for 11..20, ⌊n/2⌋ for 24..30";
    assert_eq!(unsolved, [format!("X:n: {runs}")]);
}

#[test]
fn a_few_even_runs_stay_linear() {
    let even = found(&["X:1..16..3"], |p| Some(p[0] - p[0] / 6));
    assert_eq!(even, ["X:n: n for 1..4..3, n-1 for 7..10..3, n-2 for 13..16..3"]);
}

#[test]
fn a_logarithm_needs_three_steps() {
    let doubling = |p: &[u64]| Some(u64::from(p[0].ilog2()) + 1);
    assert_eq!(found(&["X:1..20"], doubling), ["X:n: ⌊log₂ n⌋+1 for 1..20"]);
    assert_eq!(found(&["X:1..19..2"], doubling), ["X:n: ⌊log₂ n⌋+1 for 1..19..2"]);
    let two = "X:n: 3 for 4..7, 4 for 8..15, 5 for 16..20 (changes at 7/8, 15/16)";
    assert_eq!(found(&["X:4..20"], doubling), [two]);
    let cut =
        found(
            &["X:1..22"],
            |p| if p[0] == 1 { Some(7) } else { doubling(p).filter(|_| p[0] < 21) },
        );
    assert_eq!(cut, ["X:n: 7 for 1, ⌊log₂ n⌋+1 for 2..20, unsolved for 21..22 (changes at 1/2)"]);
}

#[test]
fn short_runs_and_single_rows_are_no_pattern() {
    let scattered = found(&["X:1..20"], |p| Some(p[0] * p[0] % 23));
    assert_eq!(scattered, ["X:n: no long run of one linear formula"]);
    let many = found(&["path:1..250"], |p| Some((p[0] / 5).pow(2) % 23));
    assert_eq!(many, ["path:n: no long run of one linear formula"]);
    assert_eq!(found(&["X:3", "Z:4"], |p| Some(p[0])), [""; 0]);
}

#[test]
fn a_threshold_needs_a_formula_that_three_rows_bear_out() {
    let of = |values: &[u64]| {
        let graphs = format!("X:3..{}", values.len() + 2);
        found(&[&graphs], |p| Some(values[p[0] as usize - 3])).concat()
    };
    assert_eq!(of(&[4, 4]), "X:n: 4 for 3..4");
    assert_eq!(of(&[4, 9]), "X:n: 4 for 3, 9 for 4");
    assert_eq!(of(&[3, 4, 5, 5]), "X:n: n for 3..5, n-1 for 6 (changes at 5/6)");
    assert_eq!(of(&[4, 4, 4]), "X:n: 4 for 3..5");
    assert_eq!(of(&[4, 4, 5]), "X:n: 4 for 3, n for 4..5");
    assert_eq!(of(&[1, 2, 2, 3]), "X:n: n-2 for 3..4, n-3 for 5..6");
    assert_eq!(of(&[3, 4, 5, 5, 5]), "X:n: n for 3..5, 5 for 6..7 (changes at 5/6)");
}
