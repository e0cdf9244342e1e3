//! Plans, units and their results: whatever happens to a unit, `collect` gives a single run's rows.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::harness::{Desk, ENDLESS, column};

/// The connected graphs on 4 vertices, a path and a cycle on 5, and K2.
const GRAPHS: &str = "CF\nCU\nCV\nC]\nC^\nC~\nDhC\nDhc\nA_\n";

fn start(desk: &Desk, units: &str) -> Child {
    let mut command = desk.command(&format!("cluster work job {units} --threads 1 --memory 32M"));
    command.stderr(Stdio::null()).spawn().unwrap()
}

fn values(rows: &[Value]) -> [String; 5] {
    ["graph", "first", "count", "value", "verified"].map(|field| column(rows, field))
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

fn plan_with_generator(desk: &Desk, generator: &str) {
    let mut plan = desk.command("cluster plan job --units 2 --generator");
    assert!(plan.args([generator, "--", "census", "--summary"]).output().unwrap().status.success());
}

#[test]
fn a_moved_plan_gives_the_rows_of_one_sweep() {
    let desk = Desk::new();
    fs::write(desk.path("g.edges"), "a b\nb c\nc d\n").unwrap();
    let sweep = "sweep ladder:1..5 g.edges --count dominator,staller --verify";
    let whole = desk.json(0, &format!("{sweep} --no-store"));
    desk.run(0, &format!("cluster plan first --units 3 -- {sweep}"));
    fs::remove_file(desk.path("g.edges")).unwrap();
    fs::rename(desk.path("first"), desk.path("job")).unwrap();

    assert!(desk.run(3, "cluster collect job").err.contains("Missing units: 0,1,2"));
    desk.run(0, "cluster work job 0,2");
    assert!(desk.run(3, "cluster collect job").err.contains("Missing units: 1\n"));
    desk.run(0, "cluster work job 0-2");
    let rows = desk.json(0, "cluster collect job");
    assert_eq!(values(&rows), values(&whole));
    assert_eq!(desk.json(0, "cluster collect job"), rows);
    desk.run(0, "export --bundle proofs");
    desk.run(0, "check proofs");
}

#[test]
fn kills_and_double_runs_change_no_value() {
    let (desk, sweep) = (Desk::new(), "sweep ladder:1..11");
    desk.run(0, &format!("cluster plan job --units 14 -- {sweep}"));
    for millis in (0..60).step_by(4) {
        let mut pair = [start(&desk, "0-13"), start(&desk, "8-13,0-7")];
        sleep(Duration::from_millis(millis));
        for child in &mut pair {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
    for mut child in [start(&desk, "0-13"), start(&desk, "0-13")] {
        assert!(child.wait().unwrap().success());
    }
    let whole = desk.json(0, &format!("{sweep} --no-store"));
    assert_eq!(values(&desk.json(0, "cluster collect job")), values(&whole));
}

#[cfg(unix)]
#[test]
fn a_warning_signal_or_a_limit_saves_the_unit() {
    use rustix::process::{Pid, Signal, kill_process};
    let desk = Desk::new();
    desk.run(
        0,
        &format!("cluster plan job --units 1 -- sweep ladder:4 {ENDLESS} --first dominator"),
    );
    let mut child = start(&desk, "0");
    let export = || desk.command("export ladder:4 --store job/work/0/store").output().unwrap();
    let saved = (0..2000).any(|_| {
        sleep(Duration::from_millis(20));
        export().status.success()
    });
    desk.run(3, "cluster work job 0 --time-limit 100ms");
    kill_process(Pid::from_child(&child), Signal::USR1).unwrap();
    assert_eq!((child.wait().unwrap().code(), saved), (Some(3), true));
    desk.run(3, "cluster work job 0 --row-limit 100ms");
    assert!(export().status.success());
    desk.run(3, "cluster collect job");
}

#[test]
fn foreign_results_are_refused_and_damaged_ones_are_missing() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    desk.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    let other = "--units 2 -- sweep path:1..4";
    assert!(desk.run(2, &format!("cluster plan job {other}")).err.contains("another plan"));
    desk.run(0, &format!("cluster plan other {other}"));
    desk.run(0, "cluster work other 1");
    desk.run(0, "cluster work job 0");
    fs::rename(desk.path("other/results/1"), desk.path("job/results/1")).unwrap();
    assert!(desk.run(2, "cluster collect job").err.contains("another plan"));
    assert!(!desk.path("mbd-store").exists());

    desk.run(0, "cluster work job 1");
    fs::write(desk.path("job/results/0/store/rows.log"), "").unwrap();
    let err = desk.run(3, "cluster collect job").err;
    assert!(err.contains("rows.log is missing or damaged") && err.contains("units: 0\n"), "{err}");
    desk.run(0, "cluster work job 0");
    assert_eq!(desk.json(0, "cluster collect job").len(), 8);
}

#[test]
fn bad_requests_name_their_cause() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    for (command, cause) in [
        ("plan new --units 2 -- sweep ladder:1..", "without an end"),
        ("plan new --units 2 -- sweep ladder:3 --threads 2", "cluster work"),
        ("plan new --units 2 --generator true -- sweep ladder:3", "needs a census"),
        ("plan new --units 2 -- census --shard 1/2", "--shard"),
        ("plan new --units 2 -- status", "can be planned"),
        ("work new 0", "no plan"),
        ("work job 0-2", "no unit 2"),
        ("work job 1-0", "3,7,10-19"),
    ] {
        let err = desk.run(2, &format!("cluster {command}")).err;
        assert!(err.contains(cause), "{command}: {err}");
    }
}

#[test]
fn a_files_shards_add_up_to_its_census() {
    for options in ["--summary --format csv", "--where gmb>1 --format graph6", ""] {
        let desk = Desk::new();
        fs::write(desk.path("all.g6"), GRAPHS).unwrap();
        let whole = desk.run(0, &format!("census all.g6 {options}")).out;
        desk.run(0, &format!("cluster plan job --units 3 -- census all.g6 {options}"));
        fs::remove_file(desk.path("all.g6")).unwrap();
        desk.run(0, "cluster work job 0-2");
        assert_eq!(sorted(&desk.run(0, "cluster collect job").out), sorted(&whole));
    }
}

#[test]
fn max_matches_counts_the_graphs_of_all_units() {
    let desk = Desk::new();
    fs::write(desk.path("all.g6"), GRAPHS).unwrap();
    desk.run(0, "cluster plan job --units 3 -- census all.g6 --max-matches 4 --format json");
    desk.run(0, "cluster work job 0-2");
    assert_eq!(desk.run(0, "cluster collect job").rows().len(), 8);
}

#[cfg(unix)]
#[test]
fn a_generator_that_fails_fails_its_unit() {
    let desk = Desk::new();
    let (first, second) = GRAPHS.split_at(9);
    fs::write(desk.path("all.g6"), GRAPHS).unwrap();
    fs::write(desk.path("0of2"), first).unwrap();
    plan_with_generator(&desk, "cat {i}of{n} | cat");
    assert!(desk.run(2, "cluster work job 1,0").err.contains("`cat 1of2 | cat` failed"));
    fs::write(desk.path("1of2"), "not a graph\n").unwrap();
    desk.run(2, "cluster work job 1");
    assert!(desk.run(3, "cluster collect job").err.contains("Missing units: 1\n"));
    fs::write(desk.path("1of2"), second).unwrap();
    desk.run(0, "cluster work job 1");
    assert_eq!(desk.json(0, "cluster collect job"), desk.json(0, "census all.g6 --summary"));
}

#[test]
fn collecting_leaves_the_seed_alone_while_units_may_be_running() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 6 --seed-time 0s -- solve grid:3x7 --first dominator");
    let seed = || {
        let files = fs::read_dir(desk.path("job/seed")).unwrap().map(|file| file.unwrap().path());
        files.map(|path| (fs::read(&path).unwrap(), path)).collect::<BTreeSet<_>>()
    };
    let before = seed();
    desk.run(0, "cluster work job 0-4");
    let collected = desk.command("cluster collect job").output().unwrap();
    assert!(matches!(collected.status.code(), Some(0 | 3)), "{collected:?}");
    assert!(seed() == before);
}

#[test]
fn a_stopped_plan_or_collection_is_done_by_the_same_command() {
    let desk = Desk::new();
    desk.run(3, "cluster plan hard --units 2 --time-limit 200ms -- solve grid:9x9");
    assert!(!desk.path("hard/plan.json").exists());
    desk.run(0, "cluster plan hard --units 2 --seed-time 0s -- solve grid:9x9");

    let mut command = desk.command("cluster plan job --units 2 --time-limit 100ms -- census");
    let mut waiting = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _open = waiting.stdin.take();
    assert_eq!(waiting.wait().unwrap().code(), Some(3));

    desk.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    desk.run(0, "cluster work job 0-1");
    desk.run(3, "cluster collect job --time-limit 0s");
    assert_eq!(desk.json(0, "cluster collect job --time-limit 1h").len(), 8);
}
