//! Running Slurm's programs so that neither the user's options nor the environment change what
//! they print.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, thread};

use mbd_runner::Error;
use tempfile::NamedTempFile;

use super::job;
use crate::message::say;

/// Slurm's own default for `MaxArraySize`.
const DEFAULT_ARRAY_SIZE: usize = 1001;
/// Variables that would override the script's directives, change sbatch's answer, or give the tasks
/// the memory of the job in which `submit` runs. The rest, such as `SBATCH_ACCOUNT`, are the user's.
const NOT_FOR_SBATCH: [&str; 12] = [
    "SBATCH_ARRAY_INX",
    "SBATCH_NO_REQUEUE",
    "SBATCH_OPEN_MODE",
    "SBATCH_QUIET",
    "SBATCH_SIGNAL",
    "SBATCH_TEST_ONLY",
    "SBATCH_WAIT",
    "SBATCH_WRAP",
    "SLURM_CPUS_ON_NODE",
    "SLURM_MEM_PER_CPU",
    "SLURM_MEM_PER_GPU",
    "SLURM_MEM_PER_NODE",
];
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// After a stop, sbatch has this many more looks in which to name a job that it may have sent.
const LAST_LOOKS: u32 = 30;

#[derive(PartialEq)]
pub struct Job {
    pub number: u64,
    /// Set when the job went to another cluster than the local one.
    pub cluster: Option<String>,
}

impl Job {
    /// A site's wrapper may print lines of its own around sbatch's.
    fn named_in(answer: &str) -> Option<Self> {
        answer.lines().rev().find_map(|line| {
            let mut fields = line.trim().split(';');
            let number = fields.next()?.parse().ok()?;
            Some(Self { number, cluster: fields.next().map(str::to_owned) })
        })
    }
}

/// Whether a word is this long option, which may be abbreviated.
fn is_option(word: &OsStr, long: &str) -> bool {
    let name = word.to_str().and_then(|text| text.split('=').next()).unwrap_or_default();
    name.len() > 3 && long.starts_with(name)
}

/// Whether these options have sbatch only try the job, and send nothing.
pub fn only_tests(options: &[OsString]) -> bool {
    options.iter().any(|option| is_option(option, "--test-only"))
}

/// The short options without a value that a word begins with, and the rest of it. They may share one
/// dash with each other, and with one more.
fn shorts(word: &OsStr) -> (&str, &str) {
    let shorts = word.to_str().and_then(|text| text.strip_prefix('-')).unwrap_or_default();
    shorts.split_at(shorts.len() - shorts.trim_start_matches(['H', 'O', 'Q', 'W', 's', 'v']).len())
}

/// Whether these options have sbatch wait for the job's end.
pub fn waits(options: &[OsString]) -> bool {
    options.iter().any(|option| option == "--wait" || shorts(option).0.contains('W'))
}

/// The options less those that say when the first job is to start, or wait for it.
pub fn for_later_jobs(options: &[OsString]) -> Vec<OsString> {
    let (mut kept, mut options) = (Vec::new(), options.iter());
    while let Some(option) = options.next() {
        let (flags, mut rest) = shorts(option);
        let is_long = is_option(option, "--begin") || is_option(option, "--dependency");
        if matches!(rest, "b" | "d") || (is_long && !rest.contains('=')) {
            options.next();
        }
        if rest.starts_with(['b', 'd']) {
            rest = "";
        } else if flags.is_empty() {
            let is_dropped = is_long || option == "--wait" || is_option(option, "--hold");
            kept.extend((!is_dropped).then(|| option.clone()));
            continue;
        }
        let others = format!("-{}{rest}", flags.replace(['H', 'W'], ""));
        kept.extend((others != "-").then(|| others.into()));
    }
    kept
}

/// The user's options for sbatch, less `--quiet`, which would hide the job's number. Those that
/// would part the tasks from their units are refused.
pub fn sbatch_options(options: &[OsString]) -> Result<Vec<OsString>, Error> {
    let mut kept = Vec::new();
    for option in options {
        let text = option.to_str().unwrap_or_default();
        let is = |long| is_option(option, long);
        let (flags, rest) = shorts(option);
        if is("--array") || is("--wrap") || rest.starts_with('a') {
            return Err(Error::Input(format!(
                "{text}: submit writes the array and its script itself; --tasks N sets its size"
            )));
        }
        if flags.contains('Q') {
            let others = format!("-{}{rest}", flags.replace('Q', ""));
            kept.extend((others != "-").then(|| others.into()));
        } else if !is("--quiet") {
            kept.push(option.clone());
        }
    }
    Ok(kept)
}

