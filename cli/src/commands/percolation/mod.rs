//! `percolation`: the Maker-Breaker percolation game on the square lattice.

mod animals;
mod polluted;
pub mod solve;
mod strategy;

use clap::Subcommand;
use mbd_runner::Error;

use crate::exit::Exit;

#[derive(Subcommand)]
pub enum PercolationCommand {
    /// The round in which Breaker wins under best play
    Solve(solve::SolveArgs),
    /// Test the lemmas on boundaries on every shape up to N edges
    Animals(animals::AnimalsArgs),
    /// Measure the radius of random boards, and estimate the threshold p*
    Polluted(polluted::PollutedArgs),
    /// Play one of the paper's strategies for Breaker under a referee
    Strategy(strategy::StrategyArgs),
}

pub fn percolation(command: PercolationCommand) -> Result<Exit, Error> {
    match command {
        PercolationCommand::Solve(args) => solve::solve(args),
        PercolationCommand::Animals(args) => animals::animals(&args),
        PercolationCommand::Polluted(args) => polluted::polluted(&args),
        PercolationCommand::Strategy(args) => strategy::strategy(args),
    }
}
