//! Looking after stores: verifying, merging and compacting them. Each is safe to interrupt.

mod compact;
mod merge;
mod verify;

use std::path::Path;

use mbd_storage::Store;

pub use compact::{Compacted, compact};
pub use merge::{Merged, merge};
pub use verify::{Verified, verify};

use crate::error::Error;
use crate::settings::Settings;

/// Nothing is searched, so the table only passes bounds on.
const TABLE_MEMORY: usize = 64 << 20;

fn open(dir: &Path) -> Result<Store, Error> {
    Ok(Store::open(dir, Settings::default().store_options(TABLE_MEMORY))?)
}
