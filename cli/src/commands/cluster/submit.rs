//! `mbd cluster submit`: sends a plan's unfinished units to Slurm, but for those still in the queue.
//! For one position it also sends a *collector*, a job that waits for them and sends the next round.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf, absolute};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{env, thread};

use itertools::Itertools;
use mbd_prose::phrases::count;
use mbd_runner::Error;
use mbd_runner::cluster::{Cluster, Kind};

use super::record::{self, Record, at};
use super::{job, slurm};
use crate::exit::{Exit, unfinished};
use crate::message::{say, show_line, warn};
use crate::stopping::{TimeLimit, stopped};

/// The folder, inside the plan's, of the tasks' logs and the records of jobs.
const FOLDER: &str = "slurm";
/// An empty file there, once a collector has written the rows and the certificate.
pub const SOLVED: &str = "solved";
/// Under `--wait`, the time between two looks at the queue.
const LOOK_EVERY: Duration = Duration::from_secs(2);

/// What a job script starts, if not this process's executable, which may be an interpreter.
pub static LAUNCHER: OnceLock<Option<PathBuf>> = OnceLock::new();

#[derive(clap::Args)]
pub struct SubmitArgs {
    /// Print the job script, and send nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    order: Order,
}

// What is to be sent, and how. One collector hands it to the next.
#[derive(clap::Args)]
pub struct Order {
    /// The plan's folder, on a disk that the nodes share
    pub dir: PathBuf,
    /// Deal the units out to this many tasks [default: bundle them by their estimated times]
    #[arg(long, value_name = "N")]
    tasks: Option<NonZeroUsize>,
    /// For one position: the store that gets its rows [default: store, in the plan's folder]
    #[arg(long, value_name = "STORE")]
    store: Option<PathBuf>,
    /// Options for sbatch, such as --time=8:00:00 --cpus-per-task=16 --mem=32G
    #[arg(last = true, value_name = "SBATCH_OPTIONS")]
    pub options: Vec<OsString>,
}

pub fn submit(args: &SubmitArgs) -> Result<Exit, Error> {
    let (order, stop) = (&args.order, &args.limit.interrupting().interrupt);
    let options = slurm::sbatch_options(&order.options)?;
    let plan = Cluster::open(&order.dir)?;
    let has_rounds = matches!(plan.kind, Kind::Position(_));
    if order.store.is_some() && !has_rounds {
        return Err(Error::about("--store", "it is for one position; give it to collect"));
    }
    let folder = order.folder()?;
    // The queue is read first: a task that ends in between has then left its results.
    let queued = match record::queued(&folder) {
        // Ctrl-C ends squeue too.
        _ if stop.load(Relaxed) => return Ok(stopped()),
        queued => queued?,
    };
    if folder.join(SOLVED).exists() {
        say("the position is solved; collect prints its rows");
        return Ok(Exit::Done);
    }
    if let Some(collector) = queued.iter().find(|record| record.is_collector()) {
        say(format_args!("nothing to send: job {} carries the position on", collector.job));
    } else {
        let plan = &Cluster::open(&order.dir)?;
        let sending = Sending { order, options, plan, failures: 0, dry_run: args.dry_run, stop };
        let exit = sending.send(&queued)?;
        if exit != Exit::Done {
            return Ok(exit);
        }
    }
    let is_sent = !(args.dry_run || slurm::only_tests(&order.options));
    if !(has_rounds && is_sent && slurm::waits(&order.options)) {
        return Ok(Exit::Done);
    }
    while record::queued(&folder)?.iter().any(Record::is_collector) {
        thread::sleep(LOOK_EVERY);
    }
    if folder.join(SOLVED).exists() {
        return Ok(Exit::Done);
    }
    Ok(unfinished(format_args!("The position is open; see the logs in {}.", folder.display())))
}

impl Order {
    pub fn folder(&self) -> Result<PathBuf, Error> {
        absolute(self.dir.join(FOLDER)).map_err(at(&self.dir))
    }

    pub fn store(&self) -> Result<PathBuf, Error> {
        let store = self.store.clone().unwrap_or_else(|| self.dir.join("store"));
        absolute(&store).map_err(at(&store))
    }
}

/// One round's way to Slurm.
pub struct Sending<'a> {
    pub order: &'a Order,
    pub options: Vec<OsString>,
    pub plan: &'a Cluster,
    /// How often the round's jobs have left units unfinished.
    pub failures: u32,
    pub dry_run: bool,
    pub stop: &'a AtomicBool,
}

