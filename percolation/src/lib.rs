//! The Maker-Breaker percolation game on the square lattice.

pub mod animals;
mod control;
mod error;
mod game;
mod lattice;
mod limited;
pub mod polluted;
pub mod shapes;
pub mod strategy;

mod search;
mod solver;
pub use control::{Control, Rounds};
pub use error::Error;
pub use game::{Game, Kind, MAX_BIAS, MAX_ROUNDS};
pub use lattice::Edge;
pub use solver::Solver;
