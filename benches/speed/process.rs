//! Building `mbd`, and timing whole processes.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::cases::CERTIFICATE;

/// Runs are repeated until they have taken this long, or made [`MAX_ROUNDS`] rounds.
const BUDGET: Duration = Duration::from_secs(15);
const MAX_ROUNDS: usize = 15;
/// The exit status of a run that stops at its limit.
const BOUNDED: i32 = 3;

/// One finished process.
pub struct Run {
    pub seconds: f64,
    /// The time of all its threads, in user and system mode.
    pub cpu_seconds: f64,
    /// The peak of resident memory.
    pub mebibytes: f64,
    /// The size of [`CERTIFICATE`], if it was written.
    pub certificate_bytes: Option<u64>,
    /// Standard output, as a JSON value for each line.
    pub rows: Vec<Value>,
}

/// Builds the release binary, and returns its path.
pub fn build_mbd() -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args([
            "build",
            "--release",
            "--package=mbd-cli",
            "--message-format=json-render-diagnostics",
        ])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "cannot build mbd");
    let messages = json_lines(&output.stdout)?;
    let path = messages.iter().find_map(|message| message["executable"].as_str());
    path.map(PathBuf::from).context("cargo built no executable")
}

/// For each command, the run of median time, with the highest memory peak of all its runs.
///
/// The commands take turns, so that a change in the machine's load falls on all alike.
pub fn medians<const N: usize>(mut commands: [Command; N]) -> Result<[Run; N]> {
    let start = Instant::now();
    let mut runs = [const { Vec::new() }; N];
    for round in 1..=MAX_ROUNDS {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(run(command)?);
        }
        if round % 2 == 1 && start.elapsed() > BUDGET * N as u32 {
            break;
        }
    }
    Ok(runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let mebibytes = runs.iter().map(|run| run.mebibytes).fold(0.0, f64::max);
        Run { mebibytes, ..runs.swap_remove(runs.len() / 2) }
    }))
}

/// Runs `command` in an empty folder. It lies under `target`, since the system's temporary folder
/// may be held in memory, which would hide the store's cost.
fn run(command: &mut Command) -> Result<Run> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
    command.current_dir(&folder).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let start = Instant::now();
    let usage = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let messages = fs::read_to_string(stderr)?;
    let ended = usage.status.success() || usage.status.code() == Some(BOUNDED);
    ensure!(ended, "{command:?} ended with {}\n{messages}", usage.status);
    let mebibytes = usage.rusage.maxrss as f64 / f64::from(1 << 20);
    let certificate_bytes = folder.path().join(CERTIFICATE).metadata().ok().map(|file| file.len());
    let cpu_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Ok(Run {
        seconds,
        cpu_seconds,
        mebibytes,
        certificate_bytes,
        rows: json_lines(&fs::read(stdout)?)?,
    })
}

fn json_lines(bytes: &[u8]) -> serde_json::Result<Vec<Value>> {
    serde_json::Deserializer::from_slice(bytes).into_iter().collect()
}
