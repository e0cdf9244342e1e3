//! `cluster collect`: merge the finished units into a store, and print what they found.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use mbd_runner::cluster::{Advance, Cluster, Finished, Kind, PositionUnits, Returned};
use mbd_runner::{Error, Settings};

use super::format::planned_format;
use super::units::list;
use crate::exit::{Exit, unfinished};
use crate::message::{count, say, warn};
use crate::options::DEFAULT_STORE;
use crate::output::{Console, Detail, Format, print, print_games};
use crate::stopping::{TimeLimit, stopped};

#[derive(Args)]
pub struct CollectArgs {
    /// The plan's folder
    dir: PathBuf,
    /// The store to merge the results into
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    store: PathBuf,
    /// How to print the results [default: as planned]
    #[arg(long, value_parser = Format::basic())]
    format: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn collect(args: &CollectArgs) -> Result<Exit, Error> {
    let settings = args.limit.interrupting();
    let cluster = Cluster::open(&args.dir)?;
    let planned = planned_format(&cluster);
    let format = args.format.unwrap_or(planned);
    let returned = cluster.returned()?;
    returned.warnings.iter().for_each(warn);
    if let Kind::Position(position) = cluster.kind().clone() {
        let settings = Settings { store: Some(args.store.clone()), ..settings };
        return collect_position(&position, cluster, &returned, &settings, format);
    }
    let Returned { finished, missing, .. } = returned;

    let stores: Vec<_> = finished.iter().map(Finished::store).collect();
    let merged = mbd_runner::merge(&args.store, &stores, &settings.interrupt)?;
    merged.warnings.iter().for_each(warn);
    if merged.stopped {
        return Ok(stopped());
    }
    let mut exit = Exit::Done;
    match cluster.kind() {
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
    say(format_args!("Collected {} of {}.", finished.len(), count(cluster.units(), "unit")));
    Ok(if missing.is_empty() { exit } else { still_missing(&missing) })
}

fn still_missing(units: &[usize]) -> Exit {
    unfinished(format_args!("Missing units: {}", list(units)))
}

/// One hard position, which may need another round of units.
fn collect_position(
    position: &PositionUnits,
    cluster: Cluster,
    returned: &Returned,
    settings: &Settings,
    format: Format,
) -> Result<Exit, Error> {
    let (round, units) = (cluster.round(), count(cluster.units(), "unit"));
    let advance = position.collect(cluster, &returned.finished, settings, &mut Console::new())?;
    say(format_args!("Round {round}: collected {} of {units}.", returned.finished.len()));
    Ok(match advance {
        Advance::Solved(report) => {
            print(format, Detail::Work, &report.rows, &[])?;
            if report.is_complete() { Exit::Done } else { Exit::Unfinished }
        }
        Advance::Waiting if settings.interrupt.load(Relaxed) => stopped(),
        Advance::Waiting => still_missing(&returned.missing),
        Advance::NextRound(units) => {
            let next = format!("Round {} is planned; run its units, and collect again", round + 1);
            say(format_args!("The position is still open. {next}."));
            still_missing(&Vec::from_iter(0..units))
        }
    })
}
