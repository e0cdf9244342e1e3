//! Why a file cannot be read as a certificate.

use std::io;

use crate::Excess;
use crate::version::{NEWEST, THEOREMS};

/// A fault in a file's packing or syntax.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read, or are not whole gzip members.
    #[error("cannot unpack the file: {0}")]
    Unpack(#[from] io::Error),
    /// The first line is not the header.
    #[error("this is not an mbd certificate")]
    Header,
    /// The header names a version that is not the reader's.
    #[error("the certificate has version {}{}", .0, later(*.0))]
    Newer(u64),
    /// The last line has no line feed.
    #[error("the line is cut short")]
    Unfinished,
    /// A line is not a lemma or a claim.
    #[error("the line is malformed: {0}")]
    Syntax(#[from] serde_json::Error),
    /// One of the format's limits is passed.
    #[error(transparent)]
    Limit(#[from] Excess),
}

fn later(version: u64) -> String {
    match version {
        THEOREMS => ": it proves theorems for every n, and no single values".to_owned(),
        _ => format!(", which is newer than this program's {NEWEST}"),
    }
}
