//! Limits, and watching and stopping a search. The search polls, so no thread has to watch it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use web_time::Instant;

use crate::{Bounds, Rounds};

/// A thread reads the clock at one poll in so many.
const POLLS: u8 = 32;

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The interrupt was set.
    Signal,
    /// The time ran out.
    TimeLimit,
    /// A range without an end reached a graph that the method cannot hold.
    Capacity,
}

/// When work has to end. By default, never.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    interrupt: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// The same limits, but no later than `time` from now, if that is given.
    #[must_use]
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        let deadline = time.into().and_then(|time| Instant::now().checked_add(time));
        Self { deadline: deadline.into_iter().chain(self.deadline).min(), ..self }
    }

    /// The same limits, with a flag that a signal handler or another thread may set.
    #[must_use]
    pub fn with_interrupt(self, interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The limit that has been reached, if one has.
    pub fn reached(&self) -> Option<Stop> {
        if self.interrupt.as_ref().is_some_and(|interrupt| interrupt.load(Relaxed)) {
            return Some(Stop::Signal);
        }
        self.deadline.filter(|&deadline| Instant::now() >= deadline).map(|_| Stop::TimeLimit)
    }
}

/// A handle on one running search of the domination game.
pub type Control = SearchControl<Option<Bounds>>;

/// A handle on one running search, which reports what is `Known`. Use a fresh one for each call.
#[derive(Debug, Default)]
pub struct SearchControl<Known> {
    stop: AtomicBool,
    limits: Limits,
    question: Option<u32>,
    nodes: AtomicU64,
    known: Mutex<Known>,
}

impl<Known: Default> SearchControl<Known> {
    /// A handle that stops its search when one of `limits` is reached.
    pub fn within(limits: Limits) -> Self {
        Self { stop: limits.reached().is_some().into(), limits, ..Self::default() }
    }

    /// Asks the search to return what it has proven. It does so within milliseconds.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether it was stopped, or has seen a limit reached. Cheap enough for an inner loop.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        thread_local!(static COUNT: Cell<u8> = const { Cell::new(0) });
        if COUNT.replace((COUNT.get() + 1) % POLLS) == 0 {
            self.check_limits();
        }
        self.stop.load(Relaxed)
    }

    /// Looks at the limits now, which makes a search that polls seldom stop at its next poll.
    pub fn check_limits(&self) {
        if self.limits.reached().is_some() {
            self.stop();
        }
    }

    /// The positions expanded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    #[doc(hidden)]
    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    #[doc(hidden)]
    pub fn report(&self, known: impl Into<Known>) {
        *self.known.lock() = known.into();
    }
}

impl Control {
    /// The same handle, for a search that need only decide whether the value is at most `k`. It
    /// returns bounds that answer this, and need not look for a best move.
    #[must_use]
    pub fn at_most(self, k: u32) -> Self {
        Self { question: Some(k), ..self }
    }

    /// The `k` of [`Control::at_most`], if the value itself is not wanted.
    pub fn question(&self) -> Option<u32> {
        self.question
    }

    /// The time until the search has to end, if it has a time limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time_left()
    }

    /// The bounds proven so far, if any.
    pub fn bounds(&self) -> Option<Bounds> {
        *self.known.lock()
    }
}

impl SearchControl<Rounds> {
    /// The bounds proven so far.
    pub fn rounds(&self) -> Rounds {
        *self.known.lock()
    }
}
