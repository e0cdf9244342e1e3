//! Work on a thread of its own, which never touches the interpreter. Python waits for it in short
//! spells, and so sees signals and shows progress.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use mbd_runner::{Error, Observer, Progress, Settings};
use parking_lot::{Condvar, Mutex};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::guarded;

/// The search and the checker recurse. Untouched pages cost nothing.
const STACK: usize = 64 << 20;

#[derive(Default)]
struct State {
    progress: String,
    warnings: Vec<String>,
    holds_files: bool,
    /// Lines of JSON.
    result: Option<PyResult<Vec<u8>>>,
}

/// What the work and its watcher share.
#[derive(Default)]
pub struct Reporter {
    state: Mutex<State>,
    ended: Condvar,
}

impl Reporter {
    pub fn show(&self, progress: String) {
        self.state.lock().progress = progress;
    }

    /// To be called before a store, a certificate or `another` file is opened. Work that is stopped
    /// earlier has nothing to save, so nobody waits for it, and it may open none.
    pub fn open_files(&self, settings: &Settings, another: Option<&Path>) -> Result<(), Error> {
        let mut state = self.state.lock();
        if settings.interrupt.load(Relaxed) {
            return Err(Error::Input("stopped".to_owned()));
        }
        state.holds_files =
            settings.store.is_some() || settings.certificate.is_some() || another.is_some();
        Ok(())
    }

    pub fn warn(&self, message: impl ToString) {
        self.state.lock().warnings.push(message.to_string());
    }
}

impl Observer for &Reporter {
    fn progress(&mut self, progress: &Progress) {
        let total = progress.total.filter(|&total| total > 1);
        let place = total.map(|total| format!("row {} of {total}, ", progress.done + 1));
        self.show(place.unwrap_or_default() + &mbd_report::notation::describe(progress));
    }

    fn warning(&mut self, message: &str) {
        self.warn(message);
    }
}

/// Running work. It is stopped when nobody holds it any more.
#[pyclass(frozen, module = "mbd._native")]
pub struct Job {
    reporter: Arc<Reporter>,
    interrupt: Arc<AtomicBool>,
}

impl Job {
    /// Starts `work`, which returns lines of JSON.
    pub fn start(
        settings: Settings,
        work: impl FnOnce(Settings, &Reporter) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let job = Self { reporter: Arc::default(), interrupt: settings.interrupt.clone() };
        let reporter = job.reporter.clone();
        thread::Builder::new().stack_size(STACK).spawn(move || {
            let result = guarded(|| work(settings, &reporter));
            reporter.state.lock().result = Some(result);
            reporter.ended.notify_all();
        })?;
        Ok(job)
    }
}

#[pymethods]
impl Job {
    /// Waits for at most so long, and tells whether the work has ended.
    fn wait(&self, py: Python<'_>, milliseconds: u64) -> bool {
        let Reporter { state, ended } = &*self.reporter;
        py.detach(|| {
            let (mut state, time) = (state.lock(), Duration::from_millis(milliseconds));
            ended.wait_while_for(&mut state, |state| state.result.is_none(), time);
            state.result.is_some()
        })
    }

    fn stop(&self) {
        self.interrupt.store(true, Relaxed);
    }

    /// Whether the work has something to save and release when it is stopped.
    fn holds_files(&self) -> bool {
        self.reporter.state.lock().holds_files
    }

    /// Where the work stands, in one line.
    fn progress(&self) -> String {
        self.reporter.state.lock().progress.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.reporter.state.lock().warnings.clone()
    }

    /// Gives away the lines of work that has ended, or raises its error.
    fn take(&self) -> PyResult<Vec<u8>> {
        let result = self.reporter.state.lock().result.take();
        result.unwrap_or_else(|| Err(PyRuntimeError::new_err("the job has no result")))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A line for each of these values.
pub fn lines(values: impl IntoIterator<Item = serde_json::Value>) -> Vec<u8> {
    values.into_iter().map(|value| value.to_string() + "\n").collect::<String>().into_bytes()
}
