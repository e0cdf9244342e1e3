//! The certificate format's types and encoding. `docs/certificates.md` defines it.

mod lines;
mod scalars;

pub use lines::{Claim, Lemma, Line, Proof, Replies, Rule, Skip};
pub use scalars::{Bound, Player, Vertices};
