//! Solving a plan of either game: its rows in order, within the limits.

pub(crate) mod domination;
mod lanes;
pub(crate) mod percolation;
mod sharing;

use mbd_engine::Stop;

use crate::rows::Row;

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

    fn add(&mut self, row: R, finished: bool) {
        self.rows.push(row);
        self.unfinished += usize::from(!finished);
    }

    /// Whether the run ends here. A `stop` is noted if it leaves work: `more` rows, or a row cut short.
    fn ends_at(&mut self, stop: Option<Stop>, more: bool) -> bool {
        self.stop = stop.filter(|_| more || self.unfinished > 0);
        stop.is_some()
    }
}
