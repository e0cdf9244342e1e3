//! Why a game cannot be played or solved.

/// Why a game cannot be played or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter is out of its range. The text names it and the range.
    #[error("{0}")]
    Input(String),
    /// Two proofs disagree: a fault in the solver or its table.
    #[error("two proven bounds contradict each other; no value from this table can be trusted")]
    Contradiction,
}
