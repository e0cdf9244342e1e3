//! How far a run goes, and stopping a search when it has to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How often the limits are looked at during a search.
const TICK: Duration = Duration::from_millis(20);

/// How far a run goes.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The largest size to try, at most [`MAX_N`](crate::MAX_N). Each paper has its own default.
    pub max_n: Option<usize>,
    /// When to stop.
    pub deadline: Option<Instant>,
    /// Set this, from a signal handler say, to stop the run.
    pub interrupt: Arc<AtomicBool>,
}

impl Limits {
    /// Whether the deadline or the interrupt has come.
    #[must_use]
    pub fn reached(&self) -> bool {
        self.interrupt.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Runs a search, and stops it through its control if a limit is reached meanwhile.
    pub(crate) fn watch<C: Default + Sync, T>(
        &self,
        stop: fn(&C),
        search: impl FnOnce(&C) -> T,
    ) -> T {
        let control = &C::default();
        thread::scope(|scope| {
            let (_alive, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if self.reached() {
                        stop(control);
                    }
                }
            });
            search(control)
        })
    }
}
