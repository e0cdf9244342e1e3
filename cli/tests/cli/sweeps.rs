//! What a sweep prints, and what its store remembers.

use std::process::Stdio;

use mbd_solver::{KEY_VERSION, SOUNDNESS_VERSION};
use mbd_storage::{Options, Store};

use crate::harness::{Desk, column};

#[test]
fn a_sweep_ends_with_its_thresholds() {
    let desk = Desk::new();
    let found = "ladder:n, Dominator first: n for 1..4, n-1 for 5..12, n-2 for 13..14 \
                 (changes at 4/5, 12/13)\n  ladder:n, Staller first: n for 1..14\n";
    let text = desk.run(0, "sweep ladder:1..14");
    assert!(text.out.ends_with(found), "{}", text.out);
    assert_eq!(text.out.lines().filter(|line| line.starts_with("ladder:")).count(), 14);
    let json = desk.run(0, "sweep ladder:1..14 --format json");
    assert!(json.err.ends_with(found));
    assert_eq!(json.rows().len(), 28);
}

#[test]
fn stored_rows_cost_nothing() {
    let desk = Desk::new();
    let before = desk.json(0, "sweep ladder:5..8");
    let after = desk.json(0, "sweep ladder:5..8");
    assert!(after.iter().all(|row| row["new_nodes"] == 0));
    for field in ["value", "nodes", "seconds", "best_move"] {
        assert_eq!(column(&before, field), column(&after, field));
    }
    assert!(desk.run(0, "resume").err.contains("Nothing to resume"));
}

#[test]
fn a_row_is_its_content_under_each_of_its_names() {
    let desk = Desk::new();
    let plain = desk.json(0, "sweep ladder:7 --first dominator").remove(0);
    let copy = desk.json(0, "sweep copies(1,ladder:7) --first dominator").remove(0);
    assert_eq!((&copy["nodes"], &copy["new_nodes"]), (&plain["nodes"], &0.into()));
    assert_eq!(copy["best_move"][0], format!("1.{}", plain["best_move"][0].as_str().unwrap()));
    assert_eq!(column(&desk.json(0, "export"), "graph"), "copies(1,ladder:7) ladder:7");
    // The same name with other marks or rules is another row.
    assert_eq!(column(&desk.json(0, "sweep ladder:7 --dominator u5"), "value"), "4 5");
    assert_eq!(column(&desk.json(0, "sweep ladder:7 --skip must"), "value"), "6 inf");
}

#[test]
fn cross_checks_really_compute() {
    let desk = Desk::new();
    let mut nodes = desk.json(0, "sweep ladder:4 --first staller")[0]["nodes"].as_u64().unwrap();
    for method in ["plain", "plain", "retrograde"] {
        let row =
            desk.json(0, &format!("sweep ladder:4 --first staller --method {method}")).remove(0);
        assert_ne!(row["new_nodes"], 0);
        nodes += row["new_nodes"].as_u64().unwrap();
        assert_eq!(row["nodes"], nodes);
    }
    assert_eq!(column(&desk.json(0, "export"), "verified"), "retrograde");
}

#[test]
fn a_disagreement_is_exit_status_1() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:2 --first staller --store honest");
    let (key_version, soundness_version) = (KEY_VERSION, SOUNDNESS_VERSION);
    let options = Options { store_size: None, memory: 1 << 16, key_version, soundness_version };
    let forged = Store::open(&desk.path("mbd-store"), options).unwrap();
    for record in mbd_storage::read(&desk.path("honest")).unwrap().records {
        let record = String::from_utf8(record).unwrap().replace(r#""Finite":2"#, r#""Finite":3"#);
        forged.append(record.as_bytes()).unwrap();
    }
    forged.close().unwrap();
    let done = desk.run(1, "sweep ladder:2 --first staller --method plain");
    assert!(done.err.contains("ladder:2, Staller first") && done.out.is_empty());
}

#[test]
fn an_open_range_ends_where_retrograde_cannot_go_on() {
    let done = Desk::new()
        .run(3, "sweep copies(1..,ladder:4) --method retrograde --memory 1M --row-limit 0s");
    assert!(done.err.contains("largest graph"), "{}", done.err);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let mut command = desk.command("sweep ladder:1..");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
