//! Plans, units and their results: whatever happens to a unit, `collect` gives a single run's rows.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use itertools::Itertools;

use crate::harness::{ENDLESS, Signal, WorkDir, columns, finish, send, within};
use crate::upkeep::contents;

/// The connected graphs on 4 vertices, a path and a cycle on 5, and K2.
const GRAPHS: &str = "CF\nCU\nCV\nC]\nC^\nC~\nDhC\nDhc\nA_\n";
const FIELDS: &str = "graph first count value verified";

fn start(dir: &WorkDir, units: &str) -> Child {
    let mut command = dir.command(&format!("cluster work job {units} --threads 1 --memory 32M"));
    command.stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_moved_plan_gives_the_rows_of_one_sweep() {
    let dir = WorkDir::with_file("g.edges", "a b\nb c\nc d\n");
    let sweep = "sweep ladder:1..5 g.edges --count dominator,staller --verify";
    let whole = dir.json(0, &format!("{sweep} --no-store"));
    dir.run(0, &format!("cluster plan first --units 3 -- {sweep}"));
    fs::remove_file(dir.path("g.edges")).unwrap();
    fs::rename(dir.path("first"), dir.path("job")).unwrap();

    dir.run(3, "cluster collect job").says("Missing units: 0,1,2");
    dir.run(0, "cluster work job 0,2");
    dir.run(3, "cluster collect job").says("Missing units: 1\n");
    dir.run(0, "cluster work job 0-2");
    let rows = dir.json(0, "cluster collect job");
    assert_eq!(columns(&rows, FIELDS), columns(&whole, FIELDS));
    assert_eq!(dir.json(0, "cluster collect job"), rows);
    dir.run(0, "export --bundle proofs");
    dir.run(0, "check proofs");
}

#[test]
fn kills_and_double_runs_change_no_value() {
    let (dir, sweep) = (WorkDir::new(), "sweep ladder:1..11");
    dir.run(0, &format!("cluster plan job --units 14 -- {sweep}"));
    for millis in (0..60).step_by(4) {
        let mut pair = [start(&dir, "0-13"), start(&dir, "8-13,0-7")];
        sleep(Duration::from_millis(millis));
        for child in &mut pair {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
    for mut child in [start(&dir, "0-13"), start(&dir, "0-13")] {
        assert!(child.wait().unwrap().success());
    }
    let whole = dir.json(0, &format!("{sweep} --no-store"));
    assert_eq!(columns(&dir.json(0, "cluster collect job"), FIELDS), columns(&whole, FIELDS));
}

#[test]
fn a_warning_signal_or_a_limit_saves_the_unit() {
    let sweep = format!("sweep ladder:4 {ENDLESS} --first dominator");
    let dir = WorkDir::after(&format!("cluster plan job --units 1 -- {sweep}"));
    let mut child = start(&dir, "0");
    let export = || dir.command("export ladder:4 --store job/work/0/store").output().unwrap();
    let saved = within(40, || export().status.success().then_some(())).is_some();
    dir.run(3, "cluster work job 0 --time-limit 100ms");
    send(&child, Signal::USR1);
    assert_eq!((child.wait().unwrap().code(), saved), (Some(3), true));
    dir.run(3, "cluster work job 0 --row-limit 100ms");
    assert!(export().status.success());
    dir.run(3, "cluster collect job");
}

#[test]
fn foreign_results_are_refused_and_damaged_ones_are_missing() {
    let dir = WorkDir::after("cluster plan job --units 2 -- sweep ladder:1..4");
    dir.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    let other = "--units 2 -- sweep path:1..4";
    dir.run(2, &format!("cluster plan job {other}")).says("another plan");
    dir.run(0, &format!("cluster plan other {other}"));
    dir.run(0, "cluster work other 1");
    dir.run(0, "cluster work job 0");
    fs::rename(dir.path("other/results/1"), dir.path("job/results/1")).unwrap();
    dir.run(2, "cluster collect job").says("another plan");
    assert!(!dir.path("mbd-store").exists());

    dir.run(0, "cluster work job 1");
    dir.write("job/results/0/store/rows.log", "");
    dir.run(3, "cluster collect job").says("rows.log is missing or damaged").says("units: 0\n");
    dir.run(0, "cluster work job 0");
    assert_eq!(dir.json(0, "cluster collect job").len(), 8);
}

#[test]
fn bad_requests_name_their_cause() {
    let dir = WorkDir::after("cluster plan job --units 2 -- sweep ladder:1..4");
    let cases = [
        ("plan new --units 2 -- sweep ladder:1..", "without an end"),
        ("plan new --units 2 -- sweep ladder:3 --threads 2", "cluster work"),
        ("plan new --units 2 --generator true -- sweep ladder:3", "needs a census"),
        ("plan new --units 2 -- census --shard 1/2", "--shard"),
        ("plan new --units 2 -- status", "can be planned"),
        ("work new 0", "no plan"),
        ("work job 0-2", "no unit 2"),
        ("work job 1-0", "3,7,10-19"),
    ];
    dir.refuses("cluster", &cases);
}

#[test]
fn a_files_shards_add_up_to_its_census() {
    for options in ["--summary --format csv", "--where gmb>1 --format graph6", ""] {
        let dir = WorkDir::with_file("all.g6", GRAPHS);
        let whole = dir.run(0, &format!("census all.g6 {options}")).out;
        dir.run(0, &format!("cluster plan job --units 3 -- census all.g6 {options}"));
        fs::remove_file(dir.path("all.g6")).unwrap();
        dir.run(0, "cluster work job 0-2");
        let collected = dir.run(0, "cluster collect job").out;
        itertools::assert_equal(collected.lines().sorted(), whole.lines().sorted());
    }
}

#[test]
fn max_matches_counts_the_graphs_of_all_units() {
    let dir = WorkDir::with_file("all.g6", GRAPHS);
    dir.run(0, "cluster plan job --units 3 -- census all.g6 --max-matches 4 --format json");
    dir.run(0, "cluster work job 0-2");
    assert_eq!(dir.run(0, "cluster collect job").rows().len(), 8);
}

#[test]
fn a_generator_that_fails_fails_its_unit() {
    let dir = WorkDir::new();
    let (first, second) = GRAPHS.split_at(9);
    dir.write("all.g6", GRAPHS);
    dir.write("0of2", first);
    let mut plan = dir.command("cluster plan job --units 2 --generator");
    finish(0, plan.args(["cat {i}of{n} | cat", "--", "census", "--summary"]));
    dir.run(2, "cluster work job 1,0").says("`cat 1of2 | cat` failed");
    dir.write("1of2", "not a graph\n");
    dir.run(2, "cluster work job 1");
    dir.run(3, "cluster collect job").says("Missing units: 1\n");
    dir.write("1of2", second);
    dir.run(0, "cluster work job 1");
    assert_eq!(dir.json(0, "cluster collect job"), dir.json(0, "census all.g6 --summary"));
}

#[test]
fn collecting_leaves_the_seed_alone_while_units_may_be_running() {
    let dir = WorkDir::after(
        "cluster plan job --units 6 --seed-time 0s -- solve grid:3x7 --first dominator",
    );
    let seed = || contents(&dir.path("job/seed"));
    let before = seed();
    dir.run(0, "cluster work job 0-4");
    let collected = dir.command("cluster collect job").output().unwrap();
    assert!(matches!(collected.status.code(), Some(0 | 3)), "{collected:?}");
    assert!(seed() == before);
}

#[test]
fn a_stopped_plan_or_collection_is_done_by_the_same_command() {
    let dir = WorkDir::new();
    dir.run(3, "cluster plan hard --units 2 --time-limit 200ms -- solve grid:9x9");
    assert!(!dir.path("hard/plan.json").exists());
    dir.run(0, "cluster plan hard --units 2 --seed-time 0s -- solve grid:9x9");

    let mut waiting = dir.piped("cluster plan job --units 2 --time-limit 100ms -- census");
    let _open = waiting.stdin.take();
    assert_eq!(waiting.wait().unwrap().code(), Some(3));

    dir.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    dir.run(0, "cluster work job 0-1");
    dir.run(3, "cluster collect job --time-limit 0s");
    assert_eq!(dir.json(0, "cluster collect job --time-limit 1h").len(), 8);
}
