//! Exact values of the Maker-Breaker domination game.
//!
//! A [`Position`] lists the sets that Dominator has to hit: for a graph, its closed neighbourhoods.
//! On the cycle of nine vertices he needs four moves:
//!
//! ```
//! use mbd_core::{Control, Player, Position, Rules, Value};
//! use mbd_solver::{Options, Solver};
//!
//! let cycle = Position::new(9, (0..9).map(|v| [v, (v + 1) % 9, (v + 2) % 9]))?;
//! let solver = Solver::new(Options::default())?;
//! let outcome = solver.solve(&cycle, Rules::default(), Player::Dominator, &Control::default())?;
//! assert_eq!(outcome.bounds.exact(), Some(Value::Finite(4)));
//! # Ok::<(), mbd_core::Error>(())
//! ```

mod direct;
mod drafts;
mod evaluation;
#[cfg(feature = "faults")]
mod fault;
mod hypergraph;
mod outcome;
mod proof;
mod pruning;
mod range;
mod retrograde;
mod search;
mod small;
mod solver;
mod split;
#[cfg(test)]
mod tests;
mod turn;
mod words;

#[cfg(feature = "faults")]
pub use fault::Fault;
pub use hypergraph::relabel::KEY_VERSION;
pub use outcome::Outcome;
pub use proof::{Lemmas, Proofs};
#[cfg(feature = "ablation")]
pub use pruning::Rule;
pub use small::SmallSolver;
pub use solver::{Options, Query, SOUNDNESS_VERSION, Solver};
pub use split::{Split, Task};
