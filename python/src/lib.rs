//! `mbd._native`: the compiled part of the Python package. It sees only labels; `python/mbd` turns
//! the user's vertices into labels and back.
//!
//! No thread and no lock outlives a call, so a process may fork between calls, and several threads
//! may call at once. Only work that Ctrl-C found without files is left to end by itself.
//!
//! | module | holds |
//! | --- | --- |
//! | `error` | which exception an error or a panic becomes |
//! | `request` | graphs, rules and limits, as Python passes them |
//! | `quick` | a small game, solved on the caller's thread |
//! | `job` | work on a thread of its own, which Python watches and can stop |
//! | `sweep`, `explain`, `census`, `prove`, `check`, `percolation` | one kind of job each |
#![cfg(feature = "extension")]

mod census;
mod check;
mod error;
mod explain;
mod job;
mod percolation;
mod prove;
mod quick;
mod request;
mod sweep;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs a command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>, launcher: PathBuf) -> PyResult<u8> {
    py.detach(|| error::guarded(|| Ok(mbd::main(words, Some(launcher)))))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        census::{Feed, census, graph6},
        check::check,
        command,
        error::Rejected,
        explain::explain,
        job::Job,
        percolation::percolation,
        prove::prove,
        quick::quick,
        request::{biases, can_wait, seconds, size},
        sweep::{formulas, sweep},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_ORDER: usize = mbd_graphs::MAX_ORDER;
    #[pymodule_export]
    const MAX_ROUNDS: u32 = mbd_percolation::MAX_ROUNDS;
}
