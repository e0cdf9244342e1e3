//! `percolation solve`, and its rows in stores, bundles and cluster plans.

use std::fs;

use crate::harness::{Desk, column};

const SOLVE: &str = "percolation solve --memory 32M --threads 2";

#[test]
fn ranges_give_every_game_and_a_store_answers_again() {
    let desk = Desk::new();
    let command = format!("{SOLVE} --bias 1:3..6 --store s");
    let rows = desk.json(0, &command);
    assert_eq!(column(&rows, "bias"), "1:6 1:5 1:4 1:3");
    assert_eq!(column(&rows, "value"), "1 2 2 4");
    assert_eq!(column(&desk.json(0, &command), "new_nodes"), "0 0 0 0");
    let boosted = desk.json(0, &format!("{SOLVE} --bias 1:4 --boost 0..1"));
    assert_eq!(column(&boosted, "value"), "2 3");
    assert!(!desk.path("mbd-store").exists());
}

#[test]
fn bad_input_is_named_and_makes_no_store() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("--bias 0:2", "bias of 0"),
        ("--bias 1:0..3", "bias of 0"),
        ("--bias 1:25", "up to 24"),
        ("--bias 1:2..99999999999999999999", "up to 24"),
        ("--bias 3", "such as 1:2"),
        ("--bias 1:6..3", "is empty"),
        ("--bias 1:3..6..0", "step"),
        ("--bias 1:4 --boost -1", "--boost"),
        ("--bias 1:4 --max-rounds 0", "from 1 to 30"),
        ("--bias 1:4 --limited --box-limited", "cannot be used with"),
        ("--bias 1:4 --method plain", "only one"),
        ("--bias 1:4..5 --certificate c", "one game"),
        ("--bias 1:4 --certificate no/c", "cannot write"),
    ] {
        let message = desk.run(2, &format!("{SOLVE} {arguments} --store s")).err;
        assert!(message.contains(cause), "{arguments}: {message}");
        assert!(!desk.path("s").exists(), "{arguments}");
    }
}

#[test]
fn a_limit_on_rounds_gives_certified_bounds_that_a_later_run_tightens() {
    let desk = Desk::new();
    let limited = format!("{SOLVE} --bias 1:1 --max-rounds 3 --certificate c");
    for rows in [desk.json(3, &limited), desk.json(0, "check c")] {
        let fields = ["status", "lower", "upper", "verified"].map(|field| column(&rows, field));
        assert_eq!(fields, ["bounded", "4", "null", "certificate"]);
    }
    desk.run(3, &format!("{SOLVE} --bias 1:3 --max-rounds 2 --verify --store s"));
    assert!(desk.run(0, "resume --store s").err.contains("Nothing to resume"));
    let rows = desk.json(0, &format!("{SOLVE} --bias 1:3 --store s"));
    assert_eq!([column(&rows, "value"), column(&rows, "verified")], ["4", "null"]);
    assert_eq!(column(&desk.json(0, "resume --store s --memory 32M"), "verified"), "certificate");
}

#[test]
fn a_game_that_outlasts_the_search_is_certified_and_not_resumed() {
    let desk = Desk::new();
    let game = "--bias 24:1 --boost 24 --limited";
    let done = desk.run(3, &format!("{SOLVE} {game} --verify --store s --format json"));
    assert!(done.err.contains("survives to the limit on rounds"), "{}", done.err);
    let fields = ["lower", "verified"].map(|field| column(&done.rows(), field));
    assert_eq!(fields, ["2", "certificate"]);
    assert!(desk.run(0, "resume --store s").err.contains("Nothing to resume"));
}

#[test]
fn a_killed_run_keeps_its_rows_and_is_resumed() {
    let desk = Desk::new();
    let mut run = desk.start(&format!("{SOLVE} --bias 2:3..8..5 --store s"));
    assert_eq!(run.row()["value"], 1);
    drop(run);
    let status = desk.json(0, "status --store s").remove(0);
    assert_eq!(status["solved"], 1);
    assert_eq!(status["sweeps"][0]["arguments"], "percolation solve --bias 2:3..8..5");
    let rows = desk.json(3, "resume --store s --memory 32M --row-limit 200ms");
    assert_eq!(column(&rows, "status"), "solved bounded");
    assert_eq!(rows[0]["new_nodes"], 0);
    assert!(desk.run(3, "export --store s").err.contains("percolation 2:3"));
}

#[test]
fn a_bundle_of_both_games_survives_upkeep_and_passes_both_checkers() {
    let desk = Desk::new();
    desk.run(0, &format!("{SOLVE} --bias 1:3..4 --verify --store a"));
    desk.run(3, &format!("{SOLVE} --bias 1:1 --max-rounds 2 --verify --store a"));
    desk.run(0, &format!("{SOLVE} --bias 2:6 --store a"));
    desk.run(0, "sweep path:2 --first dominator --verify --memory 32M");
    assert!(desk.run(0, "store merge mbd-store a").out.contains("4 rows"));
    assert!(desk.run(0, "store merge mbd-store a").out.contains("0 rows"));
    desk.run(0, "store compact mbd-store");
    assert!(desk.run(0, "store verify mbd-store").out.contains("5 rows, 4 with a checked"));
    assert_eq!(column(&desk.json(0, "export --bundle b"), "value"), "1 null 4 2");
    assert_eq!(desk.json(0, "check b").len(), 4);
    desk.check_with_python("b");

    let path = desk.path("b/rows.jsonl");
    let forged = fs::read_to_string(&path).unwrap().replace(r#""lower":3"#, r#""lower":9"#);
    fs::write(path, forged).unwrap();
    assert!(desk.run(1, "check b").err.contains("no claim proves row 2"));

    for (format, part) in [
        ("csv", "1:3,0,percolation,solved,4,4,4,certificate"),
        ("markdown", "[3, ∞] |"),
        ("latex", r"$[3, \infty]$"),
        ("svg", "percolation 2:6"),
    ] {
        let out = desk.run(3, &format!("export percolation --format {format}")).out;
        assert!(out.contains(part) && !out.contains("path:2"), "{out}");
    }
    assert_eq!(column(&desk.json(0, "export --bias 2:6"), "value"), "2");
    assert!(desk.run(3, "export --format csv").err.contains("4 percolation rows"));
}

#[test]
fn a_lost_certificate_is_made_again() {
    let desk = Desk::new();
    desk.run(0, &format!("{SOLVE} --bias 1:4 --verify --store s"));
    fs::remove_dir_all(desk.path("s/certificates")).unwrap();
    assert_eq!(column(&desk.json(0, "export --store s"), "verified"), "null");
    assert_eq!(column(&desk.json(0, "resume --store s --memory 32M"), "verified"), "certificate");
}

#[test]
fn a_cluster_plan_deals_out_the_games() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 2 -- percolation solve --bias 1:3..6 --verify");
    desk.run(0, "cluster work job 0 --memory 32M");
    assert_eq!(column(&desk.json(3, "cluster collect job"), "bias"), "1:6 1:4");
    desk.run(0, "cluster work job 1 --memory 32M");
    assert_eq!(column(&desk.json(0, "cluster collect job"), "value"), "1 2 2 4");
    assert_eq!(desk.json(0, "export --verified-only").len(), 4);
    assert_eq!(desk.json(0, "status")[0]["sweeps"][0]["finished"], true);
}
