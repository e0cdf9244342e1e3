//! The single writer of a store, and its two background threads.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use crate::compact::Compactor;
use crate::error::{Context, Error};
use crate::files::{CERTIFICATES, HINTS, read_hints, read_if_present};
use crate::folder::{self, Folder, sync_folder};
use crate::format::Versions;
use crate::frame::{frame, frames, whole};
use crate::journal::Journal;
use crate::log::Log;
use crate::shared::Shared;
use crate::source::{Inherited, damage};
use crate::table::Table;

const CHECKPOINT_PERIOD: Duration = Duration::from_secs(2);
const COMPACTION_PERIOD: Duration = Duration::from_millis(100);
/// Mapped files may take this much memory, and a twelfth of the table's budget.
const LEAST_MAPPING_BUDGET: u64 = 4 << 20;

/// How to open a store.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The table's memory budget, in bytes.
    pub memory: usize,
    /// The most bytes to use on disk. Bounds of little work make room; records never do.
    pub store_size: Option<u64>,
    /// The version of the function that makes keys. Bounds under another are not used.
    pub key_version: u32,
    /// Raised when a fault may have stored wrong bounds. Bounds under another are not used.
    pub soundness_version: u32,
}

/// A folder that keeps a table's bounds and a log of records, open for writing.
///
/// Dropping a store closes it too, but only [`Store::close`] reports a failure.
pub struct Store {
    shared: Arc<Shared>,
    compactor: Arc<Mutex<Compactor>>,
    log: Mutex<Log>,
    records: Vec<Vec<u8>>,
    threads: Vec<JoinHandle<()>>,
}

impl Store {
    /// Creates or opens the store in `dir`, and recovers what an interrupted run left.
    ///
    /// It is refused while another `Store`, on any machine, has the folder open.
    pub fn open(dir: &Path, options: Options) -> Result<Store, Error> {
        let folder = Arc::new(Folder::lock(dir)?);
        let (log, mut contents) = Log::open(&folder)?;
        contents.warnings.extend(folder.lock.warning());
        let versions = Versions { key: options.key_version, soundness: options.soundness_version };
        let Inherited { journals, sorted } =
            Inherited::find(&folder, versions, &mut contents.warnings)?;
        let inherits = !(journals.is_empty() && sorted.is_empty());
        let journal = Arc::new(Journal::new(folder.clone(), versions, journals));
        let shared = Arc::new(Shared {
            table: Arc::new(Table::backed(options.memory, journal.clone(), inherits)),
            folder,
            journal,
            versions,
            size_limit: options.store_size,
            mapping_budget: LEAST_MAPPING_BUDGET + options.memory as u64 / 12,
            status: Mutex::new(None),
            warnings: Mutex::new(contents.warnings),
            stopping: AtomicBool::new(false),
        });
        let compactor = Arc::new(Mutex::new(Compactor::new(shared.clone(), sorted)));
        let (log, records) = (Mutex::new(log), contents.records);
        let mut store =
            Store { shared, compactor: compactor.clone(), log, records, threads: Vec::new() };
        // Two threads, so that a long merge never delays a checkpoint or a heartbeat.
        store.repeat("store-sync", CHECKPOINT_PERIOD, |shared| {
            shared.folder.lock.confirm()?;
            shared.checkpoint().and(shared.heartbeat(true))
        })?;
        compactor.lock().start()?;
        store.repeat("store-compact", COMPACTION_PERIOD, move |shared| {
            // A merge that failed would only fill the disk again.
            shared.journal.health()?;
            compactor.lock().work(u64::MAX, &shared.stopping)
        })?;
        Ok(store)
    }

    /// The table. Its changes are journalled, and a miss consults what earlier runs proved.
    pub fn table(&self) -> Arc<Table> {
        self.shared.table.clone()
    }

    /// The log's intact records when the store was opened, oldest first.
    pub fn records(&self) -> &[Vec<u8>] {
        &self.records
    }

    /// Damage and unusable files met so far, oldest first, in words for the user.
    pub fn warnings(&self) -> Vec<String> {
        for file in self.shared.table.files().iter().filter(|file| file.is_damaged()) {
            self.shared.warn(damage(&file.path));
        }
        self.shared.warnings.lock().clone()
    }

    /// Adds a record to the log, and syncs it before returning.
    pub fn append(&self, record: &[u8]) -> Result<(), Error> {
        self.log.lock().append(&self.shared.folder, &frame(record))
    }

    /// Adds records to the log with one sync.
    pub fn append_all(&self, records: &[Vec<u8>]) -> Result<(), Error> {
        self.log.lock().append(&self.shared.folder, &frames(records))
    }

    /// Takes in the bounds of the store in `source`, which is read without a lock, and returns how
    /// many said something new. Damage in the source becomes a warning here.
    ///
    /// A source that disagrees with this store is refused with [`Error::Contradiction`]. Once `stop`
    /// is set, the call returns `Ok` early, and repeating it takes in the rest.
    pub fn absorb(&self, source: &Path, stop: &AtomicBool) -> Result<u64, Error> {
        self.compactor(stop).map_or(Ok(0), |mut compactor| compactor.absorb(source, stop))
    }

