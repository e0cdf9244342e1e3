//! Why a position cannot be built or solved.

use crate::{MAX_SETS, MAX_VERTICES};

/// Why a position cannot be built or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is past [`MAX_VERTICES`].
    #[error("the board has {0} vertices; the limit is {MAX_VERTICES}")]
    TooManyVertices(usize),
    /// The board is past [`MAX_SETS`].
    #[error("the board has more than {MAX_SETS} sets to hit")]
    TooManySets,
    /// The board has more than 256 sets, and what is named takes no more.
    #[error("{0} takes a board of at most 256 sets")]
    Wide(&'static str),
    /// A set or a move names a vertex that is not on the board, or is no longer free.
    #[error("vertex {0} is not a free vertex of the board")]
    NotFree(usize),
    /// A proven lower bound lies above a proven upper bound: a fault in the solver or its table.
    #[error("two proven bounds contradict each other; no value from this table can be trusted")]
    Contradiction,
    /// The board has too many free vertices for backward induction on any machine.
    #[error("the board has {free} free vertices; the retrograde method takes at most {limit}")]
    RetrogradeTooWide {
        /// The board's free vertices.
        free: usize,
        /// The most that the method takes.
        limit: usize,
    },
    /// Backward induction over the board does not fit on this machine.
    #[error(
        "the retrograde method needs {} of {resource} for this board, but has {}",
        bytesize::ByteSize(*.needed),
        bytesize::ByteSize(*.available)
    )]
    RetrogradeTooLarge {
        /// What there is too little of.
        resource: String,
        /// The bytes needed.
        needed: u64,
        /// The bytes to be had.
        available: u64,
    },
    /// The temporary files of backward induction could not be made.
    #[error("{0}")]
    Scratch(String),
    /// An owed pass is defined only in the unbiased game, and not under Staller's count.
    #[error("skip must cannot be combined with a bias or with Staller's count")]
    OwedPass,
    /// The resolving game was asked of a hypergraph.
    #[error("the resolving game needs a graph, and this is a hypergraph")]
    ResolvingHypergraph,
    /// The resolving game was asked of a graph with vertices that are marked as dominated.
    #[error("the resolving game has no dominated vertices: its sets belong to pairs of vertices")]
    ResolvingDominated,
    /// A lemma that was to be adopted cannot have come from this solver.
    #[error("a lemma has an empty set, or does not fit the lemmas before it")]
    ForeignLemma,
    /// The worker threads could not be started.
    #[error(
        "cannot start the worker threads: {0}; see `ulimit -v` and `ulimit -u`, or ask for fewer"
    )]
    Threads(String),
}
