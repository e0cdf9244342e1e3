//! Why a store cannot be opened, read or written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A failure, with the path that it concerns.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path, or one of its parents, is a file.
    #[error("{0} cannot be a store: a store is a folder, and a file is in the way")]
    NotAFolder(PathBuf),
    /// A reader found no store.
    #[error("there is no store at {0}")]
    Missing(PathBuf),
    /// The folder holds somebody else's files.
    #[error("{0} is not empty and is not a store; name a new or empty folder")]
    Foreign(PathBuf),
    /// Another writer has the store.
    #[error("the store {0} is locked: another process is writing to it")]
    Locked(PathBuf),
    /// The file that identifies the store cannot be understood.
    #[error(
        "{0} is damaged: it does not state the store's format; copy it from another store of the same mbd"
    )]
    Damaged(PathBuf),
    /// The store has a later format.
    #[error(
        "{path} is from a newer version of mbd (format {found}; this one reads format {known})"
    )]
    Newer {
        /// The store.
        path: PathBuf,
        /// The format that it states.
        found: u32,
        /// The latest format that this release reads.
        known: u32,
    },
    /// Two proven bounds on one position disagree, so one of them is wrong.
    #[error("two proven bounds on one position contradict each other, one of them in {0}")]
    Contradiction(PathBuf),
    /// The operating system refused, for instance because the disk is full.
    #[error("cannot {action} {path}: {cause}")]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        cause: Arc<io::Error>,
    },
}

impl Error {
    /// Whether the user named the wrong path, as opposed to a store that cannot be used.
    pub fn is_usage(&self) -> bool {
        matches!(self, Error::NotAFolder(_) | Error::Missing(_) | Error::Foreign(_))
    }
}

/// Adds the action and the path to an I/O error.
pub(crate) trait Context<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause: Arc::new(cause) })
    }
}
