//! What a run tells its caller while it goes on.

use std::io;

use mbd_engine::Bounds;
use serde::{Deserialize, Serialize};

use crate::rows::{BiasRow, Row, percolation};

/// Where a run stands. This is also the content of the store's status file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The row being solved, in words.
    pub row: String,
    /// The rows before it.
    pub done: usize,
    /// All the rows, unless a range has no end.
    pub total: Option<usize>,
    /// What is proven about the row so far.
    pub bounds: Option<Bounds>,
    /// The positions expanded for the row, over all runs.
    pub nodes: u64,
    /// The time spent on the row, over all runs.
    pub seconds: f64,
}

/// Hears what a run does, on the thread that started it.
pub trait Observer {
    /// A row is known, and safely in the store if there is one. An error ends the run.
    fn row(&mut self, _row: &Row) -> io::Result<()> {
        Ok(())
    }
    /// The same for a position's bias thresholds.
    fn bias_row(&mut self, _row: &BiasRow) -> io::Result<()> {
        Ok(())
    }
    /// The same for a row of the percolation game.
    fn game(&mut self, _row: &percolation::Row) -> io::Result<()> {
        Ok(())
    }
    /// Called as a search begins, and many times a second while it goes on.
    fn progress(&mut self, progress: &Progress);
    /// Something that the user should know, and that does not end the run.
    fn warning(&mut self, message: &str);
}
