//! `cluster plan`: from an ordinary command line to a folder of units.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, ValueEnum};
use mbd_runner::cluster::{Cluster, Kind, MAX_UNITS, PercolationUnits, SweepUnits};
use mbd_runner::{Error, Settings, Sweep};

use super::EXAMPLES;
use crate::args::{Cli, Command, SearchArgs};
use crate::console::{count, say};
use crate::exit::Exit;
use crate::output::Format;
use crate::percolation::PercolationCommand;
use crate::run_args::{RunArgs, StoreArgs};
use crate::solve::{request, say_left_out};
use crate::stopping::{TimeLimit, stopped};

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PlanArgs {
    /// The folder to write the plan in
    dir: PathBuf,
    /// How many units to make
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_UNITS as u64))]
    units: usize,
    /// For a census: a shell command that prints a unit's graphs, as in the examples
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,
    /// For `solve`: how long to spend here on the smaller boards that every unit needs
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = humantime::parse_duration)]
    seed_time: std::time::Duration,
    #[command(flatten)]
    limit: TimeLimit,
    /// The command to split, with its graphs and rules
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn plan(args: &PlanArgs) -> Result<Exit, Error> {
    let settings = &args.limit.interrupting();
    let words = [OsString::from("mbd")].into_iter().chain(args.command.iter().cloned());
    let (format, kind) = match Cli::parse_from(words).command {
        Command::Census(census) => {
            return super::census::plan(
                &args.dir,
                args.units,
                args.generator.clone(),
                &census,
                settings,
            )
            .map(announce)
            .or_else(|error| match settings.interrupt.load(Relaxed) {
                true => Ok(stopped()),
                false => Err(error),
            });
        }
        _ if args.generator.is_some() => {
            return Err(Error::about("--generator", "it needs a census"));
        }
        Command::Sweep(sweep) => {
            let SearchArgs { start, run, store } = sweep.search;
            let format = format_of(&run, &store)?;
            let asked = request(sweep.graphs, sweep.input, start, &run)?;
            let asked = Sweep { variants: sweep.rules.into(), verify: sweep.verify, ..asked };
            say_left_out(asked.variants.refused());
            (format, Kind::Sweep(SweepUnits::new(asked, args.units)?))
        }
        Command::Solve(solve) => {
            let settings = Settings { time_limit: Some(args.seed_time), ..settings.clone() };
            super::position::plan(solve, &args.dir, args.units, &settings)?
        }
        Command::Percolation(PercolationCommand::Solve(solve)) => {
            if solve.certificate.is_some() {
                return Err(Error::about(
                    "--certificate",
                    "plan with --verify, and export a bundle",
                ));
            }
            let games = PercolationUnits::new(solve.request()?, args.units)?;
            (format_of(&solve.run, &solve.store)?, Kind::Percolation(games))
        }
        _ => {
            return Err(Error::Input(
                "only sweep, solve, census and percolation solve can be planned".into(),
            ));
        }
    };
    if settings.interrupt.load(Relaxed) {
        return Ok(stopped());
    }
    Cluster::create(&args.dir, args.units, &name_of(format), kind).map(announce)
}

fn announce(cluster: Cluster) -> Exit {
    let (units, dir) = (count(cluster.units(), "unit"), cluster.dir().display());
    say(format_args!("Planned {units} in {dir}."));
    Exit::Done
}

pub(super) fn name_of(format: Format) -> String {
    format.to_possible_value().map_or("graph6".into(), |value| value.get_name().to_owned())
}

pub(super) fn planned_format(cluster: &Cluster) -> Format {
    Format::from_str(cluster.output(), false).unwrap_or(Format::Graph6)
}

/// The planned command's format. Its other options for running belong to a machine, not a plan.
pub(super) fn format_of(run: &RunArgs, store: &StoreArgs) -> Result<Format, Error> {
    let Settings { threads, memory, time_limit, row_limit, .. } = run.settings(None, None);
    let misplaced = [
        ("--threads", threads.is_some(), "work"),
        ("--memory", memory.is_some(), "work"),
        ("--time-limit", time_limit.is_some(), "work"),
        ("--row-limit", row_limit.is_some(), "work"),
        ("--store-size", store.store_size.is_some(), "work"),
        ("--store", store.store.is_some(), "collect"),
    ];
    match misplaced.into_iter().find(|&(_, given, _)| given) {
        None => Ok(run.format),
        Some((option, _, command)) => Err(Error::Input(format!(
            "{option} is no part of a plan: give it to `mbd cluster {command}`"
        ))),
    }
}
