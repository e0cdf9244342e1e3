//! The file that a theorem's proof is written up in.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mbd_engine::{StripProblem, Theorems};
use mbd_prose::{Statement, WriteUp};
use mbd_runner::keeping::Tell;
use mbd_runner::{Destination, Error};

/// The file that a write-up goes to, and its format.
pub struct WriteUpFile<'a> {
    destination: Destination<'a>,
    render: fn(&WriteUp) -> String,
}

impl<'a> WriteUpFile<'a> {
    /// Finds out at once whether there can be one at `path`.
    pub fn new(path: &'a Path) -> Result<Self, Error> {
        let render = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("tex") => WriteUp::latex,
            Some("md") => WriteUp::markdown,
            _ => {
                let why = "a write-up's name ends in .tex for LaTeX, or in .md for Markdown";
                return Err(Error::unwritable(path, why));
            }
        };
        Ok(Self { destination: Destination::new(path, "write-up", has_mark)?, render })
    }

    pub fn write(
        &self,
        problem: &StripProblem,
        found: &Theorems,
        statements: &[Statement],
        tell: Tell,
    ) -> Result<(), Error> {
        let write_up = WriteUp::new(problem, found, statements)?;
        self.destination.write((self.render)(&write_up).as_bytes(), tell)
    }
}

/// Only a file that has it gives way. A user may have put some lines above it.
fn has_mark(file: File) -> bool {
    let mut start = Vec::new();
    file.take(4096).read_to_end(&mut start).is_ok()
        && String::from_utf8_lossy(&start).contains(WriteUp::MARK)
}
