//! Rewriting a store as one record for each row and one file of bounds.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;

use crate::error::Error;
use crate::settings::open_store;
use crate::store::{Ledger, Record};

/// What a compaction did.
#[derive(Debug)]
pub struct Compacted {
    /// The store's size before and after.
    pub bytes: (u64, u64),
    /// The damage that was stepped over.
    pub warnings: Vec<String>,
    /// Whether a stop came before the end.
    pub stopped: bool,
}

/// Folds the log of the store in `dir`, and merges its bounds. Certificates are left as they are,
/// and so are the records that are neither rows nor sweeps.
pub fn compact(dir: &Path, stop: &AtomicBool) -> Result<Compacted, Error> {
    let before = mbd_storage::read(dir)?.bytes;
    let store = open_store(dir, super::TABLE_MEMORY, None)?;
    let ledger = Ledger::read(dir, store.records())?;
    let folded = Ledger::default().adopt(&ledger)?;
    let others = store.records().iter().filter(|bytes| Record::is_opaque(bytes)).unique();
    let log: Vec<_> = folded.iter().map(Record::encode).chain(others.cloned()).collect();
    store.compact(Some(&log), stop)?;
    let warnings = [store.warnings(), ledger.warnings].concat();
    store.close()?;
    let bytes = (before, mbd_storage::read(dir)?.bytes);
    Ok(Compacted { bytes, warnings, stopped: stop.load(Relaxed) })
}
