//! What a certificate or a bundle proves.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd::shared::{Checked, check_bundle, game_fields, stated_fields};
use mbd_prose::Statement;
use mbd_runner::{Error, Settings};
use pyo3::prelude::*;

use crate::job::{Job, Reporter, lines};
use crate::prove::pieces;

/// A line for each row or piece of a theorem that is proved.
#[pyfunction]
pub fn check(path: PathBuf) -> PyResult<Job> {
    Job::start(Settings::default(), move |settings, reporter| {
        let name = path.display();
        reporter.show(format!("checking {name}"));
        if path.is_dir() {
            let (checked, unchecked) = check_bundle(&path)?;
            unchecked.iter().for_each(|what| reporter.warn(format!("{name}: unchecked {what}")));
            return Ok(rows(&checked));
        }
        let file = File::open(&path).map_err(|cause| Error::about(&name, cause))?;
        let input = Watched { file, read: 0, interrupt: &settings.interrupt, reporter };
        match mbd_checker::check_any(input).map_err(|why| Error::rejected(&name, why))? {
            mbd_checker::Checked::Claims(claims) => Ok(rows(&Checked::of_claims(&claims, &path)?)),
            mbd_checker::Checked::Theorems(all) => {
                let stated = all.theorems.iter().map(|one| Statement::checked(one, all.count));
                Ok(lines(Vec::from_iter(stated).iter().flat_map(pieces)))
            }
        }
    })
}

fn rows(checked: &Checked) -> Vec<u8> {
    let rows = checked.rows().map(|(row, stated)| stated_fields(row, stated));
    lines(rows.chain(checked.proved.games.iter().map(game_fields)))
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
