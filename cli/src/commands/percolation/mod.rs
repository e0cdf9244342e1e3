//! `percolation`: the Maker-Breaker percolation game on the square lattice.

pub mod animals;
pub mod polluted;
pub mod solve;
pub mod strategy;

use clap::Subcommand;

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
