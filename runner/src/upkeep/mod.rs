//! Looking after stores: verifying, merging and compacting them. Each is safe to interrupt.

mod compact;
mod merge;
mod verify;

pub use compact::{Compacted, compact};
pub use merge::{Merged, merge};
pub use verify::{Verified, verify};

/// Nothing is searched, so the table only passes bounds on.
const TABLE_MEMORY: usize = 64 << 20;
