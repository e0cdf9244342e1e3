//! `percolation`: the Maker-Breaker percolation game on the square lattice.

use clap::Subcommand;
use mbd_runner::Error;

use crate::exit::Exit;

#[derive(Subcommand)]
pub enum PercolationCommand {}

pub fn percolation(command: PercolationCommand) -> Result<Exit, Error> {
    match command {}
}
