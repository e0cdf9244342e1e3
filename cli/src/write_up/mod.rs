//! A theorem's proof, written for a mathematician. Each module uses only those above it.
//!
//! | module | holds |
//! | --- | --- |
//! | `linear` | expressions in the lengths of runs |
//! | `picture`, `document` | the description of a write-up, in no format |
//! | `figure` | where the vertices of a shape lie, and what it states |
//! | `lines` | a proof followed to each of its ends |
//! | `argument` | those lines of play in words and tables |
//! | `marks`, `statement`, `set_up`, `start`, `sections` | the document's parts, and the whole |
//! | `tikz`, `latex`; `characters`, `markdown` | the two formats, each with its pictures |

mod argument;
mod characters;
mod document;
mod figure;
mod latex;
mod linear;
mod lines;
mod markdown;
mod marks;
mod picture;
mod sections;
mod set_up;
mod start;
mod statement;
#[cfg(test)]
mod tests;
mod tikz;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use mbd_engine::{StripProblem, Theorems};
use mbd_runner::{Destination, Error};

use crate::output::theorem::Statement;

/// In a comment on the first line. Only a file that has it is replaced.
const MARK: &str = "A write-up by mbd prove.";

/// The file that a write-up goes to, and its format.
pub struct WriteUp<'a> {
    destination: Destination<'a>,
    render: fn(&[document::Block]) -> String,
}

impl<'a> WriteUp<'a> {
    /// Finds out at once whether there can be one at `path`.
    pub fn new(path: &'a Path) -> Result<Self, Error> {
        let render = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("tex") => latex::document,
            Some("md") => markdown::document,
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
    ) -> Result<(), Error> {
        let blocks = sections::all(problem, found, statements)?;
        self.destination.write((self.render)(&blocks).as_bytes())
    }
}

fn has_mark(file: File) -> bool {
    let mut start = Vec::new();
    file.take(64).read_to_end(&mut start).is_ok() && String::from_utf8_lossy(&start).contains(MARK)
}
