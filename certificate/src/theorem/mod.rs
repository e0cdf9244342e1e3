//! Versions 4 and 2 of the format: theorems for every n. `docs/theorem-certificates.md` defines them.

mod classes;
mod limits;
mod lines;
mod logarithm;
mod strip;
mod version;

use std::io::{self, Write};

pub use lines::{
    Case, Choice, File, Halve, Line, Motif, Piece, Proof, Shape, Split, Step, Theorem, Use,
};
pub use logarithm::{Logarithm, PieceLog, level};
pub use strip::{Label, Numbered, Point, Strip};

use crate::version::THEOREMS;
use crate::writer::{Packer, header};

/// Why a file cannot be read as a certificate of theorems, or a line cannot be written to one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault that a file of any version may have.
    #[error(transparent)]
    File(#[from] crate::Error),
    /// The header names version 1 or 3.
    #[error("the certificate proves single values, and no theorem")]
    Older,
    /// A line has what its file's version does not.
    #[error("version {0} has no {1}")]
    Foreign(u64, &'static str),
    /// A line is past a limit.
    #[error("{what} is {found}, and the limit is {limit}")]
    Limit {
        /// What is measured.
        what: &'static str,
        /// Its measure.
        found: usize,
        /// The greatest that is allowed.
        limit: usize,
    },
}

/// Packs lines into gzip members. Lines are sure to reach the output only at [`Self::end_member`].
pub struct Writer<W: Write>(Packer<W>);

impl<W: Write> Writer<W> {
    /// Begins a certificate with its header line.
    pub fn new(output: W) -> Self {
        Self(Packer::new(output, header(THEOREMS)))
    }

    /// Adds a line, unless it is past the format's limits or belongs to version 2.
    pub fn write(&mut self, line: &Line) -> io::Result<()> {
        line.within_limits()
            .and_then(|()| line.within_version(THEOREMS))
            .map_err(io::Error::other)?;
        self.0.write(line).map(drop)
    }

    /// Ends the gzip member, flushes, and returns the number of bytes written so far. If the last
    /// line was a theorem, the file cut at that length is a whole certificate.
    pub fn end_member(&mut self) -> io::Result<u64> {
        self.0.end_member()
    }

    /// Ends the gzip member, and returns the output.
    pub fn finish(mut self) -> io::Result<W> {
        self.end_member()?;
        Ok(self.0.output)
    }
}
