//! `mbd cluster submit`: sends a plan's unfinished units to Slurm, and remembers which task has
//! which, so that a later call leaves out those still in the queue.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Seek, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use mbd_runner::Error;
use mbd_runner::cluster::Cluster;
use serde::{Deserialize, Serialize};

use super::job;
use crate::console::{count, say};
use crate::exit::Exit;

/// The folder, inside the plan's, of the tasks' logs and the records of jobs.
const FOLDER: &str = "slurm";
const RECORD_VERSION: u32 = 1;
/// Slurm's own default for `MaxArraySize`.
const DEFAULT_ARRAY_SIZE: usize = 1001;

#[derive(clap::Args)]
pub struct SubmitArgs {
    /// The plan's folder, on a disk that the nodes share
    dir: PathBuf,
    /// Print the job script, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Deal the units out to this many tasks [default: bundle them by their estimated times]
    #[arg(long, value_name = "N")]
    tasks: Option<NonZeroUsize>,
    /// Options for sbatch, such as --time=8:00:00 --cpus-per-task=16 --mem=32G
    #[arg(last = true, value_name = "SBATCH_OPTIONS")]
    options: Vec<OsString>,
}

/// A job that was sent.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The plan's id, which changes with each round.
    plan: String,
    job: u64,
    /// Set when the job went to another cluster than the local one.
    cluster: Option<String>,
    tasks: Vec<Vec<usize>>,
}

pub fn submit(args: &SubmitArgs) -> Result<Exit, Error> {
    refuse_own_options(&args.options)?;
    let plan = Cluster::open(&args.dir)?;
    let dir = std::path::absolute(plan.dir()).map_err(at(&args.dir))?;
    let folder = dir.join(FOLDER);

    // The queue is read first: a task that ends in between has then left its results.
    let queued = queued_units(&folder, plan.id())?;
    let (waiting, units): (Vec<_>, Vec<_>) =
        plan.missing().into_iter().partition(|unit| queued.contains(unit));
    if !waiting.is_empty() {
        say(format_args!("{} still queued or running", count(waiting.len(), "unit")));
    }
    if units.is_empty() {
        say(if waiting.is_empty() { "every unit is finished" } else { "nothing to send" });
        return Ok(Exit::Done);
    }

    let limit = array_limit().min(args.tasks.map_or(usize::MAX, NonZeroUsize::get));
    let estimate = |unit| plan.estimate(unit).filter(|_| args.tasks.is_none());
    let tasks = job::bundle(units.iter().map(|&unit| (unit, estimate(unit))), limit);
    let mbd = env::current_exe().map_err(at(Path::new("mbd")))?;
    let script = job::script(&mbd, &dir, &tasks)?;
    if args.dry_run {
        io::stdout().write_all(&script).map_err(Error::Output)?;
        return Ok(Exit::Done);
    }

    fs::create_dir_all(&folder).map_err(at(&folder))?;
    let mut input = tempfile::tempfile_in(&folder).map_err(at(&folder))?;
    input.write_all(&script).and_then(|()| input.rewind()).map_err(at(&folder))?;
    let mut sbatch = Command::new("sbatch");
    sbatch.args(["--parsable", "--output", &job::log_pattern(&folder)?]);
    let answer = run(sbatch.args(&args.options).stdin(input))?;
    // A site's wrapper may print lines of its own first.
    let mut fields = answer.lines().last().unwrap_or_default().trim().split(';');
    let Some(job) = fields.next().and_then(|job| job.parse().ok()) else {
        return Err(Error::Input(format!("sbatch gave no job number: {:?}", answer.trim())));
    };
    let shares = format!("{} in {}", count(units.len(), "unit"), count(tasks.len(), "task"));
    say(format_args!("job {job}: {shares}, with logs in {}", folder.display()));

    let cluster = fields.next().map(str::to_owned);
    let record =
        Record { version: RECORD_VERSION, plan: plan.id().to_owned(), job, cluster, tasks };
    record.save(&folder).map_err(at(&folder))?;
    writeln!(io::stdout(), "{job}").map_err(Error::Output)?;
    Ok(Exit::Done)
}

/// Refuses the options that would part the tasks from their units.
fn refuse_own_options(options: &[OsString]) -> Result<(), Error> {
    let own = |option: &str| ["-a", "--array", "--wrap"].iter().any(|own| option.starts_with(own));
    match options.iter().filter_map(|option| option.to_str()).find(|option| own(option)) {
        Some(option) => Err(Error::Input(format!(
            "{option}: submit writes the array and its script itself; --tasks N sets its size"
        ))),
        None => Ok(()),
    }
}

impl Record {
    fn save(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(format!("{}.json", self.job));
        let draft = path.with_extension("tmp");
        fs::write(&draft, serde_json::to_vec(self)?)?;
        fs::rename(draft, path)
    }

    fn load(path: &Path) -> io::Result<Self> {
        let record: Self = serde_json::from_slice(&fs::read(path)?)?;
        match record.version {
            RECORD_VERSION => Ok(record),
            version => Err(io::Error::other(format!("format version {version} is not known"))),
        }
    }
}

/// The units of this round that earlier jobs have pending or running.
fn queued_units(folder: &Path, plan: &str) -> Result<HashSet<usize>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(HashSet::new()),
        entries => entries.map_err(at(folder))?,
    };
    let mut records = Vec::new();
    for entry in entries {
        let path = entry.map_err(at(folder))?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            match Record::load(&path) {
                Ok(record) => records.extend((record.plan == plan).then_some(record)),
                Err(cause) => say(format_args!(
                    "warning: {}: {cause}; that job's units may run twice",
                    path.display()
                )),
            }
        }
    }

    let mut units = HashSet::new();
    for cluster in records.iter().map(|record| &record.cluster).collect::<BTreeSet<_>>() {
        let mut squeue = Command::new("squeue");
        squeue.args(["--me", "--all", "--array", "--noheader", "--format=%i"]);
        let queue = run(squeue.args(cluster.iter().map(|name| format!("--clusters={name}"))))?;
        let queue: HashSet<_> = queue.split_whitespace().collect();
        for record in records.iter().filter(|record| record.cluster == *cluster) {
            for (index, task) in record.tasks.iter().enumerate() {
                if queue.contains(format!("{}_{index}", record.job).as_str()) {
                    units.extend(task);
                }
            }
        }
    }
    Ok(units)
}

/// The most tasks in one array. If Slurm cannot be asked, sbatch will say why.
fn array_limit() -> usize {
    let config = run(Command::new("scontrol").args(["show", "config"])).unwrap_or_default();
    let words: Vec<_> =
        config.split([' ', '\n', '=', ',']).filter(|word| !word.is_empty()).collect();
    let limits = words.windows(2).filter_map(|pair| match pair {
        ["MaxArraySize" | "max_array_tasks", limit] => limit.parse::<usize>().ok(),
        _ => None,
    });
    limits.min().unwrap_or(DEFAULT_ARRAY_SIZE).max(1)
}

/// What one of Slurm's programs prints. Its warnings are passed on.
fn run(command: &mut Command) -> Result<String, Error> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|cause| {
        Error::Input(match cause.kind() {
            ErrorKind::NotFound => {
                format!("{name} is not on the PATH: submit from a login node of a Slurm cluster")
            }
            _ => format!("cannot run {name}: {cause}"),
        })
    })?;
    let remarks = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(Error::Input(format!("{name} failed ({}): {}", output.status, remarks.trim())));
    }
    remarks.lines().for_each(say);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::about(path.display(), cause)
}