    /// Replaces the log by `records`, if given, all at once, and merges all bounds into one file.
    ///
    /// Once `stop` is set, the call returns `Ok` early and loses nothing.
    pub fn compact(&self, records: Option<&[Vec<u8>]>, stop: &AtomicBool) -> Result<(), Error> {
        if let Some(records) = records
            && let Some(warning) = self.log.lock().replace(&self.shared.folder, &frames(records))?
        {
            self.shared.warn(warning);
        }
        self.compactor(stop).map_or(Ok(()), |mut compactor| compactor.compact(stop))
    }

    /// Lets the table also look up the bounds of the compacted store in `source`, which is neither
    /// locked, changed nor copied. Call it before the search starts.
    pub fn seed_from(&self, source: &Path) -> Result<(), Error> {
        self.compactor.lock().seed_from(source)
    }

    /// Replaces the store's hints: a few bytes for the next run, which it can do without.
    pub fn save_hints(&self, hints: &[u8]) -> Result<(), Error> {
        self.shared.folder.replace(HINTS, &frame(hints))
    }

    /// The hints last saved, unless they are damaged.
    pub fn hints(&self) -> Option<Vec<u8>> {
        read_hints(&self.shared.folder.path)
    }

    /// Replaces the notes under a key, all at once. They are opaque, and losing them costs only time.
    pub fn save_notes(&self, key: u128, notes: &[u8]) -> Result<(), Error> {
        self.shared.folder.replace(&notes_name(key), &frame(notes))
    }

    /// The notes last saved under a key. Damaged ones are passed over with a warning.
    pub fn notes(&self, key: u128) -> Result<Option<Vec<u8>>, Error> {
        let path = self.shared.folder.path.join(notes_name(key));
        let Some(bytes) = read_if_present(&path)? else { return Ok(None) };
        let notes = whole(&bytes).map(<[u8]>::to_vec);
        if notes.is_none() {
            self.shared.warn(format!("{} is damaged, so its work is done again", path.display()));
        }
        Ok(notes)
    }

    /// Waits for a merge in the background to end, or for `stop`.
    fn compactor(&self, stop: &AtomicBool) -> Option<MutexGuard<'_, Compactor>> {
        std::iter::repeat(COMPACTION_PERIOD)
            .take_while(|_| !stop.load(Ordering::Relaxed))
            .find_map(|period| self.compactor.try_lock_for(period))
    }

    /// Creates an empty file among the store's certificates. Syncing its content is up to the caller.
    /// Its name is random, so that a record of a deleted file never comes to mean a later one.
    pub fn new_certificate(&self) -> Result<(File, PathBuf), Error> {
        let dir = self.shared.folder.path.join(CERTIFICATES);
        fs::create_dir_all(&dir).context("create", &dir)?;
        let mut names = tempfile::Builder::new();
        names.prefix("").rand_bytes(12).suffix(".cert");
        let draft = names.make_in(&dir, |path| File::create_new(path));
        let created = draft.and_then(|draft| Ok(draft.keep()?)).context("write to", &dir)?;
        sync_folder(&dir).and(self.shared.folder.sync()).map(|()| created)
    }

    /// Syncs every bound proved so far. This also happens by itself every two seconds.
    ///
    /// Once bounds could not be saved, in the background too, this and [`Store::set_status`] and
    /// [`Store::close`] return that failure.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.shared.checkpoint()
    }

    /// Replaces what [`read`](crate::read) reports, and keeps its heartbeat going until the close.
    pub fn set_status(&self, status: &[u8]) -> Result<(), Error> {
        *self.shared.status.lock() = Some(status.to_vec());
        self.shared.heartbeat(true).and(self.shared.journal.health())
    }

    /// Syncs the bounds, abandons any merge in progress, and releases the lock.
    ///
    /// A table that is still held goes on working, but saves nothing more.
    pub fn close(mut self) -> Result<(), Error> {
        self.stop(false)
    }

    /// Closes the store and deletes its bounds, for when one of them may be wrong. Records stay.
    pub fn close_without_bounds(mut self) -> Result<(), Error> {
        self.stop(true)
    }

    fn stop(&mut self, discard_bounds: bool) -> Result<(), Error> {
        let shared = &self.shared;
        if shared.stopping.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        shared.table.flush();
        shared.journal.close();
        for thread in self.threads.drain(..) {
            thread.thread().unpark();
            // A panic there has been printed already, and the bounds should still be synced.
            let _ = thread.join();
        }
        let mut result = shared.journal.sync();
        if discard_bounds {
            result = result.and(remove_bounds(&shared.folder));
        }
        result = result.and(shared.heartbeat(false));
        // This lets the next writer in, even while a table still refers to the folder.
        result.and(shared.folder.lock.release().context("unlock", &shared.folder.path))
    }

    /// Runs `task` on a thread of its own, once a period, until the store closes.
    fn repeat(
        &mut self,
        name: &str,
        period: Duration,
        mut task: impl FnMut(&Shared) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let shared = self.shared.clone();
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || {
            loop {
                thread::park_timeout(period);
                if shared.stopping.load(Ordering::Relaxed) {
                    return;
                }
                if let Err(error) = task(&shared) {
                    shared.journal.fail(error);
                }
            }
        });
        self.threads.push(thread.context("start a thread for", &self.shared.folder.path)?);
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let _ = self.stop(false);
    }
}

fn notes_name(key: u128) -> String {
    format!("notes-{key:032x}")
}

fn remove_bounds(folder: &Folder) -> Result<(), Error> {
    for file in folder::list(&folder.path)?.iter().filter(|file| file.holds_bounds()) {
        fs::remove_file(&file.path).context("remove", &file.path)?;
    }
    folder.sync()
}
