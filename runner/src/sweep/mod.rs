//! Solving a plan of either game: one row at a time, in order, each with all the threads.

pub(crate) mod domination;
pub(crate) mod percolation;

use crate::rows::Row;
use crate::settings::Stop;

/// What a run did.
#[derive(Debug)]
pub struct Report<R = Row> {
    /// The rows that the observer was given.
    pub rows: Vec<R>,
    /// How many of them a limit or a signal cut short.
    pub unfinished: usize,
    /// Why the run ended with work left, if it did.
    pub stop: Option<Stop>,
}

impl<R> Default for Report<R> {
    fn default() -> Self {
        Self { rows: Vec::new(), unfinished: 0, stop: None }
    }
}

impl<R> Report<R> {
    /// Whether no time limit or signal left any work undone.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.stop.is_none() && self.unfinished == 0
    }
}
