//! Solving a plan of either game: its rows in order, within the limits.

mod biases;
pub(crate) mod domination;
mod lanes;
pub(crate) mod percolation;
mod sharing;

use mbd_engine::Stop;

use crate::error::Error;
use crate::rows::{BiasRow, Row};
use crate::session::Session;

/// What a run did.
#[derive(Debug)]
pub struct Report<R = Row> {
    /// The rows that the observer was given.
    pub rows: Vec<R>,
    /// Those that it was given in their place, if bias thresholds were asked for.
    pub bias_rows: Vec<BiasRow>,
    /// How many of them a limit or a signal cut short.
    pub unfinished: usize,
    /// Why the run ended with work left, if it did.
    pub stop: Option<Stop>,
}

impl<R> Report<R> {
    /// Whether no time limit or signal left any work undone.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none() && self.unfinished == 0
    }

    fn add(&mut self, row: R, finished: bool) {
        self.rows.push(row);
        self.unfinished += usize::from(!finished);
    }
}

/// A run of either game, whose rows are `R`.
struct Run<'a, G, R> {
    game: G,
    session: Session<'a>,
    /// The number of rows, unless a range has no end.
    total: Option<usize>,
    report: Report<R>,
    /// The number of lines up to the last that a thread has taken for itself.
    begun: usize,
}

impl<'a, G, R> Run<'a, G, R> {
    fn new(game: G, session: Session<'a>, total: Option<usize>) -> Self {
        let report = Report { rows: Vec::new(), bias_rows: Vec::new(), unfinished: 0, stop: None };
        Self { game, session, total, report, begun: 0 }
    }

    /// Takes the groups of lines, which have so many `rows` in all, in order until a stop.
    /// `solve` gets a group and the number of its first line, and adds its rows to the report.
    fn solve_all<'b, L: 'b>(
        &mut self,
        groups: impl Iterator<Item = &'b [L]>,
        rows: usize,
        solve: impl Fn(&mut Self, usize, &[L]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut next = 0;
        for group in groups {
            solve(self, next, group)?;
            next += group.len();
            // Even after a stop, the lines that were begun are told.
            let stop = self.session.stop().filter(|_| next >= self.begun);
            if self.report.stop.is_some() || stop.is_some() {
                let is_work_left = self.report.rows.len() + self.report.bias_rows.len() < rows
                    || self.report.unfinished > 0;
                self.report.stop = self.report.stop.or(stop.filter(|_| is_work_left));
                break;
            }
        }
        Ok(())
    }
}
