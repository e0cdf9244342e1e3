//! `store verify`, `store merge` and `store compact`: looking after stores.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use indicatif::{HumanBytes, HumanCount};
use mbd_prose::phrases::count;
use mbd_runner::{Compacted, Error, Merged, Verified};

use crate::exit::{Exit, unfinished};
use crate::message::{say, show_line, warn};
use crate::stopping::TimeLimit;

#[derive(Subcommand)]
pub enum StoreCommand {
    /// Read every checksum, check every certificate again, and compare the results
    Verify {
        /// The store
        dir: PathBuf,
        #[command(flatten)]
        limit: TimeLimit,
    },
    /// Add to one store all that others hold
    Merge {
        /// The store to add to; it is created if need be
        target: PathBuf,
        /// The stores to read
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
        #[command(flatten)]
        limit: TimeLimit,
    },
    /// Rewrite a store as one record for each row and one file of bounds
    Compact {
        /// The store
        dir: PathBuf,
        #[command(flatten)]
        limit: TimeLimit,
    },
}

pub fn store(command: StoreCommand) -> Result<Exit, Error> {
    let (summary, warnings, stopped) = match command {
        // It writes nothing, so the watchdog may end it anywhere.
        StoreCommand::Verify { dir, .. } => return verify(&dir),
        StoreCommand::Merge { target, sources, limit } => {
            let Merged { rows, certificates, warnings, stopped } =
                mbd_runner::merge(&target, &sources, &limit.interrupting().interrupt)?;
            let (rows, files) = (count(rows, "row"), count(certificates, "certificate file"));
            (format!("Merged: {rows} added or improved, {files} copied."), warnings, stopped)
        }
        StoreCommand::Compact { dir, limit } => {
            let Compacted { bytes, warnings, stopped } =
                mbd_runner::compact(&dir, &limit.interrupting().interrupt)?;
            let (before, after) = (HumanBytes(bytes.0), HumanBytes(bytes.1));
            (format!("Compacted from {before} to {after}."), warnings, stopped)
        }
    };
    warnings.iter().for_each(warn);
    if stopped {
        return Ok(unfinished("Stopped. The store is sound, and the same command does the rest."));
    }
    show_line(summary)?;
    Ok(Exit::Done)
}

fn verify(dir: &Path) -> Result<Exit, Error> {
    let Verified { rows, certified, bounds, damage, notes } = mbd_runner::verify(dir)?;
    notes.iter().for_each(|note| say(format_args!("note: {note}")));
    damage.iter().for_each(|damage| say(format_args!("damage: {damage}")));
    let (verdict, exit) =
        if damage.is_empty() { ("Sound", Exit::Done) } else { ("Damaged", Exit::BadStore) };
    let (rows, bounds) = (count(rows, "row"), HumanCount(bounds));
    let summary = format!("{rows}, {certified} with a checked certificate; {bounds} bounds");
    match show_line(format_args!("{verdict}: {summary}.")) {
        // A closed pipe must not hide the damage.
        Err(cause) if damage.is_empty() => Err(cause.into()),
        _ => Ok(exit),
    }
}
