//! Runs that end with bounds: `--at-most`, and a time limit that the rows share.

use crate::harness::{WorkDir, assert_known, column};

/// A random cubic graph of 40 vertices, whose perfect matching no greedy choice finds.
const CUBIC: &str = "g6:g??@??_??G?_C?A?_??A?O???G???????G?P?_G??q?O???@@@??C?oGG?????O?O?__?@????CG?G?o????_?@?@_GC???_?G???A@??__???@A??G_G????Aa??@@??_?";

#[test]
fn at_most_answers_yes_or_no_and_a_later_run_finds_the_value() {
    let dir = WorkDir::new();
    let text = dir.run(0, "sweep ladder:13 --at-most 11").out;
    let (yes, no) = (text.find("yes, at most 11"), text.find("no, more than 11"));
    assert!(yes.is_some() && yes < no, "{text}");
    let again = dir.json(0, "sweep ladder:13 --at-most 11");
    assert_eq!(column(&again, "new_nodes"), "0 0");
    assert!(again[0]["upper"] == 11 && again[1]["lower"].as_u64() > Some(11));
    dir.run(0, "resume").says("Nothing to resume");
    let solved = dir.json(0, "sweep ladder:13");
    assert_known(&solved);
    assert!(solved.iter().all(|row| row["best_move"].is_array()));
}

#[test]
fn resume_inherits_the_question() {
    let dir = WorkDir::new();
    dir.run(3, &format!("sweep {CUBIC} --at-most 9 --time-limit 0s")).prints("unknown");
    dir.run(0, "status").prints("--at-most 9");
    assert_eq!(dir.run(0, "resume").out.matches("no, more than 9").count(), 2);
}

#[test]
fn at_most_is_refused_where_it_means_nothing() {
    let cases = [
        ("solve ladder:3 --at-most 2 --certificate c", "proves a value"),
        ("sweep ladder:3 --at-most 2 --verify", "proves a value"),
        ("sweep ladder:3 --at-most 2 --count dominator,none", "counts no moves"),
        ("solve ladder:3 --at-most -1", "--at-most"),
        ("cluster plan job --units 2 -- sweep ladder:3 --at-most 2", "--at-most"),
    ];
    WorkDir::new().refuses("", &cases);
}

#[test]
fn both_starts_get_the_bound_of_a_perfect_matching_without_any_search() {
    let rows = WorkDir::new().json(3, &format!("solve {CUBIC} --time-limit 0s"));
    assert!(rows.iter().all(|row| row["upper"].as_u64().is_some_and(|upper| upper <= 20)));
    assert!(rows[1]["lower"].as_u64() >= rows[0]["lower"].as_u64());
}

#[test]
fn a_hard_row_leaves_time_to_those_after_it() {
    let dir = WorkDir::new();
    let rows = dir.json(3, "sweep grid:12x12 ladder:4 grid:10x10 --time-limit 4s");
    assert_eq!(column(&rows, "status"), "bounded bounded solved solved bounded bounded");
    assert!(rows.iter().all(|row| row["upper"].is_u64() && row["nodes"] == row["new_nodes"]));
    assert_eq!(dir.json(3, "export").len(), rows.len());
}
