//! The files of bounds that are found in a store, which this process need not have locked.
//!
//! Each is held open, so it stays readable when the store's writer merges it away.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::entry::Bound;
use crate::error::{Context, Error};
use crate::folder::{self, Folder, JOURNAL, Listed};
use crate::format::{Header, Reader, Versions};
use crate::journal::read_sorted;
use crate::segment::Segment;

pub(crate) struct Source {
    pub path: PathBuf,
    pub header: Option<Header>,
    pub is_journal: bool,
    file: Arc<File>,
}

impl Source {
    /// All the files of bounds in the store in `dir`.
    pub fn all(dir: &Path) -> Result<Vec<Source>, Error> {
        if !folder::is_store(dir)? {
            return Err(Error::Missing(dir.to_owned()));
        }
        let open_all = || -> Result<Vec<Source>, Error> {
            folder::list(dir)?.iter().filter(|file| file.holds_bounds()).map(Source::open).collect()
        };
        // A file that vanishes was merged into one that the listing may lack, so start again.
        let vanished = |result: &Result<_, _>| matches!(result, Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound);
        (0..20).map(|_| open_all()).find(|result| !vanished(result)).unwrap_or_else(open_all)
    }

    pub fn open(listed: &Listed) -> Result<Source, Error> {
        let file = Arc::new(File::open(&listed.path).context("open", &listed.path)?);
        let (_, header) = Reader::new(file.clone(), &listed.path)?;
        Ok(Source { is_journal: listed.is(JOURNAL), path: listed.path.clone(), header, file })
    }

    /// The file as a sorted one, if it is one and its header is intact.
    pub fn segment(&self) -> Result<Option<Segment>, Error> {
        let header = self.header.filter(|_| !self.is_journal);
        header.map(|header| Segment::new(self.file.clone(), self.path.clone(), header)).transpose()
    }

    /// Visits the intact bounds by rising key until `stop`, and returns whether the file is damaged.
    ///
    /// Only a journal's bounds on one key may disagree; they are visited as their meet.
    pub fn each(
        &self,
        versions: Versions,
        stop: &AtomicBool,
        mut visit: impl FnMut(Bound) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        if stop.load(Ordering::Relaxed) {
            return Ok(false);
        }
        if self.is_journal {
            let (bounds, damaged) = read_sorted(self.file.clone(), &self.path, versions)?;
            let by_key = bounds.chunk_by(|a, b| a.key == b.key);
            by_key
                .filter_map(|same| same.iter().copied().reduce(Bound::meet))
                .try_for_each(visit)?;
            return Ok(damaged);
        }
        let Some(segment) = self.segment()? else { return Ok(true) };
        let mut scan = segment.scan()?;
        while let Some(bound) = scan.next()? {
            if stop.load(Ordering::Relaxed) {
                return Ok(false);
            }
            visit(bound)?;
        }
        Ok(scan.found_damage())
    }

    /// The warning for a file whose versions are not these.
    pub fn mismatch(&self, versions: Versions) -> Option<String> {
        self.header.filter(|header| header.versions != versions).map(|_| {
            let name = self.path.display();
            format!("{name} holds bounds from another version of the solver, which are not used")
        })
    }
}

/// The warning for a damaged file of bounds that stays where it is.
pub(crate) fn damage(path: &Path) -> String {
    format!("{} is damaged; the bounds lost from it will be proved again", path.display())
}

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
        for file in folder::list(&folder.path)?.iter().filter(|file| file.holds_bounds()) {
            let source = Source::open(file)?;
            if let Some(warning) = source.mismatch(versions) {
                warnings.push(format!("{warning}; it may be deleted"));
            } else if source.is_journal {
                // A journal needs no header: each record's check bits vouch for its versions.
                found.journals.push((source.path, file.bytes));
            } else if let Some(sorted) = source.segment()? {
                found.sorted.push(Arc::new(sorted));
            } else {
                warnings.push(folder.set_aside(&source.path)?);
            }
        }
        Ok(found)
    }
}
