//! Limits, signals, kills and a second writer: nothing printed is lost, and `resume` goes on.

use serde_json::{Value, json};

use crate::harness::{ENDLESS, Running, Signal, WorkDir, assert_known, column, send, within};

/// Starts a sweep, and waits until it has printed two rows and turned to one that will not end.
fn stuck(dir: &WorkDir) -> Running {
    let mut sweep =
        dir.start(&format!("sweep ladder:4..5 {ENDLESS} --first dominator --threads 1"));
    assert_eq!(column(&[sweep.row(), sweep.row()], "value"), "4 4");
    sweep
}

/// Repeats a command until the last object that it prints satisfies `wanted`.
fn poll(dir: &WorkDir, code: i32, arguments: &str, wanted: impl Fn(&Value) -> bool) -> Value {
    within(120, || dir.json(code, arguments).pop().filter(&wanted))
        .expect("the running sweep gets there")
}

#[test]
fn a_killed_sweep_is_resumed() {
    let dir = WorkDir::new();
    // The rows overfill the pipe, so the sweep cannot finish before it is killed.
    let graphs = "ladder:1..12 X:1..12 Y:3..12 Z:1..12 W:1..12 R:1..12";
    let mut sweep = dir.start(&format!("sweep {graphs} --skip none,dominator,staller"));
    let mut printed: Vec<_> = (0..40).map(|_| sweep.row()).collect();
    sweep.child.kill().unwrap();
    printed.extend(sweep.wait().rows());
    let status = dir.json(0, "status").remove(0);
    assert!(status["solved"].as_u64().unwrap() >= printed.len() as u64);
    assert_eq!(status["sweeps"][0]["finished"], false);

    let resumed = dir.json(0, "resume");
    assert_eq!(resumed.len(), 70 * 3 * 2);
    for (before, after) in printed.iter().zip(&resumed) {
        let mut unchanged = before.clone();
        unchanged["new_nodes"] = json!(0);
        assert_eq!(&unchanged, after);
    }
    assert_known(&resumed);
    assert_eq!(dir.json(0, "export").len(), resumed.len());
}

#[test]
fn work_inside_a_row_survives_a_kill() {
    let dir = WorkDir::new();
    let sweep = stuck(&dir);
    let saved = poll(&dir, 3, "export", |row| row["graph"] == ENDLESS && row["nodes"] != 0);
    drop(sweep);
    let row = dir.json(3, "resume --row-limit 100ms").pop().unwrap();
    let earlier = row["nodes"].as_u64().unwrap() - row["new_nodes"].as_u64().unwrap();
    assert!(earlier >= saved["nodes"].as_u64().unwrap());
    assert!(row["seconds"].as_f64() > saved["seconds"].as_f64());
    assert!(row["lower"].as_u64() >= saved["lower"].as_u64());
}

#[test]
fn a_signal_stops_it_with_bounds() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let dir = WorkDir::new();
        let sweep = stuck(&dir);
        poll(&dir, 0, "status", |status| status["current"].to_string().contains(ENDLESS));
        send(&sweep.child, signal);
        let done = sweep.wait();
        assert_eq!(done.code, Some(3));
        assert!(done.err.contains("mbd resume"));
        assert_eq!(column(&done.rows(), "status"), "bounded");
        assert_eq!(column(&dir.json(3, "export"), "status"), "solved solved bounded");
        assert_eq!(dir.json(0, "status")[0]["running"], false);
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let dir = WorkDir::new();
    let _sweep = stuck(&dir);
    for writer in ["sweep ladder:1", "resume", "solve ladder:1 --store mbd-store"] {
        dir.run(4, writer).says("locked");
    }
    let status = poll(&dir, 0, "status", |status| status["running"] == true);
    assert_eq!(status["solved"], 2);
    dir.run(0, "status").prints("2 of 3 rows, unfinished");
    assert_eq!(dir.column("export ladder:4..5", "value"), "4 4");
}

#[test]
fn the_time_limit_ends_the_command_with_a_whole_line() {
    let rows = WorkDir::new().json(3, &format!("sweep {ENDLESS} ladder:1 --time-limit 0s"));
    assert_eq!(column(&rows, "first"), "dominator staller");
    assert_eq!((&rows[0]["status"], &rows[0]["value"]), (&json!("bounded"), &Value::Null));
    assert_ne!(rows[0]["upper"], "inf");
}

#[test]
fn the_row_limit_goes_on_to_the_next_row() {
    for limits in ["--row-limit 1s", "--row-limit 1s --time-limit 1h"] {
        let sweep = format!("sweep {ENDLESS} ladder:1 --first dominator {limits}");
        assert_eq!(column(&WorkDir::new().json(3, &sweep), "status"), "bounded solved");
    }
}

#[test]
fn resume_takes_every_sweep_with_its_rules_but_not_its_limits() {
    let dir = WorkDir::new();
    dir.run(3, "sweep ladder:5..7 --skip must --first dominator --time-limit 0s");
    dir.run(3, "sweep ladder:6..7 --dominator v6 --first staller --time-limit 0s");
    dir.run(3, "sweep ladder:2..3 --method retrograde --first staller --time-limit 0s");
    let rows = dir.json(0, "resume");
    assert_eq!(column(&rows, "value"), "5 6 6 4 5 2 3");
    assert_eq!(rows[6]["verified"], "retrograde");
}
