//! The Maker-Breaker percolation game on the square lattice.

pub mod animals;
mod error;
mod game;
mod lattice;
mod limited;
pub mod polluted;
mod search;
pub mod shapes;
mod solver;
pub mod strategy;

use mbd_core::Rounds;

pub use error::Error;
pub use game::{Game, Kind, MAX_BIAS, MAX_ROUNDS};
pub use lattice::Edge;
pub use solver::Solver;

/// A handle on one running search.
pub type Control = mbd_core::SearchControl<Rounds>;
