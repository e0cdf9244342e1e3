//! What the user sees while a search runs: rows on standard output, and on standard error a
//! progress bar for a terminal or an occasional line for a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mbd_report::notation::describe;
use mbd_runner::{Observer, Progress, Row, percolation};

use super::Printer;
use crate::message::{say, warn};
use crate::stopping::take_over;

/// Quick commands show no bar.
pub(super) const BAR_AFTER: Duration = Duration::from_millis(200);
/// The gaps between log lines double, from the first of these to the second.
pub(super) const LOG_EVERY: (Duration, Duration) =
    (Duration::from_secs(5), Duration::from_secs(600));

pub struct Console<'a> {
    printer: Option<&'a mut Printer>,
    bar: Option<ProgressBar>,
    terminal: bool,
    started: Instant,
    next_line: Duration,
}

impl<'a> Console<'a> {
    /// Shows progress and warnings, but no rows.
    pub fn new() -> Self {
        let (terminal, started) = (io::stderr().is_terminal(), Instant::now());
        Self { printer: None, bar: None, terminal, started, next_line: LOG_EVERY.0 }
    }

    pub fn printing(printer: &'a mut Printer) -> Self {
        Self { printer: Some(printer), ..Self::new() }
    }

    fn print(&mut self, print: impl FnOnce(&mut Printer) -> io::Result<()>) -> io::Result<()> {
        take_over();
        above(self.bar.as_ref(), || self.printer.as_deref_mut().map_or(Ok(()), print))
    }
}

impl Observer for Console<'_> {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        self.print(|printer| printer.row(row))
    }

    fn game(&mut self, row: &percolation::Row) -> io::Result<()> {
        self.print(|printer| printer.game(row))
    }

    fn progress(&mut self, progress: &Progress) {
        take_over();
        let elapsed = self.started.elapsed();
        if self.terminal && elapsed >= BAR_AFTER {
            let bar = self.bar.get_or_insert_with(|| new_bar(progress.total));
            bar.set_position(progress.done as u64);
            bar.set_message(describe(progress));
        } else if !self.terminal && elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(LOG_EVERY.1);
            let total = progress.total.map(|total| format!(" of {total}")).unwrap_or_default();
            say(format_args!("row {}{total}: {}", progress.done + 1, describe(progress)));
        }
    }

    fn warning(&mut self, message: &str) {
        above(self.bar.as_ref(), || warn(message));
    }
}

/// Prints without running into the bar.
fn above<T>(bar: Option<&ProgressBar>, print: impl FnOnce() -> T) -> T {
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn new_bar(total: Option<usize>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total as u64), "[{bar:16}] {pos}/{len} {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner} {pos} rows, {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}
