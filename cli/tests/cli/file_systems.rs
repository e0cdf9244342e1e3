//! The answers of network file systems, which strace gives in place of this machine's own.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Desk, ENDLESS, column};

/// What Lustre's `localflock` and NFS's `local_lock` tell a second machine.
const LOCK_FOR_ALL: &str = "flock:retval=0";
const NO_LOCKS: &str = "flock:error=ENOSYS";

/// A desk, if strace is installed, as it must be in CI.
fn desk() -> Option<Desk> {
    let has_strace = Command::new("strace").arg("-V").output().is_ok();
    assert!(has_strace || std::env::var_os("CI").is_none(), "strace is not installed");
    has_strace.then(Desk::new)
}

/// Runs `mbd` with a `fault` in strace's notation, and sees that the fault was met.
#[track_caller]
fn run_with(desk: &Desk, fault: &str, code: i32, arguments: &str) -> Output {
    let (calls, _) = fault.split_once(':').unwrap();
    let mut strace = Command::new("strace");
    strace.args(["-f", "-o", "trace", &format!("--trace={calls}"), &format!("--inject={fault}")]);
    strace.arg(env!("CARGO_BIN_EXE_mbd")).args(arguments.split(' '));
    let output = strace.current_dir(desk.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{fault}: mbd {arguments}\n{output:?}");
    assert!(fs::read_to_string(desk.path("trace")).unwrap().contains("INJECTED"));
    output
}

fn await_file(desk: &Desk, name: &str) {
    assert!((0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        desk.path(name).exists()
    }));
}

#[test]
fn a_live_census_keeps_out_a_writer_that_is_granted_the_lock() {
    let Some(desk) = desk() else { return };
    let mut census = desk.command("census --store s --format json");
    let mut census = census.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    census.stdin.as_mut().unwrap().write_all("CF\n".repeat(3000).as_bytes()).unwrap();
    await_file(&desk, "s/rows.log");
    for writer in ["store compact s", "sweep ladder:2 --store s"] {
        let refused = run_with(&desk, LOCK_FOR_ALL, 4, writer);
        assert!(String::from_utf8_lossy(&refused.stderr).contains("locked"));
    }
    assert!(census.wait_with_output().unwrap().status.success());
    run_with(&desk, LOCK_FOR_ALL, 0, "store compact s");
}

#[test]
fn a_status_that_is_alive_keeps_writers_out_without_a_lease() {
    let Some(desk) = desk() else { return };
    let _sweep = desk.start(&format!("sweep {ENDLESS} --first dominator --threads 1 --store s"));
    await_file(&desk, "s/status");
    desk.run(0, "sweep ladder:2 --store older");
    fs::copy(desk.path("s/status"), desk.path("older/status")).unwrap();
    desk.run(4, "store compact older");
}

#[test]
fn units_run_without_file_locks_and_still_one_at_a_time() {
    let Some(desk) = desk() else { return };
    desk.run(0, "cluster plan job --units 2 -- sweep ladder:1..4");
    run_with(&desk, NO_LOCKS, 0, "cluster work job 0-1");
    assert_eq!(desk.json(0, "cluster collect job").len(), 8);

    desk.run(0, &format!("cluster plan hard --units 1 -- sweep {ENDLESS} --first dominator"));
    let mut first =
        desk.command("cluster work hard 0 --threads 1 --time-limit 1m").spawn().unwrap();
    await_file(&desk, "hard/work/0/store/rows.log");
    for fault in [NO_LOCKS, LOCK_FOR_ALL] {
        let second = run_with(&desk, fault, 3, "cluster work hard 0 --time-limit 200ms");
        assert!(!String::from_utf8_lossy(&second.stderr).contains("error"));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
}

#[test]
fn a_sync_that_is_not_offered_is_no_failure_but_one_that_fails_is() {
    // The first is a folder's sync. The second stands for a refused F_FULLFSYNC.
    for fault in ["fsync:error=EINVAL", "fdatasync:error=EOPNOTSUPP"] {
        let Some(desk) = desk() else { return };
        fs::write(desk.path("g.g6"), "CF\n").unwrap();
        for command in [
            "solve ladder:3 --certificate proof.cert",
            "sweep ladder:1..3 --verify --store a",
            "store merge b a",
            "store compact b",
            "cluster plan job --units 1 -- census g.g6",
            "cluster work job 0",
        ] {
            run_with(&desk, fault, 0, command);
        }
        desk.run(0, "store verify b");
        run_with(&desk, "fdatasync:error=EIO", 4, "sweep ladder:4 --store a");
    }
}

#[test]
fn retrograde_needs_no_fallocate() {
    let Some(desk) = desk() else { return };
    let solve = "solve ladder:4 --method retrograde --format json";
    let out = run_with(&desk, "fallocate:error=EOPNOTSUPP", 0, solve).stdout;
    let rows = serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap);
    assert_eq!(column(&rows.collect::<Vec<_>>(), "value"), "4 4");
    run_with(&desk, "fallocate:error=ENOSPC", 2, solve);
}
