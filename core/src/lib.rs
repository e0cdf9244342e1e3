//! The vocabulary that the crates of `mbd` share: players, rules, positions, values, bounds and
//! formulas in n, and the limits under which a search runs. It solves nothing, and
//! holds the few algorithms on sets and graphs that several crates need.

mod bits;
mod bounds;
mod colours;
mod control;
mod error;
mod formula;
mod formula_fit;
mod formula_log;
mod formula_text;
mod matching;
mod popcount;
mod position;
mod rules;
pub mod text;
mod variant;

pub use bits::Bits;
pub use bounds::{Bounds, Rounds, Value};
pub use colours::refine_colours;
pub use control::{Control, Limits, SearchControl, Stop};
pub use error::Error;
pub use formula::{Class, Formula};
pub use formula_log::{Logarithm, Logarithmic};
pub use matching::maximum_matching;
pub use popcount::Popcount;
pub use position::Position;
pub use rules::{Bias, Count, Player, Rules, Skip};
pub use variant::{Game, Method, Variant};

/// The most vertices that a board may have.
pub const MAX_VERTICES: usize = 256;
/// The most sets that a board may have.
pub const MAX_SETS: usize = 65_535;
