//! The format of a plan's results.

use mbd_report::format::Format;
use mbd_runner::cluster::Cluster;
use mbd_runner::{Error, Settings};

use crate::options::{RunArgs, StoreArgs};

pub fn planned_format(cluster: &Cluster) -> Format {
    Format::named(&cluster.output).unwrap_or(Format::Graph6)
}

/// The planned command's format. Its other options for running belong to a machine, not a plan.
pub fn format_of(run: &RunArgs, store: &StoreArgs) -> Result<Format, Error> {
    let Settings { threads, memory, time_limit, row_limit, .. } = run.settings(None, None);
    let misplaced = [
        ("--threads", threads.is_some(), "work"),
        ("--memory", memory.is_some(), "work"),
        ("--time-limit", time_limit.is_some(), "work"),
        ("--row-limit", row_limit.is_some(), "work"),
        ("--store-size", store.store_size.is_some(), "work"),
        ("--store", store.store.is_some(), "collect"),
    ];
    let Some((option, _, command)) = misplaced.into_iter().find(|option| option.1) else {
        return Ok(run.format);
    };
    Err(Error::Input(format!("{option} is no part of a plan: give it to `mbd cluster {command}`")))
}
