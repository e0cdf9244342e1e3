//! A file that a command writes when its work is done, whole or not at all.

use std::fs::File;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use mbd_certificate::AnyReader;
use mbd_storage::durable;
use tempfile::NamedTempFile;

use crate::error::Error;
use crate::keeping::{self, Tell};

/// A path that has been found fit to be written.
pub struct Destination<'a> {
    /// As the user gave it.
    pub path: &'a Path,
    /// The path without links and dots.
    real: PathBuf,
}

impl<'a> Destination<'a> {
    /// The place for a certificate, which may replace one of any version.
    pub fn of_certificate(path: &'a Path) -> Result<Self, Error> {
        Self::new(path, "certificate", |old| AnyReader::new(old).is_ok())
    }

    /// Finds out at once whether `path` can be written, and leaves nothing behind. Only an empty
    /// file, or an earlier one of this `kind`, ever gives way.
    pub fn new(path: &'a Path, kind: &str, is_of_kind: fn(File) -> bool) -> Result<Self, Error> {
        let unwritable = |cause| Error::unwritable(path, cause);
        let is_folder = path.to_string_lossy().ends_with(path::is_separator);
        let is_ordinary = !is_folder && (path.is_file() || !path.exists());
        let (Some(name), Some(folder), true) = (path.file_name(), path.parent(), is_ordinary)
        else {
            return Err(Error::unwritable(path, "it is not the name of an ordinary file"));
        };
        if path.try_exists().map_err(unwritable)? {
            let old = File::options().read(true).append(true).open(path).map_err(unwritable)?;
            if old.metadata().map_err(unwritable)?.len() > 0 && !is_of_kind(old) {
                return Err(Error::unwritable(path, format!("it exists, and is not a {kind}")));
            }
        }
        let folder = Path::new(".").join(folder).canonicalize().map_err(unwritable)?;
        durable::draft(&folder).map_err(unwritable)?;
        Ok(Self { path, real: folder.join(name) })
    }

    /// Whether writing it would replace the file at `other`, which need not exist yet.
    pub fn replaces(&self, other: &Path) -> bool {
        let real = other.canonicalize().ok().or_else(|| {
            Some(Path::new(".").join(other.parent()?).canonicalize().ok()?.join(other.file_name()?))
        });
        real.as_ref() == Some(&self.real)
    }

    /// A temporary file in the same folder, for content that is too large for memory.
    pub(crate) fn draft(&self) -> Result<NamedTempFile, Error> {
        let folder = self.real.parent().expect("a name was joined to a folder");
        durable::draft(folder).map_err(|cause| Error::unwritable(self.path, cause))
    }

    /// Gives the file this content, all at once, and [keeps](keeping) what it held.
    pub fn write(&self, content: &[u8], tell: Tell) -> Result<(), Error> {
        let mut draft = self.draft()?;
        (draft.write_all(content).and_then(|()| keeping::replace(draft.path(), self.path, tell)))
            .map_err(|cause| Error::unwritable(self.path, cause))
    }
}
