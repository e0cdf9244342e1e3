//! `cluster collect`: merge the finished units into a store, and print what they found.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use clap::Args;
use mbd_prose::phrases::count;
use mbd_report::format::Format;
use mbd_report::table::Detail;
use mbd_runner::cluster::{Advance, Cluster, Finished, Kind, Returned};
use mbd_runner::{Error, Settings};
use mbd_storage::Lock;

use super::format::planned_format;
use super::units::list;
use crate::exit::{Exit, unfinished};
use crate::message::{say, warn};
use crate::options::{DEFAULT_STORE, basic_formats};
use crate::output::{Console, print, print_games};
use crate::stopping::{TimeLimit, stopped};

const RETRY_EVERY: Duration = Duration::from_millis(50);

#[derive(Args)]
pub struct CollectArgs {
    /// The plan's folder
    dir: PathBuf,
    /// The store to merge the results into
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    store: PathBuf,
    /// How to print the results [default: as planned]
    #[arg(long, value_parser = basic_formats())]
    format: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn collect(args: &CollectArgs) -> Result<Exit, Error> {
    let settings = args.limit.interrupting();
    let cluster = Cluster::open(&args.dir)?;
    let planned = planned_format(&cluster);
    let format = args.format.unwrap_or(planned);
    if let Kind::Position(_) = cluster.kind {
        let settings = Settings { store: Some(args.store.clone()), ..settings };
        return collect_round(&args.dir, &settings, format);
    }
    let Returned { finished, missing, warnings } = cluster.returned()?;
    warnings.iter().for_each(warn);

    let stores: Vec<_> = finished.iter().map(Finished::store).collect();
    let merged = mbd_runner::merge(&args.store, &stores, &settings.interrupt)?;
    merged.warnings.iter().for_each(warn);
    if merged.stopped {
        return Ok(stopped());
    }
    let mut exit = Exit::Done;
    match &cluster.kind {
        Kind::Census(census) => {
            exit = super::census::print(census, (&finished, missing.is_empty()), (format, planned))?
        }
        Kind::Position(_) => {}
        Kind::Sweep(sweep) => {
            print(format, Detail::Work, &sweep.collect(&args.store, &mut Console::new())?, &[])?;
        }
        Kind::Percolation(games) => {
            print_games(format, Detail::Work, &games.collect(&args.store, &mut Console::new())?)?;
        }
    }
    say(format_args!("Collected {} of {}.", finished.len(), count(cluster.units, "unit")));
    Ok(if missing.is_empty() { exit } else { still_missing(&missing) })
}

fn still_missing(units: &[usize]) -> Exit {
    unfinished(format_args!("Missing units: {}", list(units)))
}

/// One hard position, which may need another round of units.
fn collect_round(dir: &Path, settings: &Settings, format: Format) -> Result<Exit, Error> {
    let Some(_turn) = take_turn(dir, &settings.interrupt)? else { return Ok(stopped()) };
    Ok(match advance(dir, settings, Some(format))? {
        Advance::Solved(report) if report.is_complete() => Exit::Done,
        Advance::Solved(_) => Exit::Unfinished,
        Advance::Waiting if settings.interrupt.load(Relaxed) => stopped(),
        Advance::Waiting => still_missing(&Cluster::open(dir)?.missing()),
        Advance::NextRound(units) => {
            let round = Cluster::open(dir)?.round;
            let next = format!("Round {round} is planned; run its units, and collect again");
            say(format_args!("The position is still open. {next}."));
            still_missing(&Vec::from_iter(0..units))
        }
    })
}

/// Waits until no other process is collecting this position, unless `stop` comes first.
pub fn take_turn(dir: &Path, stop: &AtomicBool) -> Result<Option<Lock>, Error> {
    let folder = dir.join("locks").join("collect");
    fs::create_dir_all(&folder).map_err(|cause| Error::unwritable(&folder, cause))?;
    while !stop.load(Relaxed) {
        match Lock::take(&folder) {
            Err(mbd_storage::Error::Locked(_)) => thread::sleep(RETRY_EVERY),
            lock => return Ok(Some(lock?)),
        }
    }
    Ok(None)
}

/// Collects the present round of a position, and prints its rows if it is solved.
pub fn advance(dir: &Path, settings: &Settings, format: Option<Format>) -> Result<Advance, Error> {
    let cluster = Cluster::open(dir)?;
    let Kind::Position(position) = cluster.kind.clone() else {
        return Err(Error::about(dir.display(), "its plan has no rounds"));
    };
    let format = format.unwrap_or_else(|| planned_format(&cluster));
    let Returned { finished, warnings, .. } = cluster.returned()?;
    warnings.iter().for_each(warn);
    let (round, units) = (cluster.round, count(cluster.units, "unit"));
    let advance = position.collect(cluster, &finished, settings, &mut Console::new())?;
    say(format_args!("Round {round}: collected {} of {units}.", finished.len()));
    if let Advance::Solved(report) = &advance {
        print(format, Detail::Work, &report.rows, &[])?;
    }
    Ok(advance)
}
