//! How a run may use the machine. None of this changes a value.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use mbd_engine::{Limits, Method};
use mbd_solver::{KEY_VERSION, Options, SOUNDNESS_VERSION};
use mbd_storage::Store;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::Error;
use crate::process;

/// The address space that a worker may reserve for its stacks.
const WORKER_SPACE: usize = 64 << 20;

/// The resources and limits of one run. A store remembers none of them.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The worker threads; by default, the cores that the process is allowed.
    pub threads: Option<usize>,
    /// Bytes for the search; by default, a quarter of what the process is allowed.
    pub memory: Option<usize>,
    /// The limit for the whole run.
    pub time_limit: Option<Duration>,
    /// The limit for each row.
    pub row_limit: Option<Duration>,
    /// The store's folder, or `None` to keep nothing.
    pub store: Option<PathBuf>,
    /// The most bytes that the store may take on disk.
    pub store_size: Option<u64>,
    /// A file to write that proves every value reported.
    pub certificate: Option<PathBuf>,
    /// Files of lemmas, about the plan's one position, for that certificate to rest on.
    pub lemmas: Vec<PathBuf>,
    /// The solver's options, where the other fields and the plan leave them open.
    pub solver: Options,
    /// Set this, from a signal handler say, to stop the run.
    pub interrupt: Arc<AtomicBool>,
}

impl Settings {
    /// For a run that searches nothing, and only records a request in `store`.
    pub(crate) fn recording(store: &Path) -> Self {
        Self { store: Some(store.to_owned()), memory: Some(16 << 20), ..Self::default() }
    }

    /// The solver's options, with the defaults filled in.
    ///
    /// Of a limited address space, the search gets a quarter, or up to half if more is asked for.
    /// The workers' stacks get a third of the rest, which leaves room for the other threads, the
    /// allocator's arenas and the checker. A store maps files only within the search's share.
    pub fn options(&self) -> Options {
        let mut options = self.solver.clone();
        options.threads = self.threads.unwrap_or(options.threads);
        options.memory = self.memory.or_else(default_memory).unwrap_or(options.memory);
        if let Some(space) = process::address_space() {
            process::limit_arenas();
            options.memory = options.memory.min(space / if self.memory.is_some() { 2 } else { 4 });
            let most = (space - options.memory) / 3 / WORKER_SPACE;
            options.threads = workers(&options).min(most).max(1);
        }
        options
    }

    /// The limits of a whole run that begins now.
    pub fn limits(&self) -> Limits {
        Limits::default().with_time(self.time_limit).with_interrupt(self.interrupt.clone())
    }

    pub(crate) fn options_for(&self, method: Method) -> Options {
        let mut options = self.options();
        options.method = method;
        options
    }

    /// Opens the store, if there is one, with `memory` bytes for its table.
    pub(crate) fn open_store(&self, memory: usize) -> Result<Option<Store>, Error> {
        self.store.as_ref().map(|dir| open_store(dir, memory, self.store_size)).transpose()
    }
}

/// The bytes in a size such as `512M` or `4G`, whose units are powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("expected a size above 0, such as 512M or 4G")
}

/// The length of a time such as `90s`, `10m` or `8h`.
pub fn parse_time(text: &str) -> Result<Duration, humantime::DurationError> {
    humantime::parse_duration(text)
}

/// The number of worker threads that these options ask for.
pub(crate) fn workers(options: &Options) -> usize {
    match options.threads {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        threads => threads,
    }
}

pub(crate) fn open_store(
    dir: &Path,
    memory: usize,
    store_size: Option<u64>,
) -> Result<Store, Error> {
    let (key_version, soundness_version) = (KEY_VERSION, SOUNDNESS_VERSION);
    let options = mbd_storage::Options { memory, store_size, key_version, soundness_version };
    Ok(Store::open(dir, options)?)
}

/// A quarter of the machine's memory, or of this process's own cgroup, as in a Slurm job.
fn default_memory() -> Option<usize> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    system.refresh_memory();
    let cgroup = system.process(pid).and_then(sysinfo::Process::cgroup_limits);
    let allowed = cgroup.map_or(system.total_memory(), |limits| limits.total_memory);
    usize::try_from(allowed / 4).ok().filter(|&bytes| bytes > 0)
}
