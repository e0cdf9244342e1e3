//! `cluster work`: run some units, one after another.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use itertools::Itertools;
use mbd_runner::cluster::{Cluster, Kind};
use mbd_runner::{Error, Settings, Work, parse_size, parse_time};

use super::units::{Units, list};
use crate::exit::{Exit, report};
use crate::message::say;
use crate::options::LimitArgs;
use crate::output::Console;

#[derive(Args)]
pub struct WorkArgs {
    /// The plan's folder
    dir: PathBuf,
    /// A unit, or a list such as 3,7,10-19
    #[arg(value_name = "UNIT")]
    units: Units,
    #[command(flatten)]
    limits: LimitArgs,
    /// Leave a row, and so its unit, unfinished after this long, and go on to the next
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    row_limit: Option<Duration>,
    /// The most that each unit's store may take on disk, such as 20G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    store_size: Option<u64>,
}

pub fn work(args: &WorkArgs) -> Result<Exit, Error> {
    let &WorkArgs { row_limit, store_size, .. } = args;
    let mut settings = Settings { row_limit, store_size, ..args.limits.settings() };
    let time_limit = settings.time_limit;
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, settings.interrupt.clone())?;
    let (began, cluster) = (Instant::now(), Cluster::open(&args.dir)?);
    args.units.0.iter().try_for_each(|range| cluster.admit(*range.end()))?;

    let (mut unfinished, mut failure) = (Vec::new(), None);
    for unit in args.units.0.iter().cloned().flatten().unique() {
        settings.time_limit = time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        match run(&cluster, unit, &settings) {
            Ok(Some(Work { nodes, seconds })) => {
                let nodes =
                    if nodes > 0 { format!("{} nodes, ", HumanCount(nodes)) } else { "".into() };
                say(format_args!("Unit {unit} is done: {nodes}{seconds:.2} s."));
            }
            Ok(None) => unfinished.push(unit),
            // One bad unit does not hold back those bundled with it.
            Err(error) => {
                failure = failure.or(Some(report(&error)));
                say(format_args!("Unit {unit} failed."));
            }
        }
    }
    if !unfinished.is_empty() {
        let cause = if settings.interrupt.load(Relaxed) { "a signal" } else { "a limit" };
        say(format_args!(
            "Stopped by {cause}; unfinished units: {}. All that was proven is kept: the same command continues.",
            list(&unfinished)
        ));
    }
    Ok(failure.unwrap_or(if unfinished.is_empty() { Exit::Done } else { Exit::Unfinished }))
}

fn run(cluster: &Cluster, unit: usize, settings: &Settings) -> Result<Option<Work>, Error> {
    let console = &mut Console::new();
    cluster.work(unit, settings, |dir, settings| match &cluster.kind {
        Kind::Position(position) => position.solve(cluster, (unit, dir), settings, console),
        Kind::Sweep(sweep) => sweep.solve(unit, settings, console),
        Kind::Percolation(games) => games.solve(unit, settings, console),
        Kind::Census(census) => super::census::work(census, (cluster, unit, dir), settings),
    })
}
