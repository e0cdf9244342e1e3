//! The vocabulary that the crates of `mbd` share: players, rules, positions, values, bounds and
//! formulas in n, and the limits under which a search runs. It solves nothing.

mod bounds;
mod control;
mod error;
mod formula;
mod formula_fit;
mod formula_text;
mod position;
mod rules;
pub mod text;
mod variant;

pub use bounds::{Bounds, Rounds, Value};
pub use control::{Control, Limits, SearchControl, Stop};
pub use error::Error;
pub use formula::{Class, Formula};
pub use position::{MAX_SETS, MAX_VERTICES, Position};
pub use rules::{Bias, Count, Player, Rules, Skip};
pub use variant::{Game, Method, Variant};
