//! The answers of network file systems, which strace gives in place of this machine's own.

use std::fs;
use std::io::Write;
use std::process::Command;

use crate::harness::{Done, ENDLESS, WorkDir, column, finish, is_installed, within};

/// What Lustre's `localflock` and NFS's `local_lock` tell a second machine.
const LOCK_FOR_ALL: &str = "flock:retval=0";
const NO_LOCKS: &str = "flock:error=ENOSYS";

/// A working folder, if strace is installed, as it must be in CI.
fn with_strace() -> Option<WorkDir> {
    is_installed("strace").then(WorkDir::new)
}

/// Runs `mbd` with a `fault` in strace's notation, and sees that the fault was met.
#[track_caller]
fn run_with(dir: &WorkDir, fault: &str, code: i32, arguments: &str) -> Done {
    let (calls, _) = fault.split_once(':').unwrap();
    let mut strace = Command::new("strace");
    strace.args(["-f", "-o", "trace", &format!("--trace={calls}"), &format!("--inject={fault}")]);
    strace.arg(env!("CARGO_BIN_EXE_mbd")).args(arguments.split(' '));
    let done = finish(code, strace.current_dir(dir.path("")));
    assert!(dir.read("trace").contains("INJECTED"));
    done
}

fn await_file(dir: &WorkDir, name: &str) {
    within(30, || dir.path(name).exists().then_some(())).expect(name);
}

#[test]
fn a_live_census_keeps_out_a_writer_that_is_granted_the_lock() {
    let Some(dir) = with_strace() else { return };
    let mut census = dir.piped("census --store s --format json");
    census.stdin.as_mut().unwrap().write_all("CF\n".repeat(3000).as_bytes()).unwrap();
    await_file(&dir, "s/rows.log");
    for writer in ["store compact s", "sweep ladder:2 --store s"] {
        assert!(run_with(&dir, LOCK_FOR_ALL, 4, writer).err.contains("locked"));
    }
    assert!(census.wait_with_output().unwrap().status.success());
    run_with(&dir, LOCK_FOR_ALL, 0, "store compact s");
}

#[test]
fn a_status_that_is_alive_keeps_writers_out_without_a_lease() {
    let Some(dir) = with_strace() else { return };
    let _sweep = dir.start(&format!("sweep {ENDLESS} --first dominator --threads 1 --store s"));
    await_file(&dir, "s/status");
    dir.run(0, "sweep ladder:2 --store older");
    fs::copy(dir.path("s/status"), dir.path("older/status")).unwrap();
    dir.run(4, "store compact older");
}

#[test]
fn units_run_without_file_locks_and_still_one_at_a_time() {
    let Some(dir) = with_strace() else { return };
    dir.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    run_with(&dir, NO_LOCKS, 0, "cluster work job 0-1");
    assert_eq!(dir.json(0, "cluster collect job").len(), 8);

    dir.run(0, &format!("cluster plan hard --units 1 -- sweep {ENDLESS} --first dominator"));
    let mut first = dir.command("cluster work hard 0 --threads 1 --time-limit 1m").spawn().unwrap();
    await_file(&dir, "hard/work/0/store/rows.log");
    for fault in [NO_LOCKS, LOCK_FOR_ALL] {
        let second = run_with(&dir, fault, 3, "cluster work hard 0 --time-limit 200ms");
        assert!(!second.err.contains("error"));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
}

#[test]
fn a_sync_that_is_not_offered_is_no_failure_but_one_that_fails_is() {
    // The first is a folder's sync. The second stands for a refused F_FULLFSYNC.
    for fault in ["fsync:error=EINVAL", "fdatasync:error=EOPNOTSUPP"] {
        let Some(dir) = with_strace() else { return };
        dir.write("g.g6", "CF\n");
        for command in [
            "solve ladder:3 --certificate proof.cert",
            "sweep ladder:1..3 --verify --store a",
            "store merge b a",
            "store compact b",
            "cluster plan job --units 1 -- census g.g6",
            "cluster work job 0",
        ] {
            run_with(&dir, fault, 0, command);
        }
        dir.run(0, "store verify b");
        run_with(&dir, "fdatasync:error=EIO", 4, "sweep ladder:4 --store a");
    }
}

#[test]
fn retrograde_needs_no_fallocate() {
    let Some(dir) = with_strace() else { return };
    let solve = "solve ladder:4 --method retrograde --format json";
    let rows = run_with(&dir, "fallocate:error=EOPNOTSUPP", 0, solve).rows();
    assert_eq!(column(&rows, "value"), "4 4");
    run_with(&dir, "fallocate:error=ENOSPC", 2, solve);
}
