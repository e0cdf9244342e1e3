//! Why a problem cannot be posed, solved or certified.

/// Why a problem cannot be posed, solved or certified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name, a file's content or a mark is wrong.
    #[error(transparent)]
    Graph(#[from] mbd_graphs::Error),
    /// The total game was asked of a hypergraph.
    #[error("the total game needs a graph, and this is a hypergraph")]
    NoTotalGame,
    /// A theorem for every n was asked under rules that have no such proofs.
    #[error("proofs for every n cannot take {0}: they are about the ordinary game")]
    NoInduction(&'static str),
    /// A theorem for every n was asked about the resolving game.
    #[error(
        "proofs for every n cannot take the resolving game: they need sets that lie within a few \
         columns, and distances are not local"
    )]
    NoResolvingInduction,
    /// The position or the rules are refused, or the search failed.
    #[error(transparent)]
    Solver(#[from] mbd_core::Error),
    /// Two values of one game exclude each other.
    #[error("two results disagree: {0}")]
    Disagreement(&'static str),
    /// A certificate does not prove what it should. The text names the step and the reason.
    #[error("certificate rejected: {0}")]
    Rejected(String),
    /// A theorem's strategy cannot be played as asked. The text names the cause.
    #[error("{0}")]
    NoPlay(String),
}

impl Error {
    pub(crate) fn no_play(why: impl ToString) -> Self {
        Self::NoPlay(why.to_string())
    }

    pub(crate) fn rejected(why: impl ToString) -> Self {
        Self::Rejected(why.to_string())
    }
}
