//! Why claims cannot be tested.

/// Why claims cannot be tested.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The id names neither a paper nor a claim.
    #[error("unknown claim `{id}`; name a paper, or one of {known}")]
    UnknownClaim {
        /// The id given.
        id: String,
        /// The ids that exist.
        known: String,
    },
    /// A case's board cannot be built.
    #[error(transparent)]
    Graph(#[from] mbd_graphs::Error),
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] mbd_core::Error),
    /// A percolation game cannot be played or solved.
    #[error(transparent)]
    Percolation(#[from] mbd_percolation::Error),
    /// A report could not be delivered.
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

impl From<mbd_engine::Error> for Error {
    fn from(cause: mbd_engine::Error) -> Self {
        match cause {
            mbd_engine::Error::Solver(cause) => Self::Solver(cause),
            mbd_engine::Error::Graph(cause) => Self::Graph(cause),
            other => Self::Graph(mbd_graphs::Error::Invalid(other.to_string())),
        }
    }
}
