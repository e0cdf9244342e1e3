//! `solve`, `sweep` and `resume`: three ways to make a plan, and one way to run it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use mbd_runner::{Error, Plan, Report, Settings, Stop, Sweep, Variant};

use crate::args::{ResumeArgs, SearchArgs, SolveArgs, SweepArgs};
use crate::console::{Console, count, say};
use crate::exit::Exit;
use crate::input::InputArgs;
use crate::output::{Detail, Format, Printer};
use crate::rule_args::StartArgs;
use crate::run_args::{DEFAULT_STORE, RunArgs};
use crate::status::read;
use crate::stopping::stopped_by;

pub fn solve(args: SolveArgs) -> Result<Exit, Error> {
    let SearchArgs { start, run: running, store } = args.search;
    let variants = Variant { game: args.rules.game(), rules: args.rules.rules()? }.into();
    let sweep = request(vec![args.graph], args.input, start, &running)?;
    let plan = Plan::single(Sweep { variants, ..sweep })?;
    let settings = store.only_if_asked(&running)?;
    run(&plan, &Settings { certificate: args.certificate, ..settings }, running.format)
}

pub fn sweep(args: SweepArgs) -> Result<Exit, Error> {
    let SearchArgs { start, run: running, store } = args.search;
    let sweep = request(args.graphs, args.input, start, &running)?;
    let sweep = Sweep { variants: args.rules.into(), verify: args.verify, ..sweep };
    let refused = sweep.variants.refused();
    let plan = Plan::sweep(sweep)?;
    say_left_out(refused);
    let dir = (!store.no_store).then(|| store.store.unwrap_or(DEFAULT_STORE.into()));
    run(&plan, &running.settings(dir, store.store_size), running.format)
}

pub fn resume(args: ResumeArgs) -> Result<Exit, Error> {
    let archive = read(&args.store)?;
    let (plan, games) = (archive.unfinished()?, archive.percolation().unfinished()?);
    if plan.is_none() && games.is_empty() {
        say("Nothing to resume: every sweep is finished. `mbd export` prints the rows.");
    }
    let settings = || args.run.settings(Some(args.store.clone()), args.store_size);
    let mut exit = Exit::Done;
    // These go first, since a range of graphs may have no end.
    if !games.is_empty() {
        exit = crate::percolation::solve::run(None, &games, &settings(), args.run.format)?;
        let Settings { interrupt, time_limit, .. } = settings();
        if interrupt.load(Relaxed) || time_limit == Some(Duration::ZERO) {
            return Ok(if plan.is_some() { Exit::Unfinished } else { exit });
        }
    }
    let Some(mut plan) = plan else { return Ok(exit) };
    if let Some(method) = args.run.method {
        plan = plan.with_method(method.into());
    }
    run(&plan, &settings(), args.run.format)
        .map(|last| if last == Exit::Done { exit } else { last })
}

pub fn request(
    graphs: Vec<String>,
    input: InputArgs,
    start: StartArgs,
    run: &RunArgs,
) -> Result<Sweep, Error> {
    Ok(Sweep {
        frozen: input.frozen(&graphs)?,
        graphs,
        firsts: start.first.unwrap_or_default().players(),
        marks: start.marks(),
        method: run.method.map(Into::into).unwrap_or_default(),
        ..Sweep::default()
    })
}

/// Names the combinations of a sweep's lists that make no game.
pub fn say_left_out(refused: impl IntoIterator<Item = Variant>) {
    for variant in refused {
        say(format_args!("Left out ({variant}): {}.", mbd_solver::Error::OwedPass));
    }
}

fn run(plan: &Plan, settings: &Settings, format: Format) -> Result<Exit, Error> {
    let questions: Vec<_> = plan.questions().collect();
    let mut console = Console::new(Printer::new(format, Detail::Work, &questions));
    let report = mbd_runner::run(plan, settings, &mut console)?;
    console.printer().finish(&report.rows)?;
    Ok(ending(&report, settings))
}

/// A run's exit status, with a word on any work that is left.
pub fn ending<R>(report: &Report<R>, settings: &Settings) -> Exit {
    if report.is_complete() {
        return Exit::Done;
    }
    say(farewell(report, settings));
    Exit::Unfinished
}

/// Why work is left, and how to go on with it.
fn farewell<R>(report: &Report<R>, settings: &Settings) -> String {
    let reason = match report.stop {
        Some(stop) => stopped_by(stop).to_owned(),
        None => format!("The row limit left {} unfinished", count(report.unfinished, "row")),
    };
    match &settings.store {
        _ if report.stop == Some(Stop::Capacity) => format!("{reason}."),
        None => format!("{reason}. With --store, the work would have been kept."),
        Some(dir) if dir.as_os_str() == DEFAULT_STORE => {
            format!("{reason}. All that was proven is kept: `mbd resume` continues.")
        }
        Some(dir) => format!(
            "{reason}. All that was proven is kept: `mbd resume` continues, with --store {}.",
            dir.display()
        ),
    }
}
