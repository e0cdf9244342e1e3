//! Watching and stopping a search from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::Bounds;

/// A handle on one running search. Use a fresh one for each call.
#[derive(Debug, Default)]
pub struct Control {
    stop: AtomicBool,
    nodes: AtomicU64,
    bounds: Mutex<Option<Bounds>>,
}

impl Control {
    /// Asks the search to return what it has proven. It does so within milliseconds.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`Control::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The positions expanded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The bounds proven so far, if any.
    pub fn bounds(&self) -> Option<Bounds> {
        *self.bounds.lock()
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn report(&self, bounds: Bounds) {
        *self.bounds.lock() = Some(bounds);
    }
}
