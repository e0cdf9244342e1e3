//! The values of the percolation game.

use mbd_report::percolation::game_fields;
use mbd_runner::Error;
use mbd_runner::percolation::{Request, run};
use pyo3::prelude::*;
use serde_json::json;

use crate::job::{Job, lines};
use crate::request::Resources;

/// The `request` is JSON, as a store records it. The first line tells whether a limit left work
/// undone, and the others are rows.
#[pyfunction]
pub fn percolation(request: String, resources: Resources) -> PyResult<Job> {
    Job::start(resources.into(), move |settings, mut reporter| {
        let request: Request =
            serde_json::from_str(&request).map_err(|why| Error::about("percolation", why))?;
        let tasks = request.tasks()?;
        reporter.open_files(&settings, None)?;
        let report = run(Some(&request), &tasks, &settings, &mut reporter)?;
        let stopped = json!(!report.is_complete());
        Ok(lines([stopped].into_iter().chain(report.rows.iter().map(game_fields))))
    })
}