/// Sends a script whose logs go to `folder`. `accepted` hears of the job as soon as sbatch names
/// it, which under `--wait` is long before sbatch ends. Gives `None` if `stop` came first,
/// or it [only tests](only_tests).
pub fn sbatch(
    script: &[u8],
    options: &[OsString],
    folder: &Path,
    stop: &AtomicBool,
    mut accepted: impl FnMut(&Job) -> Result<(), Error>,
) -> Result<Option<Job>, Error> {
    let unwritable = |cause| Error::unwritable(folder, cause);
    let mut command = Command::new("sbatch");
    command.args(["--parsable", "--output", &job::log_pattern(folder)?]).args(options);
    for name in NOT_FOR_SBATCH {
        command.env_remove(name);
    }
    let mut connect = || {
        fs::create_dir_all(folder)?;
        let mut input = tempfile::tempfile_in(folder)?;
        input.write_all(script).and_then(|()| input.rewind())?;
        let (out, err) = (NamedTempFile::new_in(folder)?, NamedTempFile::new_in(folder)?);
        command.stdin(input).stdout(out.reopen()?).stderr(err.reopen()?);
        Ok((out, err))
    };
    let (out, err) = connect().map_err(unwritable)?;
    let read = |file: &NamedTempFile| fs::read(file).map_err(unwritable);

    let mut child = command.spawn().map_err(|cause| not_run("sbatch", &cause))?;
    let (mut job, mut looks_left) = (None, LAST_LOOKS);
    loop {
        if looks_left == 0 {
            let _ = child.kill();
        }
        let status = child.try_wait().map_err(|cause| not_run("sbatch", &cause))?;
        let answer = String::from_utf8_lossy(&read(&out)?).into_owned();
        let whole_lines =
            if status.is_some() { answer.len() } else { answer.rfind('\n').unwrap_or(0) };
        if let Some(named) = Job::named_in(&answer[..whole_lines])
            && !only_tests(options)
            && job.as_ref() != Some(&named)
        {
            accepted(job.insert(named))?;
        }
        let is_stopped = stop.load(Relaxed);
        match status {
            Some(status) if is_stopped && !status.success() => return Ok(None),
            Some(status) => {
                conclude("sbatch", status, &read(&err)?)?;
                if only_tests(options) {
                    return Ok(None);
                }
                let silent =
                    || Error::Input(format!("sbatch gave no job number: {:?}", answer.trim()));
                return job.ok_or_else(silent).map(Some);
            }
            None => thread::sleep(LOOK_EVERY),
        }
        looks_left = looks_left.saturating_sub(is_stopped.into());
    }
}

/// The user's tasks in a state, or else the pending and running ones, each as `JOB_TASK`.
pub fn tasks(cluster: Option<&str>, state: Option<&str>) -> Result<HashSet<String>, Error> {
    let mut squeue = Command::new("squeue");
    squeue.args(["--me", "--all", "--array", "--noheader", "--format=%i"]);
    squeue.args(cluster.map(|name| format!("--clusters={name}"))).env_remove("SLURM_CLUSTERS");
    squeue.args(state.map(|state| format!("--states={state}")));
    // These filter the queue, by partition or state for instance.
    for (name, _) in env::vars_os().filter(|var| var.0.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        squeue.env_remove(name);
    }
    Ok(run(&mut squeue)?.split_whitespace().map(str::to_owned).collect())
}

/// The most tasks in one array. If Slurm cannot be asked, sbatch will say why.
pub fn array_limit() -> usize {
    let config = run(Command::new("scontrol").args(["show", "config"])).unwrap_or_default();
    let words: Vec<_> =
        config.split([' ', '\n', '=', ',']).filter(|word| !word.is_empty()).collect();
    let limits = words.windows(2).filter_map(|pair| match pair {
        ["MaxArraySize" | "max_array_tasks", limit] => limit.parse::<usize>().ok(),
        _ => None,
    });
    limits.min().unwrap_or(DEFAULT_ARRAY_SIZE).max(1)
}

/// What one of Slurm's programs prints.
fn run(command: &mut Command) -> Result<String, Error> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|cause| not_run(&name, &cause))?;
    conclude(&name, output.status, &output.stderr)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn not_run(name: &str, cause: &io::Error) -> Error {
    Error::Input(match cause.kind() {
        ErrorKind::NotFound => {
            format!("{name} is not on the PATH: submit from a login node of a Slurm cluster")
        }
        _ => format!("cannot run {name}: {cause}"),
    })
}

/// Reports a program's failure, or passes its warnings on.
fn conclude(name: &str, status: ExitStatus, remarks: &[u8]) -> Result<(), Error> {
    let remarks = String::from_utf8_lossy(remarks);
    if !status.success() {
        return Err(Error::Input(format!("{name} failed ({status}): {}", remarks.trim())));
    }
    remarks.lines().for_each(say);
    Ok(())
}
