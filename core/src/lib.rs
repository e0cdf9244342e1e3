//! The vocabulary that the crates of `mbd` share: players, rules, positions, values and bounds,
//! and the limits under which a search runs. It solves nothing.

mod bounds;
mod control;
mod error;
mod position;
mod rules;
mod variant;

pub use bounds::{Bounds, Rounds, Value};
pub use control::{Control, Limits, SearchControl, Stop};
pub use error::Error;
pub use position::{MAX_SETS, MAX_VERTICES, Position};
pub use rules::{Bias, Count, Player, Rules, Skip};
pub use variant::{Game, Method, Variant};
