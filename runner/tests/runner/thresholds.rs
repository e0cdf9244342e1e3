//! Thresholds in made-up values.

use mbd_runner::{Answer, Method, Row, thresholds};
use mbd_solver::{Bounds, Value};

use crate::records::plan;

/// The series that are found when `value` maps each graph's numbers to its value, if solved.
fn found(graphs: &[&str], value: impl Fn(&[u64]) -> Option<u64>) -> Vec<String> {
    let row = |question: &mbd_runner::Question| {
        let mut answer = Answer::default();
        if let Some(value) = value(&question.params).map(|moves| Value::Finite(moves as u32)) {
            answer.bounds = Bounds { lower: value, upper: value };
        }
        Row { question: question.clone(), answer, new_nodes: 0 }
    };
    let rows: Vec<_> = plan(graphs, Method::Auto).questions().map(row).collect();
    thresholds(&rows).iter().map(|s| s.to_string().replace(", Dominator first", "")).collect()
}

#[test]
fn no_run_or_change_crosses_a_gap() {
    let unsolved = found(&["X:1..9"], |p| (p[0] % 4 != 0).then(|| p[0] - p[0] / 8));
    assert_eq!(
        unsolved,
        ["X:n: n for 1..3, unsolved for 4, n for 5..7, unsolved for 8, n-1 for 9"]
    );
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
fn short_runs_and_single_rows_are_no_pattern() {
    let halves = found(&["X:1..20"], |p| Some(p[0] / 2));
    assert_eq!(halves, ["X:n: no long run of one linear formula"]);
    assert_eq!(found(&["X:3", "Z:4"], |p| Some(p[0])), [""; 0]);
}
