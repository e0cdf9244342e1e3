//! `mbd`: exact values of Maker-Breaker games, from the command line.
//!
//! Each module uses only those after it: `commands`, `run`, `options`, `output`,
//! `stopping`, `exit`, `message`.

mod commands;
mod exit;
mod message;
mod options;
mod output;
mod run;
mod stopping;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches};
use commands::Cli;

/// Runs a command line, whose first word is the program's name, and returns its exit status. It
/// takes over the process: it catches signals, and may exit.
///
/// `launcher` is the file that starts `mbd`, where that is not the process's own executable.
pub fn main(words: impl IntoIterator<Item = OsString>, launcher: Option<PathBuf>) -> u8 {
    commands::cluster::submit::LAUNCHER.get_or_init(|| launcher);
    let matches = Cli::command().get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    mbd_runner::process::limit_arenas();
    let result = stopping::watch(&matches).and_then(|()| cli.command.run());
    let exit = result.unwrap_or_else(|error| exit::report(&error));
    let _ = io::stdout().flush();
    exit as u8
}
