//! Taking stock of what earlier runs left in the store's own folder.

use std::path::PathBuf;
use std::sync::Arc;

use crate::error::Error;
use crate::folder::{self, Folder, JOURNAL, SORTED};
use crate::format::Versions;
use crate::segment::Segment;
use crate::source::Source;

/// The files of bounds from earlier runs that this one can use.
#[derive(Default)]
pub(crate) struct Inherited {
    pub journals: Vec<(PathBuf, u64)>,
    pub sorted: Vec<Arc<Segment>>,
}

impl Inherited {
    pub fn find(
        folder: &Folder,
        versions: Versions,
        warnings: &mut Vec<String>,
    ) -> Result<Inherited, Error> {
        let mut found = Inherited::default();
        for file in folder::list(&folder.path)? {
            if !file.is(JOURNAL) && !file.is(SORTED) {
                continue;
            }
            let bytes = file.bytes;
            let source = Source::open(file)?;
            if let Some(warning) = source.mismatch(versions) {
                warnings.push(format!("{warning}; it may be deleted"));
            } else if source.is_journal {
                // A journal needs no header: each record's check bits vouch for its versions.
                found.journals.push((source.path, bytes));
            } else if let Some(sorted) = source.segment()? {
                found.sorted.push(Arc::new(sorted));
            } else {
                warnings.push(folder.set_aside(&source.path)?);
            }
        }
        Ok(found)
    }
}
