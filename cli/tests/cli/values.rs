//! The values are right, however they are computed.

use std::path::Path;

use serde_json::json;

use crate::harness::{WorkDir, column, columns, known, table};

#[test]
fn every_ladder_family_and_variant_has_its_known_values() {
    assert!(known().count() > 200);
    let dir = WorkDir::new();
    for (text, options) in [
        (include_str!("ladders.tsv"), ""),
        (include_str!("graphs.tsv"), "--memory 16M"),
        (include_str!("variants.tsv"), "--memory 16M"),
    ] {
        for (arguments, values) in table(text) {
            let found = dir.column(&format!("solve {arguments} {options}"), "value");
            assert_eq!(found, values, "{arguments}");
        }
    }
    assert!(!dir.path("mbd-store").exists());
}

#[test]
fn every_sample_file_has_its_known_values_or_is_named_in_an_error() {
    let dir = WorkDir::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../graphs/tests/inputs");
    for (name, values) in table(&std::fs::read_to_string(samples.join("expected.tsv")).unwrap()) {
        std::fs::copy(samples.join(name), dir.path(name)).unwrap();
        let solve = format!("solve {name} --memory 16M");
        if values == "error error" {
            assert!(dir.run(2, &solve).err.contains(name), "{name}");
        } else {
            assert_eq!(dir.column(&solve, "value"), values, "{name}");
        }
    }
}

#[test]
fn the_three_methods_agree() {
    let sweep = "sweep ladder:1..4 X:1..4 Y:3..4 Z:1..4 W:1..3 R:0..4 union(ladder:1,X:3) \
                 --skip none,dominator,staller,must --no-store --threads 2";
    let [auto, plain, retrograde] = ["auto", "plain", "retrograde"]
        .map(|method| WorkDir::new().json(0, &format!("{sweep} --method {method}")));
    assert_eq!(auto.len(), 23 * 4 * 2);
    assert_eq!(column(&auto, "value"), column(&plain, "value"));
    assert_eq!(column(&auto, "value"), column(&retrograde, "value"));
    assert!(plain.iter().all(|row| row["verified"].is_null()));
    assert!(retrograde.iter().all(|row| row["verified"] == "retrograde"));
}

#[test]
fn threads_and_memory_change_no_value() {
    let expected: Vec<_> = known().take(13).map(|(_, values)| values).collect();
    for options in
        ["--threads 1", "--threads 2", "--threads 8", "--memory 64K", "--memory 64K --no-store"]
    {
        let rows = WorkDir::new().json(0, &format!("sweep ladder:1..13 {options}"));
        assert_eq!(column(&rows, "value"), expected.join(" "), "{options}");
    }
}

#[test]
fn a_row_can_be_read_alone() {
    let mut row = WorkDir::new().json(0, "solve LADDER:13 --first dominator").remove(0);
    assert!([json!(["u7"]), json!(["v7"])].contains(&row["best_move"].take()));
    assert!(row["seconds"].take().as_f64().unwrap() > 0.0);
    assert!(row["nodes"].as_u64().unwrap() > 0);
    assert_eq!(row["nodes"].take(), row["new_nodes"].take());
    let expected = json!({
        "graph": "ladder:13", "family": "ladder", "params": [13], "order": 26,
        "game": "domination", "count": "dominator", "bias": "1:1", "skip": "none",
        "dominator": [], "staller": [], "dominated": [], "first": "dominator",
        "status": "solved", "winner": "dominator", "value": 11, "lower": 11, "upper": 11,
        "verified": null, "best_move": null, "nodes": null, "seconds": null, "new_nodes": null,
        "version": env!("CARGO_PKG_VERSION"),
    });
    assert_eq!(row, expected);
}

#[test]
fn a_loss_is_infinite_on_both_sides() {
    let rows = WorkDir::new().json(0, "solve ladder:3 --staller u1 --staller v1,u2 --dominated v3");
    assert_eq!(columns(&rows, "value lower upper"), ["inf inf"; 3]);
    assert_eq!(column(&rows, "winner"), "staller staller");
    assert_eq!(rows[0]["staller"].as_array().unwrap().len(), 3);
    assert_eq!(rows[0]["dominated"], json!(["v3"]));
}

#[test]
fn a_pass_is_an_empty_move() {
    // With u1 and v1 paired, passing at once is the only way to pass and still win.
    let rows = WorkDir::new().json(0, "solve ladder:1 --skip must --first dominator");
    assert_eq!(rows[0]["best_move"], json!([]));
}
