//! How players, turns and values are written for people.

use std::time::Duration;

use indicatif::HumanCount;
use mbd_engine::{Bounds, Game, Player};
use mbd_runner::Progress;

use crate::wording;

/// The title of the values in which `first` starts.
pub fn title(game: Game, first: Player) -> String {
    format!("{} first", game.title(first))
}

/// A value, or the interval that it lies in.
pub fn interval(bounds: Bounds) -> String {
    bounds.exact().map_or(format!("[{}, {}]", bounds.lower, bounds.upper), |v| v.to_string())
}

/// The row being solved, in one line.
pub fn describe(progress: &Progress) -> String {
    let bounds = progress.bounds.map(|bounds| format!("{}, ", interval(bounds)));
    let time = humantime::format_duration(Duration::from_secs(progress.seconds as u64));
    let nodes = HumanCount(progress.nodes);
    let (row, bounds) = (wording::title(&progress.row), bounds.unwrap_or_default());
    format!("{row}: {bounds}{nodes} nodes, {time}")
}
