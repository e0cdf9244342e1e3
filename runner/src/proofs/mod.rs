//! Certificate files: making them while they are checked, reading their claims, and copying them.

mod certifier;
mod claims;
mod excerpt;
mod file;
pub(crate) mod percolation;

pub(crate) use certifier::Certifier;
pub(crate) use claims::rows_proved;
pub use claims::{Proved, check, check_stated};
pub use excerpt::copy_certificates;
pub(crate) use file::{ProofFile, intact_length};
