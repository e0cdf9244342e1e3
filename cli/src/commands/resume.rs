//! `resume`: carrying on with a store's unfinished sweeps.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use clap::Args;
use mbd_graphs::Files;
use mbd_runner::{Error, Settings, parse_size};

use crate::exit::Exit;
use crate::message::say;
use crate::options::{DEFAULT_STORE, RunArgs, read_store};
use crate::run;

const EXAMPLES: &str = "\
Examples:
  mbd resume
  mbd resume --store runs/ladders --time-limit 8h";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ResumeArgs {
    /// The store to continue
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    store: PathBuf,
    /// The most that the store may take on disk, such as 20G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    store_size: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
}

pub fn resume(args: &ResumeArgs) -> Result<Exit, Error> {
    let archive = read_store(&args.store)?;
    let (mut plans, games) = (archive.unfinished_biases()?, archive.unfinished_games()?);
    plans.extend(archive.unfinished()?);
    if plans.is_empty() && games.is_empty() {
        say("Nothing to resume: every sweep is finished. `mbd export` prints the rows.");
    }
    let settings = || args.run.settings(Some(args.store.clone()), args.store_size);
    // A range of graphs that has no end goes last.
    plans.sort_by_key(|plan| plan.total().is_none());
    let mut exit = None;
    if !games.is_empty() {
        exit = Some(run::percolation(None, &games, &settings(), args.run.format)?);
    }
    for mut plan in plans {
        let Settings { interrupt, time_limit, .. } = settings();
        if exit.is_some() && (interrupt.load(Relaxed) || time_limit == Some(Duration::ZERO)) {
            return Ok(Exit::Unfinished);
        }
        if let Some(method) = args.run.method {
            plan = plan.with_method(method);
        }
        let last = run::domination(&plan, &settings(), None, args.run.format, Files::none())?;
        exit = exit.filter(|_| last == Exit::Done).or(Some(last));
    }
    Ok(exit.unwrap_or(Exit::Done))
}