impl Sending<'_> {
    /// Sends the missing units that are not `queued`, and a collector if the plan has rounds.
    pub fn send(&self, queued: &[Record]) -> Result<Exit, Error> {
        let &Self { order, plan, stop, ref options, .. } = self;
        let (folder, only_tests) = (order.folder()?, slurm::only_tests(options));
        let is_ours = |record: &&Record| record.plan == plan.id && !record.is_collector();
        let arrays = queued.iter().filter(is_ours).collect_vec();
        let held: HashSet<_> = arrays.iter().flat_map(|record| record.tasks.concat()).collect();
        let (waiting, units): (Vec<_>, Vec<_>) =
            plan.missing().into_iter().partition(|unit| held.contains(unit));
        if !waiting.is_empty() {
            say(format_args!("{} still queued or running", count(waiting.len(), "unit")));
        }
        if units.is_empty() {
            say(if waiting.is_empty() { "every unit is finished" } else { "no unit to send" });
            let sends_nothing = self.dry_run || only_tests;
            return if sends_nothing { Ok(Exit::Done) } else { self.send_collector(&arrays) };
        }

        let limit = slurm::array_limit().min(order.tasks.map_or(usize::MAX, NonZeroUsize::get));
        let estimate = |unit| plan.estimate(unit).filter(|_| order.tasks.is_none());
        let tasks = job::bundle(units.iter().map(|&unit| (unit, estimate(unit))), limit);
        let dir = absolute(&plan.dir).map_err(at(&plan.dir))?;
        let script = job::for_units(&launcher()?, &dir, &tasks)?;
        if stop.load(Relaxed) {
            return Ok(stopped());
        }
        if self.dry_run {
            io::stdout().write_all(&script)?;
            return Ok(Exit::Done);
        }

        let shares = format!("{} in {}", count(units.len(), "unit"), count(tasks.len(), "task"));
        let mut collector = None;
        let sent = slurm::sbatch(&script, options, &folder, stop, |job| {
            say(format_args!("job {}: {shares}, with logs in {}", job.number, folder.display()));
            let record = Record::new(&plan.id, job, tasks.clone());
            record.save(&folder)?;
            collector = Some(self.send_collector(&[&arrays[..], &[&record]].concat())?);
            Ok(())
        })?;
        let Some(job) = sent else {
            if only_tests {
                say(format_args!("This was only a test, so nothing is sent: {shares}."));
            } else if collector.is_none() {
                warn("sbatch had not answered; if Slurm took the job, its units may be sent twice");
            }
            return Ok(if only_tests && !stop.load(Relaxed) { Exit::Done } else { stopped() });
        };
        show_line(job.number)?;
        Ok(collector.unwrap_or(Exit::Done))
    }

    /// If the plan has rounds, sends a collector that starts when these arrays have ended in any way.
    fn send_collector(&self, arrays: &[&Record]) -> Result<Exit, Error> {
        let &Self { order, plan, failures, stop, .. } = self;
        if !matches!(plan.kind, Kind::Position(_)) {
            return Ok(Exit::Done);
        }
        let (folder, mut options) = (order.folder()?, slurm::for_later_jobs(&self.options));
        // A job can wait only for those of its own cluster.
        let cluster = arrays.last().and_then(|record| record.cluster.as_ref());
        let near = arrays.iter().filter(|record| record.cluster.as_ref() == cluster);
        let after = near.map(|record| record.job).collect_vec();

        let dir = absolute(&plan.dir).map_err(at(&plan.dir))?;
        let mut words: Vec<OsString> = vec![dir.into(), "--store".into(), order.store()?.into()];
        words.extend(order.tasks.map(|tasks| format!("--tasks={tasks}").into()));
        words.extend(after.iter().map(|job| format!("--after={job}").into()));
        words.push(format!("--failures={failures}").into());
        let script = job::for_collector(&launcher()?, &words, &options)?;

        options.extend(cluster.map(|name| format!("--clusters={name}").into()));
        if !after.is_empty() {
            options.push(format!("--dependency=afterany:{}", after.iter().join(":")).into());
        }
        let sent = slurm::sbatch(&script, &options, &folder, stop, |job| {
            say(format_args!("job {}: collects round {}, and goes on", job.number, plan.round));
            Record::new(&plan.id, job, vec![Vec::new()]).save(&folder)
        })?;
        Ok(sent.map_or_else(stopped, |_| Exit::Done))
    }
}

fn launcher() -> Result<PathBuf, Error> {
    let given = LAUNCHER.get().cloned().flatten();
    given.map_or_else(env::current_exe, Ok).map_err(at(Path::new("mbd")))
}
