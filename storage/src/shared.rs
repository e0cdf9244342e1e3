//! What a store has in common with its background threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;

use crate::error::Error;
use crate::files::STATUS;
use crate::folder::Folder;
use crate::format::Versions;
use crate::journal::Journal;
use crate::status;
use crate::table::Table;

pub(crate) struct Shared {
    pub folder: Arc<Folder>,
    pub journal: Arc<Journal>,
    pub table: Arc<Table>,
    pub versions: Versions,
    pub size_limit: Option<u64>,
    pub mapping_budget: u64,
    pub status: Mutex<Option<Vec<u8>>>,
    pub warnings: Mutex<Vec<String>>,
    pub stopping: AtomicBool,
}

impl Shared {
    pub fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn checkpoint(&self) -> Result<(), Error> {
        self.table.flush();
        self.journal.sync()
    }

    pub fn heartbeat(&self, open: bool) -> Result<(), Error> {
        let path = self.folder.path.join(STATUS);
        self.status.lock().as_ref().map_or(Ok(()), |bytes| status::write(&path, bytes, open))
    }
}
