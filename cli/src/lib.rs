//! `mbd`: exact values of Maker-Breaker games, from the command line.
//!
//! Each module uses only those after it: `args`, `commands`, `run`, `bundle`, `write_up`,
//! `reasons`, `options`, `output`, `drawing`, `stopping`, `exit`, `wording`, `message`.

mod args;
mod bundle;
mod commands;
mod drawing;
mod exit;
mod message;
mod options;
mod output;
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

/// Runs a command line, whose first word is the program's name, and returns its exit status. It
/// takes over the process: it catches signals, and may exit.
///
/// `launcher` is the file that starts `mbd`, where that is not the process's own executable.
pub fn main(words: impl IntoIterator<Item = OsString>, launcher: Option<PathBuf>) -> u8 {
    commands::cluster::LAUNCHER.get_or_init(|| launcher);
    let matches = Cli::command().get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    stopping::watch(&matches);
    let exit = cli.command.run().unwrap_or_else(|error| exit::report(&error));
    let _ = io::stdout().flush();
    exit as u8
}
