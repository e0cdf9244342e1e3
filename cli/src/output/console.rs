//! What the user sees while a search runs: rows on standard output, and on standard error a
//! progress bar for a terminal or an occasional line for a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mbd_report::notation::describe;
use mbd_report::rows::Writer;
use mbd_runner::{BiasRow, Observer, Progress, Row, percolation};

use crate::message::{say, show, warn};
use crate::stopping::take_over;

/// Quick commands show no bar.
pub(super) const BAR_AFTER: Duration = Duration::from_millis(200);
/// When a log gets a line of progress. The gaps double, up to ten minutes.
pub struct Pace(pub Duration);

impl Pace {
    pub(super) const USUAL: Self = Self(Duration::from_secs(5));

    pub fn is_due(&mut self, elapsed: Duration) -> bool {
        let is_due = elapsed >= self.0;
        if is_due {
            self.0 = elapsed + elapsed.min(Duration::from_secs(600));
        }
        is_due
    }
}

pub struct Console<'a> {
    writer: Option<&'a mut Writer>,
    bar: Option<ProgressBar>,
    terminal: bool,
    started: Instant,
    pace: Pace,
}

impl<'a> Console<'a> {
    /// Shows progress and warnings, but no rows.
    pub fn new() -> Self {
        let (terminal, started) = (io::stderr().is_terminal(), Instant::now());
        Self { writer: None, bar: None, terminal, started, pace: Pace::USUAL }
    }

    pub fn printing(writer: &'a mut Writer) -> Self {
        Self { writer: Some(writer), ..Self::new() }
    }

    fn print(&mut self, print: impl FnOnce(&mut Writer) -> String) -> io::Result<()> {
        take_over();
        above(self.bar.as_ref(), || self.writer.as_deref_mut().map(print).map_or(Ok(()), show))
    }
}

impl Observer for Console<'_> {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        self.print(|writer| writer.row(row))
    }

    fn bias_row(&mut self, row: &BiasRow) -> io::Result<()> {
        self.print(|writer| writer.bias_row(row))
    }

    fn game(&mut self, row: &percolation::Row) -> io::Result<()> {
        self.print(|writer| writer.game(row))
    }

    fn progress(&mut self, progress: &Progress) {
        take_over();
        let elapsed = self.started.elapsed();
        if self.terminal && elapsed >= BAR_AFTER {
            let bar = self.bar.get_or_insert_with(|| new_bar(progress.total));
            bar.set_position(progress.done as u64);
            bar.set_message(describe(progress));
        } else if !self.terminal && self.pace.is_due(elapsed) {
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
