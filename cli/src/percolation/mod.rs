//! `percolation`: the Maker-Breaker percolation game on the square lattice.

pub mod solve;

use clap::Subcommand;
use mbd_runner::Error;

use crate::exit::Exit;

#[derive(Subcommand)]
pub enum PercolationCommand {
    /// The round in which Breaker wins under best play
    Solve(solve::SolveArgs),
}

pub fn percolation(command: PercolationCommand) -> Result<Exit, Error> {
    match command {
        PercolationCommand::Solve(args) => solve::solve(args),
    }
}
