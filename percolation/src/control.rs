//! What is known of a game, and watching and stopping its search from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

/// Proven bounds on the round of Breaker's winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounds {
    /// Maker survives every round before this one.
    pub lower: u32,
    /// Breaker wins by this one, if he is known to win.
    pub upper: Option<u32>,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { lower: 1, upper: None }
    }
}

/// A handle on one running search. Use a fresh one for each call.
#[derive(Debug, Default)]
pub struct Control {
    stop: AtomicBool,
    rounds: Mutex<Rounds>,
    nodes: AtomicU64,
}

impl Control {
    /// Asks the search to return what it has proven.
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

    /// The bounds proven so far.
    pub fn rounds(&self) -> Rounds {
        *self.rounds.lock()
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn report(&self, rounds: Rounds) {
        *self.rounds.lock() = rounds;
    }
}
