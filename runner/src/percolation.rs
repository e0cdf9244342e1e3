//! The percolation game's rows. They share the store, the limits and the certificate files with
//! the domination game's.

pub use crate::plan::{Request, Task};
pub use crate::proofs::copy_game_certificates as copy_certificates;
pub use crate::rows::percolation::{Row, bias, kind, name};
pub use crate::sweep::percolation::run;
