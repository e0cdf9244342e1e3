//! The journal: every change to the table, appended to a series of short files.
//!
//! A file that has reached its length is sealed, and waits for the compactor to sort it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::entry::Bound;
use crate::error::{Context, Error};
use crate::folder::{Folder, JOURNAL};
use crate::format::{HEADER, Header, RECORD, Reader, Versions};

/// A file is sorted in memory, and at the next start if it is the last, so it must stay short.
const MOST_FILE_BYTES: u64 = 8 << 20;
/// The least effort that a journal admits when it is all but out of room.
const STRICTEST_EFFORT: u64 = 24;

pub(crate) struct Journal {
    folder: Arc<Folder>,
    versions: Versions,
    state: Mutex<State>,
    /// Held through a sync, so that a second caller waits for the first one's files too.
    syncing: Mutex<()>,
}

#[derive(Default)]
struct State {
    current: Option<Arc<Part>>,
    current_bytes: u64,
    /// Files for the compactor, with their sizes.
    sealed: Vec<(PathBuf, u64)>,
    unsynced: Vec<Arc<Part>>,
    has_new_name: bool,
    /// The bytes in all files, and the most that there may be.
    bytes: u64,
    allowance: u64,
    buffer: Vec<u8>,
    failure: Option<Error>,
    closed: bool,
}

struct Part {
    file: File,
    path: PathBuf,
    records: AtomicU64,
}

impl Part {
    /// The file gets its name only with its header, so that no kill leaves one that looks damaged.
    fn create(folder: &Folder, versions: Versions) -> Result<Part, Error> {
        let (mut draft, path) = (folder.draft()?, folder.fresh_name(JOURNAL));
        let header = Header { versions, count: 0, homes: 0 }.encode();
        draft.as_file_mut().write_all(&header).context("write to", &path)?;
        let file =
            draft.persist(&path).map_err(|failure| failure.error).context("create", &path)?;
        Ok(Part { file, path, records: AtomicU64::new(0) })
    }

    /// Syncs the records, and then counts them in the header, which tells a cut from a torn end.
    fn sync(&self, versions: Versions) -> Result<(), Error> {
        let header = Header { versions, count: self.records.load(Ordering::Acquire), homes: 0 };
        crate::durable::sync(&self.file).context("write to", &self.path)?;
        // This fails if the file has been sorted and removed; a lower count is harmless anyway.
        let _ = (File::options().write(true).open(&self.path))
            .and_then(|mut file| file.write_all(&header.encode()));
        Ok(())
    }
}

impl Journal {
    /// A journal that takes over the files, with their sizes, that earlier runs left.
    pub fn new(folder: Arc<Folder>, versions: Versions, sealed: Vec<(PathBuf, u64)>) -> Journal {
        let bytes = sealed.iter().map(|(_, bytes)| bytes).sum();
        let buffer = Vec::with_capacity(32 << 10);
        let state = State { sealed, bytes, allowance: u64::MAX, buffer, ..State::default() };
        Journal { folder, versions, state: Mutex::new(state), syncing: Mutex::new(()) }
    }

    /// Empties `bounds` into the current file. A failure is kept for [`Journal::health`].
    pub fn write(&self, bounds: &mut Vec<Bound>) {
        let state = &mut *self.state.lock();
        if !state.closed
            && state.failure.is_none()
            && let Err(error) = self.append(state, bounds)
        {
            state.failure = Some(error);
        }
        bounds.clear();
    }

