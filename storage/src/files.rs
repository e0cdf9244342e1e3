//! The files of a store that have fixed names.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error};
use crate::frame::whole;

pub(crate) const LOG: &str = "rows.log";
pub(crate) const LOG_LENGTH: &str = "rows.length";
pub(crate) const STATUS: &str = "status";
pub(crate) const HINTS: &str = "hints";
pub(crate) const CERTIFICATES: &str = "certificates";
pub(crate) const LOCK: &str = "mbd.lock";
pub(crate) const LEASE: &str = "lease";

/// A file's content, or `None` if there is no such file.
pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.context("read", path).map(Some),
    }
}

/// Where the store in `dir` keeps the certificate of this name. Its content is opaque to this crate.
pub fn certificate_path(dir: &Path, name: &str) -> PathBuf {
    dir.join(CERTIFICATES).join(name)
}

/// The hints of the store in `dir`, unless they are missing or damaged. It takes no lock.
pub fn read_hints(dir: &Path) -> Option<Vec<u8>> {
    whole(&fs::read(dir.join(HINTS)).ok()?).map(<[u8]>::to_vec)
}
