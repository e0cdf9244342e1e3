//! The certificate format's types and encoding. `docs/certificates.md` defines versions 1 and 3,
//! and [`theorem`] holds versions 2 and 4.

pub mod limited;
mod limits;
mod lines;
pub mod percolation;
mod reader;
mod scalars;
mod strict;
pub mod theorem;
mod version;
mod writer;

pub use limits::{Excess, NESTING};
pub use lines::{Claim, Lemma, Line, Proof, Replies, Rule, each_rule, each_use};
pub use reader::{AnyReader, Error, Reader, TheoremReader};
pub use scalars::{Bias, Bound, Vertices};
pub use version::Version;
pub use writer::Writer;

/// The format's name, as the first line gives it.
const FORMAT: &str = "mbd-certificate";
