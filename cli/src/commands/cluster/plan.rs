//! `cluster plan`: from an ordinary command line to a folder of units.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use mbd_prose::phrases::count;
use mbd_runner::cluster::{Cluster, Kind, MAX_UNITS, PercolationUnits, PositionUnits, SweepUnits};
use mbd_runner::{Error, Settings, parse_time};

use super::EXAMPLES;
use super::format::format_of;
use crate::commands::{census, percolation, solve, sweep};
use crate::exit::Exit;
use crate::message::say;
use crate::output::Console;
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
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_time)]
    seed_time: std::time::Duration,
    #[command(flatten)]
    limit: TimeLimit,
    /// The command to split, with its graphs and rules
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// A command that can be split into units.
pub enum Splittable {
    Census(census::CensusArgs),
    Solve(solve::SolveArgs),
    Sweep(sweep::SweepArgs),
    Percolation(percolation::solve::SolveArgs),
}

pub type Parser = fn(&[OsString]) -> Option<Splittable>;

pub fn plan(args: &PlanArgs, parse: Parser) -> Result<Exit, Error> {
    let (settings, dir, units) = (&args.limit.interrupting(), args.dir.as_path(), args.units);
    let (format, kind) = match parse(&args.command) {
        Some(Splittable::Census(census)) => {
            let generator = args.generator.clone();
            return match super::census::plan(dir, units, generator, &census, settings) {
                Err(_) if settings.interrupt.load(Relaxed) => Ok(stopped()),
                planned => planned.map(announce),
            };
        }
        _ if args.generator.is_some() => {
            return Err(Error::about("--generator", "it needs a census"));
        }
        Some(
            Splittable::Solve(solve::SolveArgs { search, .. })
            | Splittable::Sweep(sweep::SweepArgs { search, .. }),
        ) if search.at_most.is_some() => {
            return Err(Error::about("--at-most", "a cluster finds values, so plan without it"));
        }
        Some(
            Splittable::Solve(solve::SolveArgs { search, .. })
            | Splittable::Sweep(sweep::SweepArgs { search, .. }),
        ) if !search.show.is_empty() => {
            let why = "plan a census with it, or a sweep with --count none and ranges for --bias";
            return Err(Error::about("--show", why));
        }
        Some(Splittable::Sweep(sweep)) => {
            let format = format_of(&sweep.search.run, &sweep.search.store)?;
            let (request, _) = sweep.request()?;
            sweep.say_left_out();
            (format, Kind::Sweep(SweepUnits::new(request, units)?))
        }
        Some(Splittable::Solve(solve)) if solve.lean.is_some() => {
            return Err(Error::about(
                "--lean",
                "a cluster writes no Lean project; use --certificate",
            ));
        }
        Some(Splittable::Solve(solve)) => {
            let format = format_of(&solve.search.run, &solve.search.store)?;
            let seeding = Settings { time_limit: Some(args.seed_time), ..settings.clone() };
            let (request, console) = (solve.request()?, &mut Console::new());
            let position =
                PositionUnits::new(request, solve.certificate, (dir, units), &seeding, console)?;
            (format, Kind::Position(position))
        }
        Some(Splittable::Percolation(solve)) if solve.certificate.is_some() => {
            return Err(Error::about("--certificate", "plan with --verify, and export a bundle"));
        }
        Some(Splittable::Percolation(solve)) => {
            let games = PercolationUnits::new(solve.request()?, units)?;
            (format_of(&solve.run, &solve.store)?, Kind::Percolation(games))
        }
        None => {
            let why = "only sweep, solve, census and percolation solve can be planned";
            return Err(Error::Input(why.into()));
        }
    };
    if settings.interrupt.load(Relaxed) {
        return Ok(stopped());
    }
    Cluster::create(dir, units, &format.name(), kind).map(announce)
}

fn announce(cluster: Cluster) -> Exit {
    let (units, dir) = (count(cluster.units, "unit"), cluster.dir.display());
    say(format_args!("Planned {units} in {dir}."));
    Exit::Done
}
