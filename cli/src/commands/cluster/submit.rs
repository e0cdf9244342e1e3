//! `mbd cluster submit`: sends a plan's unfinished units to Slurm, and remembers which task has
//! which, so that a later call leaves out those still in the queue.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs};

use mbd_runner::Error;
use mbd_runner::cluster::Cluster;
use mbd_storage::durable;
use serde::{Deserialize, Serialize};

use super::{job, slurm};
use crate::exit::Exit;
use crate::message::{count, say, show_line, warn};
use crate::stopping::{TimeLimit, stopped};

/// The folder, inside the plan's, of the tasks' logs and the records of jobs.
const FOLDER: &str = "slurm";
const RECORD_VERSION: u32 = 1;

/// What a job script starts, if not this process's executable, which may be an interpreter.
pub static LAUNCHER: OnceLock<Option<PathBuf>> = OnceLock::new();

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
    #[command(flatten)]
    limit: TimeLimit,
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
    let stop = &args.limit.interrupting().interrupt;
    let options = slurm::sbatch_options(&args.options)?;
    let plan = Cluster::open(&args.dir)?;
    let dir = std::path::absolute(plan.dir()).map_err(at(&args.dir))?;
    let folder = dir.join(FOLDER);

    // The queue is read first: a task that ends in between has then left its results.
    let queued = match queued_units(&folder, plan.id()) {
        // Ctrl-C ends squeue too.
        _ if stop.load(Relaxed) => return Ok(stopped()),
        queued => queued?,
    };
    let (waiting, units): (Vec<_>, Vec<_>) =
        plan.missing().into_iter().partition(|unit| queued.contains(unit));
    if !waiting.is_empty() {
        say(format_args!("{} still queued or running", count(waiting.len(), "unit")));
    }
    if units.is_empty() {
        say(if waiting.is_empty() { "every unit is finished" } else { "nothing to send" });
        return Ok(Exit::Done);
    }

    let limit = slurm::array_limit().min(args.tasks.map_or(usize::MAX, NonZeroUsize::get));
    let estimate = |unit| plan.estimate(unit).filter(|_| args.tasks.is_none());
    let tasks = job::bundle(units.iter().map(|&unit| (unit, estimate(unit))), limit);
    let launcher = LAUNCHER.get().cloned().flatten();
    let mbd = launcher.map_or_else(env::current_exe, Ok).map_err(at(Path::new("mbd")))?;
    let script = job::script(&mbd, &dir, &tasks)?;
    if stop.load(Relaxed) {
        return Ok(stopped());
    }
    if args.dry_run {
        io::stdout().write_all(&script)?;
        return Ok(Exit::Done);
    }

    fs::create_dir_all(&folder).map_err(at(&folder))?;
    let shares = format!("{} in {}", count(units.len(), "unit"), count(tasks.len(), "task"));
    let mut is_recorded = false;
    let sent = slurm::sbatch(&script, &options, &folder, stop, |job| {
        say(format_args!("job {}: {shares}, with logs in {}", job.number, folder.display()));
        let (plan, cluster, tasks) = (plan.id().to_owned(), job.cluster.clone(), tasks.clone());
        is_recorded = true;
        let record = Record { version: RECORD_VERSION, plan, job: job.number, cluster, tasks };
        record.save(&folder).map_err(at(&folder))
    })?;
    let Some(job) = sent else {
        if slurm::only_tests(&options) {
            say(format_args!("This was only a test, so nothing is sent: {shares}."));
            return Ok(if stop.load(Relaxed) { stopped() } else { Exit::Done });
        }
        if !is_recorded {
            warn("sbatch had not answered; if Slurm took the job, its units may be sent twice");
        }
        return Ok(stopped());
    };
    show_line(job.number)?;
    Ok(Exit::Done)
}

impl Record {
    fn save(&self, folder: &Path) -> io::Result<()> {
        durable::replace(&folder.join(format!("{}.json", self.job)), &serde_json::to_vec(self)?)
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
                Err(cause) => {
                    warn(format_args!("{}; that job's units may run twice", at(&path)(cause)))
                }
            }
        }
    }

    let mut units = HashSet::new();
    for cluster in records.iter().map(|record| &record.cluster).collect::<BTreeSet<_>>() {
        let queue = slurm::queued_tasks(cluster.as_deref())?;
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

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::about(path.display(), cause)
}
