//! `cluster collect`: merge the finished units into a store, and print what they found.

use std::path::PathBuf;

use clap::Args;
use mbd_runner::cluster::{Cluster, Finished, Kind, Returned};
use mbd_runner::{Error, Settings};

use super::units::list;
use super::work::Quiet;
use crate::console::{count, say};
use crate::exit::Exit;
use crate::output::{Detail, Format, Rounds, print};
use crate::run_args::DEFAULT_STORE;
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
    let planned = super::plan::planned_format(&cluster);
    let format = args.format.unwrap_or(planned);
    let returned = cluster.returned()?;
    returned.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    if let Kind::Position(position) = cluster.kind().clone() {
        let settings = Settings { store: Some(args.store.clone()), ..settings };
        return super::position::collect(&position, cluster, &returned, &settings, format);
    }
    let Returned { finished, missing, .. } = returned;

    let stores: Vec<_> = finished.iter().map(Finished::store).collect();
    let merged = mbd_runner::merge(&args.store, &stores, &settings.interrupt)?;
    merged.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    if merged.stopped {
        return Ok(stopped());
    }
    let mut exit = Exit::Done;
    match cluster.kind() {
        Kind::Census(census) => exit = super::census::print(census, &finished, (format, planned))?,
        Kind::Position(_) => {}
        Kind::Sweep(sweep) => {
            print(format, Detail::Work, &sweep.collect(&args.store, &mut Quiet::new())?, &[])?;
        }
        Kind::Percolation(games) => {
            let rows = games.collect(&args.store, &mut Quiet::new())?;
            Rounds::new(format, Detail::Work).print(&rows)?;
        }
    }
    say(format_args!("Collected {} of {}.", finished.len(), count(cluster.units(), "unit")));
    if missing.is_empty() {
        return Ok(exit);
    }
    say(format_args!("Missing units: {}", list(&missing)));
    Ok(Exit::Unfinished)
}
