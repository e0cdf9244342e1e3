//! Certificate files: making them while they are checked, reading their claims, and copying them.

mod claims;
pub(crate) mod domination;
mod excerpt;
mod file;
pub(crate) mod percolation;
mod relay;

pub(crate) use claims::check_input;
pub use claims::{Proved, check, check_stated};
pub use excerpt::copy_certificates;
pub(crate) use file::{ProofFile, intact_length};
