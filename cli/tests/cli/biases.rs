//! Bias thresholds, and ranges of biases.

use crate::harness::{WorkDir, column, columns};

const WORDS: &str = "dominator_bias(1) dominator_bias_s(1) dominator_bias_s(2) staller_bias(1)";
const SHOW: &str =
    "--show dominator_bias(1),dominator_bias_s(1),dominator_bias_s(2),staller_bias(1)";
/// On the paths of 3 to 6 vertices.
const PATHS: [&str; 4] = ["1 1 1 1", "2 1 2 1", "inf inf inf inf", "inf 2 2 2"];

#[test]
fn thresholds_are_stored_and_both_checkers_accept_their_sides() {
    let dir = WorkDir::new();
    let rows = dir.json(0, &format!("sweep path:3..6 {SHOW}"));
    assert_eq!(columns(&rows, WORDS), PATHS);
    assert_eq!(column(&rows, "verified"), "null null null null");
    assert_eq!(dir.column(&format!("sweep path:3..6 {SHOW}"), "new_nodes"), "0 0 0 0");
    assert_eq!(columns(&dir.json(0, &format!("export {SHOW}")), WORDS), PATHS);
    dir.run(3, "export path:4 --show staller_bias(3)").prints("[1, inf]").says("Unsolved");
    dir.run(3, &format!("export path:7 {SHOW}")).says("path:7");

    let proved = dir.json(0, &format!("sweep path:3..6 {SHOW} --verify --method plain"));
    assert!(proved.iter().all(|row| row["verified"] == "certificate"));
    dir.run(0, "export path:5 --show dominator_bias_s(1) --bundle b");
    let claims = dir.json(0, "check b");
    assert_eq!(columns(&claims, "bias winner"), ["1:1 2:1", "staller dominator"]);
    dir.check_bundle(0);
    dir.run(0, "resume").says("Nothing to resume");
}

#[test]
fn a_certificate_holds_just_the_sides() {
    let dir = WorkDir::after("solve path:5 --show dominator_bias_s(1) --certificate two.cert");
    assert_eq!(dir.column("check two.cert", "bias"), "1:1 2:1");
    dir.run(0, "solve path:5 --show dominator_bias_s(2) --certificate inf.cert");
    assert_eq!(columns(&dir.json(0, "check inf.cert"), "bias winner"), ["5:2", "staller"]);
}

#[test]
fn a_stopped_sweep_of_thresholds_is_resumed_beside_one_of_values() {
    let dir = WorkDir::new();
    dir.run(3, &format!("sweep path:3..6 {SHOW} --verify --time-limit 0s"));
    dir.run(3, "sweep ladder:2..4 --time-limit 0s");
    dir.run(0, "status").prints("--show 'dominator_bias(1),").prints("of 4 rows, unfinished");
    let rows = dir.json(0, "resume");
    assert_eq!(columns(&rows[..4], WORDS), PATHS);
    assert_eq!(column(&rows[4..], "value"), "2 2 3 3 4 4");
    dir.run(0, "status").prints("all done");
}

#[test]
fn each_format_has_a_column_for_a_word() {
    let dir = WorkDir::after(&format!("sweep path:3..6 {SHOW}"));
    let printed = |format| dir.run(0, &format!("export --show staller_bias(1) --format {format}"));
    printed("text").prints("path:n\n  n  staller_bias(1)\n  3              inf\n");
    printed("latex").prints(r"staller\_bias(1)").prints(r"$\infty$");
    printed("markdown").prints("path:3").prints("∞");
    printed("csv").prints(",status,staller_bias(1),verified,").prints(",solved,inf,");
}

#[test]
fn what_does_not_go_with_a_threshold_is_refused() {
    WorkDir::new().refuses(
        "sweep path:3 --show",
        &[
            ("gmb", "expected dominator_bias(B)"),
            ("staller_bias(0)", "from 1 to 255"),
            ("staller_bias(1) --first staller", "--first"),
            ("staller_bias(1) --bias 2:1", "--bias"),
            ("staller_bias(1) --count staller", "--count"),
            ("staller_bias(1) --at-most 2", "--at-most"),
            ("staller_bias(1) --skip none,must", "--skip must"),
        ],
    );
}

#[test]
fn a_list_of_biases_may_have_ranges() {
    let dir = WorkDir::new();
    let sweep = "sweep path:4 --first staller --bias";
    let biases = dir.column(&format!("{sweep} 1..2:1..5..2,2:1,4:255.."), "bias");
    assert_eq!(biases, "1:1 1:3 1:5 2:1 2:3 2:5 4:255");
    assert_eq!(dir.column("export --bias 2:1..3..2", "bias"), "2:1 2:3");
    let wrong = ["0..2:1", "1:1..256", "3..1:1", "1..3"];
    dir.refuses(sweep, &wrong.map(|bias| (bias, "from 1 to 255")));
}
