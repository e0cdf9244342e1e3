//! Why a plan cannot be made or run.

use std::fmt::Display;
use std::path::Path;

/// Why a plan cannot be made or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request makes no sense, or is past a limit. The text names the cause.
    #[error("{0}")]
    Input(String),
    /// Two proofs about one position exclude each other.
    #[error("two results disagree: {0}")]
    Disagreement(String),
    /// A certificate does not prove what it should. The text names the step and the reason.
    #[error("certificate rejected: {0}")]
    Rejected(String),
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] mbd_core::Error),
    /// The store cannot be opened, read or written.
    #[error(transparent)]
    Store(mbd_storage::Error),
    /// An intact record of the store cannot be understood.
    #[error("the store cannot be used: {0}")]
    Record(String),
    /// The observer could not deliver a row.
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

impl From<mbd_graphs::Error> for Error {
    fn from(cause: mbd_graphs::Error) -> Self {
        Self::Input(cause.to_string())
    }
}

impl From<mbd_engine::Error> for Error {
    fn from(cause: mbd_engine::Error) -> Self {
        match cause {
            mbd_engine::Error::Solver(cause) => Self::Solver(cause),
            mbd_engine::Error::Disagreement(what) => Self::Disagreement(what.to_owned()),
            mbd_engine::Error::Rejected(why) => Self::Rejected(why),
            other => Self::Input(other.to_string()),
        }
    }
}

impl From<mbd_percolation::Error> for Error {
    fn from(cause: mbd_percolation::Error) -> Self {
        match cause {
            mbd_percolation::Error::Contradiction => mbd_core::Error::Contradiction.into(),
            _ => Self::Input(cause.to_string()),
        }
    }
}

impl From<mbd_storage::Error> for Error {
    fn from(cause: mbd_storage::Error) -> Self {
        match cause {
            mbd_storage::Error::Contradiction(_) => Self::Disagreement(cause.to_string()),
            _ => Self::Store(cause),
        }
    }
}

impl Error {
    /// Bad input, with the graph or path that it concerns.
    pub fn about(subject: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{subject}: {cause}"))
    }

    /// A rejection, with the row or file that it concerns.
    pub fn rejected(subject: impl Display, why: impl Display) -> Self {
        Self::Rejected(format!("{subject}: {why}"))
    }

    /// One of a store's own files cannot be written.
    pub(crate) fn in_store(action: &'static str, path: &Path, cause: std::io::Error) -> Self {
        mbd_storage::Error::Io { action, path: path.to_owned(), cause: cause.into() }.into()
    }

    /// The system refuses to start a thread.
    pub fn no_thread(cause: std::io::Error) -> Self {
        mbd_core::Error::Threads(cause.to_string()).into()
    }

    /// A path that the user named cannot be written.
    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot write {}: {cause}", path.display()))
    }
}
