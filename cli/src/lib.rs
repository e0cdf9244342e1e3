//! `mbd`: exact values of Maker-Breaker games, from the command line.
//!
//! Each module uses only those after it: `args`, `commands`, `run`, `bundle`, `proving`,
//! `write_up`, `reasons`, `options`, `output`, `drawing`, `stopping`, `exit`, `wording`, `message`.

#![expect(missing_docs, reason = "only `main` is for other programs")]

mod args;
mod bundle;
mod commands;
mod drawing;
mod exit;
mod message;
mod options;
mod output;
mod proving;
mod reasons;
mod run;
mod stopping;
mod wording;
mod write_up;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches};

use args::Cli;

/// The command line's records and files, for the Python package to give the same. They are not
/// stable.
#[doc(hidden)]
pub mod shared {
    pub use crate::bundle::{Checked, check as check_bundle, stated_fields};
    pub use crate::output::activity::describe as describe_proving;
    pub use crate::output::census_rows::Rows as CensusRows;
    pub use crate::output::census_summary::records as summary_records;
    pub use crate::output::theorem::fields as piece_fields;
    pub use crate::output::{Format, Outcome, describe, game_fields, outcome_fields, row_fields};
    pub use crate::proving::Proving;
}

/// Runs a command line, whose first word is the program's name, and returns its exit status. It
/// takes over the process: it catches signals, and may exit.
///
/// `launcher` is the file that starts `mbd`, where that is not the process's own executable.
pub fn main(words: impl IntoIterator<Item = OsString>, launcher: Option<PathBuf>) -> u8 {
    commands::cluster::LAUNCHER.get_or_init(|| launcher);
    let matches = Cli::command().get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    mbd_runner::process::limit_arenas();
    let result = stopping::watch(&matches).and_then(|()| cli.command.run());
    let exit = result.unwrap_or_else(|error| exit::report(&error));
    let _ = io::stdout().flush();
    exit as u8
}
