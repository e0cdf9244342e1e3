//! `cluster carry`, which a collector runs: collect a position's round, and send what is left.

use std::sync::atomic::Ordering::Relaxed;

use mbd_runner::cluster::{Advance, Cluster};
use mbd_runner::{Error, Settings};
use mbd_storage::durable;

use super::collect::{advance, take_turn};
use super::record::{self, Record, at};
use super::slurm;
use super::submit::{Order, SOLVED, Sending};
use super::units::list;
use crate::exit::{Exit, unfinished};
use crate::message::say;
use crate::options::LimitArgs;
use crate::stopping::{stopped, take_over};

/// The units of one round are sent at most this often.
const TRIES: u32 = 3;

#[derive(clap::Args)]
pub struct CarryArgs {
    /// The number of the collector's own job
    #[arg(long)]
    job: u64,
    /// A job that it has waited for
    #[arg(long, value_name = "JOB")]
    after: Vec<u64>,
    /// How often earlier jobs have left units of the round unfinished
    #[arg(long)]
    failures: u32,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    order: Order,
}

pub fn carry(args: &CarryArgs) -> Result<Exit, Error> {
    let (order, folder) = (&args.order, args.order.folder()?);
    let settings = Settings { store: Some(order.store()?), ..args.limits.settings() };
    let stop = &settings.interrupt;
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, stop.clone())?;
    take_over();
    let Some(_turn) = take_turn(&order.dir, stop)? else { return Ok(stopped()) };
    let queued = record::queued(&folder)?;
    // Of two collectors the later goes on, so a repeated or requeued one starts no second chain.
    let is_later = |record: &Record| record.is_collector() && record.job > args.job;
    if folder.join(SOLVED).exists() || queued.iter().any(is_later) {
        say("Another job has taken over.");
        return Ok(Exit::Done);
    }

    match advance(&order.dir, &settings, None)? {
        Advance::Solved(report) if report.is_complete() => {
            durable::replace(&folder.join(SOLVED), &[]).map_err(at(&folder))?;
            return Ok(Exit::Done);
        }
        Advance::Solved(_) => return Ok(stopped()),
        _ if stop.load(Relaxed) => return Ok(stopped()),
        _ => {}
    }

    let plan = &Cluster::open(&order.dir)?;
    let mut awaited = record::records(&folder)?.0;
    awaited.retain(|record| record.plan == plan.id && args.after.contains(&record.job));
    let mut lost = plan.missing();
    for record in queued.iter().filter(|record| record.plan == plan.id) {
        lost.retain(|unit| !record.tasks.iter().any(|task| task.contains(unit)));
    }
    // If no job that it waited for is of this round, the round is new.
    let failures = if awaited.is_empty() { 0 } else { args.failures + u32::from(!lost.is_empty()) };
    let advice = format!("Missing units: {}. Submit again to go on.", list(&lost));
    let end = |why: &str| Ok(unfinished(format_args!("{why}. {advice}")));
    for record in awaited.iter().filter(|_| !lost.is_empty()) {
        let cancelled = slurm::tasks(record.cluster.as_deref(), Some("CANCELLED"))?;
        if cancelled.iter().any(|task| task.split('_').next() == Some(&record.job.to_string())) {
            return end(&format!("Job {} was cancelled", record.job));
        }
    }
    if failures >= TRIES {
        return end(&format!("The round has failed {TRIES} times"));
    }
    let options = order.options.clone();
    Sending { order, options, plan, failures, dry_run: false, stop }.send(&queued)
}
