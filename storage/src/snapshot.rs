//! Reading a store without a lock, also while its writer runs.

use std::path::Path;

use crate::error::Error;
use crate::files::STATUS;
use crate::folder::{self, DAMAGED, JOURNAL, SORTED};
use crate::format::{HEADER, RECORD};
use crate::log;
use crate::source::Source;
use crate::status::{self, Status};

/// A store at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The log's intact records, oldest first.
    pub records: Vec<Vec<u8>>,
    /// The last report of the present or latest writer.
    pub status: Option<Status>,
    /// The size of all the store's files.
    pub bytes: u64,
    /// The bounds on disk. A position may count more than once until its bounds are merged.
    pub bounds: u64,
    /// Damage that was stepped over.
    pub warnings: Vec<String>,
}

/// Reads the store in `dir`. It takes no lock and writes nothing.
pub fn read(dir: &Path) -> Result<Snapshot, Error> {
    if !folder::is_store(dir)? {
        return Err(Error::Missing(dir.to_owned()));
    }
    // The status comes first, so that one which says "stopped" goes with the complete log.
    let status = status::read(&dir.join(STATUS))?;
    let log::Contents { records, mut warnings, .. } = log::read(dir)?;
    let (mut bytes, mut bounds) = (0, 0);
    for file in folder::list(dir)? {
        bytes += file.bytes;
        let name = file.path.display();
        if file.is(JOURNAL) {
            bounds += file.bytes.saturating_sub(HEADER as u64) / RECORD as u64;
        } else if file.is(DAMAGED) {
            warnings.push(format!("{name} is damaged and no longer used; it may be deleted"));
        } else if file.is(SORTED) {
            match Source::open(&file).map(|source| source.header) {
                Ok(Some(header)) => bounds += header.count,
                Ok(None) => {
                    warnings.push(format!("{name} is damaged; its bounds will be proved again"))
                }
                Err(error) if file.path.exists() => warnings.push(error.to_string()),
                // The writer has just merged it into another.
                Err(_) => {}
            }
        }
    }
    Ok(Snapshot { records, status, bytes, bounds, warnings })
}
