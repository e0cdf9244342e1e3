//! `percolation solve`, and its rows in stores, bundles and cluster plans.

use std::fs;

use crate::harness::{WorkDir, column, columns};

const SOLVE: &str = "percolation solve --memory 32M --threads 2";

#[test]
fn ranges_give_every_game_and_a_store_answers_again() {
    let dir = WorkDir::new();
    let command = format!("{SOLVE} --bias 1:3..6 --store s");
    let rows = dir.json(0, &command);
    assert_eq!(column(&rows, "bias"), "1:6 1:5 1:4 1:3");
    assert_eq!(column(&rows, "value"), "1 2 2 4");
    assert_eq!(dir.column(&command, "new_nodes"), "0 0 0 0");
    assert_eq!(dir.column(&format!("{SOLVE} --bias 1:4 --boost 0..1"), "value"), "2 3");
    assert!(!dir.path("mbd-store").exists());
}

#[test]
fn a_limit_on_rounds_gives_certified_bounds_that_a_later_run_tightens() {
    let dir = WorkDir::new();
    let limited = format!("{SOLVE} --bias 1:1 --max-rounds 3 --certificate c");
    for rows in [dir.json(3, &limited), dir.json(0, "check c")] {
        let expected = ["bounded", "4", "null", "certificate"];
        assert_eq!(columns(&rows, "status lower upper verified"), expected);
    }
    dir.run(3, &format!("{SOLVE} --bias 1:3 --max-rounds 2 --verify --store s"));
    dir.run(0, "resume --store s").says("Nothing to resume");
    let rows = dir.json(0, &format!("{SOLVE} --bias 1:3 --store s"));
    assert_eq!([column(&rows, "value"), column(&rows, "verified")], ["4", "null"]);
    assert_eq!(dir.column("resume --store s --memory 32M", "verified"), "certificate");
}

#[test]
fn a_game_that_outlasts_the_search_is_certified_and_not_resumed() {
    let dir = WorkDir::new();
    let game = "--bias 24:1 --boost 24 --limited";
    let done = dir.run(3, &format!("{SOLVE} {game} --verify --store s --format json"));
    assert!(done.err.contains("survives to the limit on rounds"), "{}", done.err);
    assert_eq!(columns(&done.rows(), "lower verified"), ["2", "certificate"]);
    dir.run(0, "resume --store s").says("Nothing to resume");
}

#[test]
fn a_killed_run_keeps_its_rows_and_is_resumed() {
    let dir = WorkDir::new();
    let mut run = dir.start(&format!("{SOLVE} --bias 2:3..8..5 --store s"));
    assert_eq!(run.row()["value"], 1);
    drop(run);
    let status = dir.json(0, "status --store s").remove(0);
    assert_eq!(status["solved"], 1);
    assert_eq!(status["sweeps"][0]["arguments"], "percolation solve --bias 2:3..8..5");
    let rows = dir.json(3, "resume --store s --memory 32M --row-limit 200ms");
    assert_eq!(column(&rows, "status"), "solved bounded");
    assert_eq!(rows[0]["new_nodes"], 0);
    dir.run(3, "export --store s").says("percolation 2:3");
}

#[test]
fn a_bundle_of_both_games_survives_upkeep_and_passes_both_checkers() {
    let dir = WorkDir::after(&format!("{SOLVE} --bias 1:3..4 --verify --store a"));
    dir.run(3, &format!("{SOLVE} --bias 1:1 --max-rounds 2 --verify --store a"));
    dir.run(0, &format!("{SOLVE} --bias 2:6 --store a"));
    dir.run(0, "sweep path:2 --first dominator --verify --memory 32M");
    dir.run(0, "store merge mbd-store a").prints("4 rows");
    dir.run(0, "store merge mbd-store a").prints("0 rows");
    dir.run(0, "store compact mbd-store");
    dir.run(0, "store verify mbd-store").prints("5 rows, 4 with a checked");
    assert_eq!(dir.column("export --bundle b", "value"), "1 null 4 2");
    assert_eq!(dir.json(0, "check b").len(), 4);
    dir.check_bundle(0);

    dir.write("b/rows.jsonl", dir.read("b/rows.jsonl").replace(r#""lower":3"#, r#""lower":9"#));
    dir.run(1, "check b").says("no claim proves row 2");

    for (format, part) in [
        ("csv", "1:3,0,percolation,solved,4,4,4,certificate"),
        ("markdown", "[3, ∞] |"),
        ("latex", r"$[3, \infty]$"),
        ("svg", "percolation 2:6"),
    ] {
        let out = dir.run(3, &format!("export percolation --format {format}")).out;
        assert!(out.contains(part) && !out.contains("path:2"), "{out}");
    }
    assert_eq!(dir.column("export --bias 2:6", "value"), "2");
    dir.run(3, "export --format csv").says("4 percolation rows");
}

#[test]
fn a_lost_certificate_is_made_again() {
    let dir = WorkDir::after(&format!("{SOLVE} --bias 1:4 --verify --store s"));
    fs::remove_dir_all(dir.path("s/certificates")).unwrap();
    assert_eq!(dir.column("export --store s", "verified"), "null");
    assert_eq!(dir.column("resume --store s --memory 32M", "verified"), "certificate");
}

#[test]
fn a_cluster_plan_deals_out_the_games() {
    let dir =
        WorkDir::after("cluster plan job --units 2 -- percolation solve --bias 1:3..6 --verify");
    dir.run(0, "cluster work job 0 --memory 32M");
    assert_eq!(column(&dir.json(3, "cluster collect job"), "bias"), "1:6 1:4");
    dir.run(0, "cluster work job 1 --memory 32M");
    assert_eq!(dir.column("cluster collect job", "value"), "1 2 2 4");
    assert_eq!(dir.json(0, "export --verified-only").len(), 4);
    assert_eq!(dir.json(0, "status")[0]["sweeps"][0]["finished"], true);
}

#[test]
fn a_limit_during_the_proof_leaves_the_value_uncertified() {
    let dir = WorkDir::after(&format!("{SOLVE} --bias 1:3 --store s"));
    let rows = dir.json(3, &format!("{SOLVE} --bias 1:3 --store s --verify --time-limit 0s"));
    assert_eq!(columns(&rows, "value verified"), ["4", "null"]);
}
