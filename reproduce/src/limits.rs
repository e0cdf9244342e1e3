//! How far a run goes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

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
        self.of_search().reached().is_some()
    }

    pub(crate) fn of_search(&self) -> mbd_engine::Limits {
        let left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        mbd_engine::Limits::default().with_time(left).with_interrupt(self.interrupt.clone())
    }
}
