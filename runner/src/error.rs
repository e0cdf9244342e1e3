//! Why a plan cannot be made or run.

/// Why a plan cannot be made or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request makes no sense, or is past a limit. The text names the cause.
    #[error("{0}")]
    Input(String),
    /// Two proofs about one position exclude each other.
    #[error("two results disagree: {0}")]
    Disagreement(String),
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] mbd_solver::Error),
    /// The store cannot be opened, read or written.
    #[error(transparent)]
    Store(#[from] mbd_storage::Error),
    /// An intact record of the store cannot be understood.
    #[error("the store cannot be used: {0}")]
    Record(String),
    /// The observer could not deliver a row.
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

impl Error {
    /// Bad input, with the graph that it concerns.
    pub(crate) fn about(graph: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::Input(format!("{graph}: {cause}"))
    }
}
