//! Every long command obeys its time limit and signals, in every phase. Left alone, each of these
//! would run for minutes or for ever.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{ENDLESS, Signal, WorkDir, send, within};

/// Starts a command whose input never comes and whose output nobody reads.
fn start(dir: &WorkDir, arguments: &str) -> Child {
    let mut command = dir.command(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// The wait is far longer than the promised second, so that a busy machine passes too.
#[track_caller]
fn end_of(mut child: Child, arguments: &str) -> std::process::ExitStatus {
    let status = within(20, || child.try_wait().unwrap());
    child.kill().and_then(|()| child.wait()).unwrap();
    status.unwrap_or_else(|| panic!("mbd {arguments} does not stop"))
}

#[test]
fn the_time_limit_holds_in_every_phase() {
    for arguments in [
        "solve complete:256 --game total --bias 1:10 --first staller",
        "explain complete:256 --game total --bias 1:10 --first staller",
        "sweep spider:1..46,1..46,1..46 --game domination,total --bias 1:1,1:2,2:1 --no-store",
        "solve -",
        "census",
        "census - --input-format matrix",
        &format!("play {ENDLESS} --as staller"),
        "percolation strategy priority --bias 24:48 --boost 4 --games 1000000",
        "percolation strategy priority --maker exhaustive",
        "percolation animals 13",
        "percolation polluted --p 0.64 --boards 1000000 --trials 1000000",
    ] {
        let (dir, arguments) = (WorkDir::new(), format!("{arguments} --time-limit 100ms"));
        assert_eq!(end_of(start(&dir, &arguments), &arguments).code(), Some(3), "{arguments}");
    }
}

#[test]
fn a_stopped_trial_reports_the_games_that_it_played() {
    let rows =
        WorkDir::new().json(3, "percolation strategy priority --games 1000000 --time-limit 0s");
    assert_eq!(rows[0]["games"], 1);
}

#[test]
fn a_signal_ends_a_wait_and_a_second_ends_anything() {
    let dir = WorkDir::new();
    let mut waiting = dir.piped("play ladder:3");
    waiting.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&waiting, Signal::INT);
    assert_eq!(end_of(waiting, "play").code(), Some(3));

    // Once the pipe is full this sweep cannot print its row, and so cannot stop by itself.
    let mut blocked = dir.piped("sweep spider:1..9,1..9,1..9 --no-store --format json");
    blocked.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    sleep(Duration::from_secs(2));
    for _ in 0..20 {
        if blocked.try_wait().unwrap().is_none() {
            send(&blocked, Signal::INT);
            sleep(Duration::from_millis(200));
        }
    }
    let status = end_of(blocked, "sweep");
    assert!(status.signal() == Some(Signal::INT.as_raw()) || status.code() == Some(3));
}
