//! The Maker-Breaker percolation game on the square lattice.

pub mod animals;
mod game;
mod lattice;
mod limited;
pub mod polluted;
mod search;
pub mod shapes;
mod solver;
pub mod strategy;

use mbd_core::Rounds;

pub use game::{Game, Kind, MAX_BIAS, MAX_ROUNDS};
pub use lattice::Edge;
pub use solver::Solver;

/// A handle on one running search.
pub type Control = mbd_core::SearchControl<Rounds>;

/// Why a game cannot be played or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter is out of its range. The text names it and the range.
    #[error("{0}")]
    Input(String),
    /// Two proofs disagree: a fault in the solver or its table.
    #[error("two proven bounds contradict each other; no value from this table can be trusted")]
    Contradiction,
}
