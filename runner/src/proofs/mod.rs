//! Certificate files: making them while they are checked, reading their claims, and copying them.

mod claims;
mod excerpt;
mod file;
mod making;
mod relay;

pub(crate) use claims::check_input;
pub use claims::{Proved, check, check_stated};
pub use excerpt::{copy_certificates, copy_game_certificates};
pub(crate) use file::{ProofFile, intact_length};
pub(crate) use making::{adopt, certify, certify_game, lemmas_in};
