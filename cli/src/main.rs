//! `mbd`: exact values of Maker-Breaker games, from the command line.

mod args;
mod bundle;
mod census;
mod check;
mod cluster;
mod console;
mod draw;
mod exit;
mod explain;
mod export;
mod habits;
mod input;
mod output;
mod percolation;
mod play;
mod reproduce;
mod rule_args;
mod run_args;
mod solve;
mod status;
mod stopping;
mod store;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::{Cli, Command};

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    stopping::watch(&matches);
    let result = match cli.command {
        Command::Solve(args) => solve::solve(args),
        Command::Sweep(args) => solve::sweep(args),
        Command::Resume(args) => solve::resume(args),
        Command::Reproduce(args) => reproduce::reproduce(&args),
        Command::Census(args) => census::census(args),
        Command::Cluster(command) => cluster::cluster(command),
        Command::Explain(args) => explain::explain(args),
        Command::Play(args) => play::play(args),
        Command::Percolation(command) => percolation::percolation(command),
        Command::Status(args) => status::status(&args),
        Command::Store(command) => store::store(command),
        Command::Check(args) => check::check(&args),
        Command::Completions { shell } => habits::completions(shell),
        Command::Man { command } => habits::man(command.as_deref()),
        Command::Export(args) => export::export(args),
    };
    ExitCode::from(result.unwrap_or_else(|error| exit::report(&error)) as u8)
}
