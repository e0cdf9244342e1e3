//! Planning and collecting one hard position.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use mbd_runner::cluster::{Advance, Cluster, Kind, PositionUnits, Returned};
use mbd_runner::{Error, Settings, Sweep, Variant};

use super::plan::format_of;
use super::units::list;
use super::work::Quiet;
use crate::args::{SearchArgs, SolveArgs};
use crate::console::{count, say};
use crate::exit::Exit;
use crate::output::{Detail, Format, print};
use crate::solve::request;
use crate::stopping::stopped;

pub fn plan(
    solve: SolveArgs,
    dir: &Path,
    units: usize,
    settings: &Settings,
) -> Result<(Format, Kind), Error> {
    let SearchArgs { start, run, store } = solve.search;
    let format = format_of(&run, &store)?;
    let variants = Variant { game: solve.rules.game(), rules: solve.rules.rules()? }.into();
    let asked = Sweep { variants, ..request(vec![solve.graph], solve.input, start, &run)? };
    let position =
        PositionUnits::new(asked, solve.certificate, (dir, units), settings, &mut Quiet::new())?;
    Ok((format, Kind::Position(position)))
}

pub fn collect(
    position: &PositionUnits,
    cluster: Cluster,
    returned: &Returned,
    settings: &Settings,
    format: Format,
) -> Result<Exit, Error> {
    let (round, units) = (cluster.round(), cluster.units());
    let advance = position.collect(cluster, &returned.finished, settings, &mut Quiet::new())?;
    say(format_args!(
        "Round {round}: collected {} of {}.",
        returned.finished.len(),
        count(units, "unit")
    ));
    match advance {
        Advance::Solved(report) => {
            print(format, Detail::Work, &report.rows, &[])?;
            if report.is_complete() {
                return Ok(Exit::Done);
            }
        }
        Advance::Waiting if settings.interrupt.load(Relaxed) => return Ok(stopped()),
        Advance::Waiting => say(format_args!("Missing units: {}", list(&returned.missing))),
        Advance::NextRound(units) => {
            say(format_args!(
                "The position is still open. Round {} is planned; run its units, and collect again.",
                round + 1
            ));
            say(format_args!("Missing units: {}", list(&Vec::from_iter(0..units))));
        }
    }
    Ok(Exit::Unfinished)
}
