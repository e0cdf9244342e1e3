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

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::Cli;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    stopping::watch(&matches);
    let result = cli.command.run();
    ExitCode::from(result.unwrap_or_else(|error| exit::report(&error)) as u8)
}
