//! Exact values of the Maker-Breaker domination game.

mod bounds;
mod control;
mod error;
mod position;
mod retrograde;
mod rules;

pub use bounds::{Bounds, Outcome, Value};
pub use control::Control;
pub use error::Error;
pub use position::{MAX_SETS, MAX_VERTICES, Position};
pub use rules::{Player, Rules, Skip};