    fn append(&self, state: &mut State, bounds: &[Bound]) -> Result<(), Error> {
        state.buffer.clear();
        let header = if state.current.is_none() { HEADER } else { 0 };
        for &bound in bounds {
            let bytes = state.bytes + (header + state.buffer.len() + RECORD) as u64;
            if admits(bytes, state.allowance, bound.effort) {
                state.buffer.extend(self.versions.encode(bound));
            }
        }
        if state.buffer.is_empty() {
            return Ok(());
        }
        let part = match state.current.take() {
            Some(part) => part,
            None => {
                let part = Part::create(&self.folder, self.versions)?;
                (state.current_bytes, state.has_new_name) = (0, true);
                Arc::new(part)
            }
        };
        if !state.unsynced.last().is_some_and(|last| Arc::ptr_eq(last, &part)) {
            state.unsynced.push(part.clone());
        }
        (&part.file).write_all(&state.buffer).context("write to", &part.path)?;
        part.records.fetch_add((state.buffer.len() / RECORD) as u64, Ordering::Release);
        state.bytes += (header + state.buffer.len()) as u64;
        state.current_bytes += (header + state.buffer.len()) as u64;
        if state.current_bytes < MOST_FILE_BYTES.min(state.allowance / 4) {
            state.current = Some(part);
        } else {
            state.sealed.push((part.path.clone(), state.current_bytes));
        }
        Ok(())
    }

    /// Makes all that was written survive a power cut, without holding up the writers.
    pub fn sync(&self) -> Result<(), Error> {
        let _turn = self.syncing.lock();
        let (parts, has_new_name) = {
            let state = &mut *self.state.lock();
            (state.unsynced.drain(..).collect::<Vec<_>>(), std::mem::take(&mut state.has_new_name))
        };
        let synced = parts.iter().try_for_each(|part| part.sync(self.versions));
        if let Err(error) =
            synced.and_then(|()| if has_new_name { self.folder.sync() } else { Ok(()) })
        {
            self.fail(error);
        }
        self.health()
    }

    /// The first failure to save bounds. Nothing is journalled after it.
    pub fn health(&self) -> Result<(), Error> {
        self.state.lock().failure.clone().map_or(Ok(()), Err)
    }

    pub fn fail(&self, error: Error) {
        self.state.lock().failure.get_or_insert(error);
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
    }

    /// Hands the current file to the compactor, however short it is.
    pub fn seal(&self) {
        let state = &mut *self.state.lock();
        if let Some(part) = state.current.take() {
            state.sealed.push((part.path.clone(), state.current_bytes));
        }
    }

    pub fn set_allowance(&self, bytes: u64) {
        self.state.lock().allowance = bytes;
    }

    pub fn oldest_sealed(&self) -> Option<PathBuf> {
        self.state.lock().sealed.first().map(|(path, _)| path.clone())
    }

    /// Forgets the oldest sealed file, whose bounds are now safe in a sorted one.
    pub fn retire_oldest(&self) {
        let state = &mut *self.state.lock();
        let (path, bytes) = state.sealed.remove(0);
        state.bytes -= bytes;
        state.unsynced.retain(|part| part.path != path);
    }
}

/// Whether a bound may bring the journal to `bytes`.
///
/// The search never waits for the compactor. Instead, once half the allowance is used, the effort
/// that a bound must have cost rises with the backlog.
fn admits(bytes: u64, allowance: u64, effort: u8) -> bool {
    let half = allowance / 2;
    bytes <= half
        || (bytes <= allowance && u64::from(effort) > STRICTEST_EFFORT * (bytes - half) / half)
}

/// A file's intact bounds, sorted by key, and whether it is damaged. A torn end is no damage.
pub(crate) fn read_sorted(
    file: Arc<File>,
    path: &Path,
    versions: Versions,
) -> Result<(Vec<Bound>, bool), Error> {
    let bytes = file.metadata().context("read", path)?.len();
    let (mut reader, header) = Reader::new(file, path)?;
    let mut damaged = header.is_none();
    let mut bounds = Vec::with_capacity(bytes.min(2 * MOST_FILE_BYTES) as usize / RECORD);
    while let Some(record) = reader.next()? {
        match versions.decode(&record) {
            Some(bound) => bounds.push(bound),
            None => damaged = true,
        }
    }
    damaged |= header.is_some_and(|header| header.count > bounds.len() as u64);
    bounds.sort_unstable_by_key(|bound| bound.key);
    Ok((bounds, damaged))
}
