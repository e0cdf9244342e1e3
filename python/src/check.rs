//! What a certificate or a bundle proves.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_report::bundle::{Found, proved_by};
use mbd_runner::Settings;
use pyo3::prelude::*;

use crate::job::{Job, Reporter, lines};
use crate::prove::pieces;

/// A line for each row or piece of a theorem that is proved.
#[pyfunction]
pub fn check(path: PathBuf) -> PyResult<Job> {
    Job::start(Settings::default(), move |settings, reporter| {
        reporter.show(format!("checking {}", path.display()));
        let watch = |file| Watched { file, read: 0, interrupt: &settings.interrupt, reporter };
        Ok(match proved_by(&path, watch, &mut |what| reporter.warn(what))? {
            Found::Values(checked) => lines(checked.records()),
            Found::Theorems(statements) => lines(statements.iter().flat_map(pieces)),
        })
    })
}

/// The checker knows no limits, so it is watched and stopped through its input.
struct Watched<'a> {
    file: File,
    read: usize,
    interrupt: &'a AtomicBool,
    reporter: &'a Reporter,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.interrupt.load(Relaxed) {
            return Err(io::Error::other("stopped"));
        }
        let count = self.file.read(buffer)?;
        self.read += count;
        self.reporter.show(format!("checked {} KiB", self.read >> 10));
        Ok(count)
    }
}
