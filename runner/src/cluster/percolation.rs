//! Percolation games as units. Neighbouring games tend to be equally hard, so they are dealt out.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Work;
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::Request;
use crate::rows::percolation::Row;
use crate::settings::Settings;
use crate::store::Archive;
use crate::sweep::percolation;

/// A request for percolation games, dealt out to units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PercolationUnits {
    request: Request,
    units: usize,
}

impl PercolationUnits {
    /// Deals the games out to `units`. If there are fewer games, the last units are empty.
    ///
    /// # Errors
    /// As [`Request::tasks`].
    pub fn new(request: Request, units: usize) -> Result<Self, Error> {
        request.tasks().map(|_| Self { request, units })
    }

    /// Solves a unit's games. Gives `None` if a time limit or a signal left any unfinished.
    ///
    /// # Errors
    /// As [`percolation::run`].
    pub fn solve(
        &self,
        unit: usize,
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Option<Work>, Error> {
        let tasks = self.request.tasks()?.into_iter().skip(unit).step_by(self.units.max(1));
        let report = percolation::run(None, &Vec::from_iter(tasks), settings, observer)?;
        Ok(report.is_complete().then(|| Work {
            nodes: report.rows.iter().map(|row| row.nodes).sum(),
            seconds: report.rows.iter().map(|row| row.seconds).sum(),
        }))
    }

    /// Records the request in `store`, for `status` and `resume`, and returns its rows that are there.
    ///
    /// # Errors
    /// If the store cannot be used.
    pub fn collect(&self, store: &Path, observer: &mut dyn Observer) -> Result<Vec<Row>, Error> {
        percolation::run(Some(&self.request), &[], &Settings::recording(store), observer)?;
        let archive = Archive::read(store)?;
        let rows = &archive.percolation().rows;
        Ok(self.request.tasks()?.iter().filter_map(|task| rows.get(&task.game).cloned()).collect())
    }
}
