//! Requests, checked and expanded. No store is involved, so bad input is found before one is touched.

mod domination;
mod percolation;
mod ranges;

pub(crate) use domination::Instance;
pub use domination::{Plan, Sweep};
pub use percolation::{Request, Task};
pub use ranges::parse_biases;
