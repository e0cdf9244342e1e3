//! Running the rows of either game: their output as they come, and a word on any work that is left.

use std::path::Path;

use mbd_engine::Stop;
use mbd_graphs::Files;
use mbd_prose::phrases::count;
use mbd_report::format::Format;
use mbd_report::rows::Writer;
use mbd_report::table::Detail;
use mbd_runner::percolation::{self, Request, Task};
use mbd_runner::{Error, Plan, Report, Settings};

use crate::exit::{Exit, unfinished};
use crate::message::show;
use crate::options::DEFAULT_STORE;
use crate::output::{Console, print_thresholds, prove_hints};
use crate::stopping::{NOT_KEPT, stopped_by};

/// A strip that names a file gets its pointer to `prove` only if that is among `files`.
pub fn domination(
    plan: &Plan,
    settings: &Settings,
    lean: Option<&Path>,
    format: Format,
    files: Files,
) -> Result<Exit, Error> {
    let mut writer = Writer::of_plan(format, plan);
    let (report, written) =
        mbd_report::lean::solve(plan, settings, lean, &mut Console::printing(&mut writer))?;
    show(writer.finish())?;
    print_thresholds(&report.rows, &prove_hints(&report.rows, files), format)?;
    written.map(|()| ending(&report, settings))
}

pub fn percolation(
    request: Option<&Request>,
    tasks: &[Task],
    settings: &Settings,
    format: Format,
) -> Result<Exit, Error> {
    let mut writer = Writer::new(format, Detail::Work, &[]);
    let report = percolation::run(request, tasks, settings, &mut Console::printing(&mut writer))?;
    show(writer.finish_games())?;
    let open = report.rows.iter().filter(|row| row.value().is_none()).count();
    if report.is_complete() && open > 0 {
        let games = count(open, "game");
        return Ok(unfinished(format_args!("Maker survives to the limit on rounds in {games}.")));
    }
    Ok(ending(&report, settings))
}

/// A run's exit status, with a word on any work that is left.
fn ending<R>(report: &Report<R>, settings: &Settings) -> Exit {
    if report.is_complete() {
        return Exit::Done;
    }
    let reason = match report.stop {
        Some(stop) => stopped_by(stop).to_owned(),
        None => format!("The row limit left {} unfinished", count(report.unfinished, "row")),
    };
    let kept = "All that was proven is kept: `mbd resume` continues";
    unfinished(match &settings.store {
        _ if report.stop == Some(Stop::Capacity) => format!("{reason}."),
        None => format!("{reason}. {NOT_KEPT}"),
        Some(dir) if dir.as_os_str() == DEFAULT_STORE => format!("{reason}. {kept}."),
        Some(dir) => format!("{reason}. {kept}, with --store {}.", dir.display()),
    })
}
