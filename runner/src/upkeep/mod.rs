//! Looking after stores: verifying, merging and compacting them. Each is safe to interrupt.

mod merge;

use std::path::Path;

use mbd_storage::Store;

pub use merge::{Merged, merge};

use crate::{Error, Settings};

/// Nothing is searched, so the table only passes bounds on.
const TABLE_MEMORY: usize = 64 << 20;

fn open(dir: &Path) -> Result<Store, Error> {
    Ok(Store::open(dir, Settings::default().store_options(TABLE_MEMORY))?)
}
