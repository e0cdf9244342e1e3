//! Why a graph cannot be named, built or marked.

use mbd_core::MAX_SETS;

use crate::MAX_ORDER;
use crate::limits::MAX_GRAPHS;

/// Why a graph cannot be named, built or marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The graph named is past [`MAX_ORDER`].
    #[error("`{0}` is too large: the limit is {MAX_ORDER} vertices")]
    TooLarge(String),
    /// The hypergraph named has too many sets.
    #[error("`{0}` is too large: the limit is {MAX_SETS} sets")]
    TooManySets(String),
    /// The arguments are well formed, but name no member of the family.
    #[error("`{graph}`: {cause}")]
    Undefined {
        /// The graph named.
        graph: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A name is no [`Strip`](crate::Strip).
    #[error("`{name}` is no strip: {cause}")]
    NoStrip {
        /// The name, in its normal spelling.
        name: String,
        /// Why not, and what would be one.
        cause: String,
    },
    /// A strip is asked for a graph before its first.
    #[error("`{strip}` starts at n = {least}, so it has no graph for n = {found}")]
    BeforeFirst {
        /// The strip's name.
        strip: String,
        /// Its least n, with its marks.
        least: u64,
        /// The n given.
        found: u64,
    },
    /// The ranges have too many combinations.
    #[error("the ranges combine to more than {MAX_GRAPHS} graphs; narrow them")]
    TooManyGraphs,
    /// A name, a range, a line of graph6, a mark or a list of edges is bad, as the text says.
    #[error("{0}")]
    Invalid(String),
    /// A file cannot be read as graphs.
    #[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    File {
        /// Its path as given, or `standard input`.
        file: String,
        /// The line at fault, from 1.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// The text is not one that [`Pattern::frozen`](crate::Pattern::frozen) wrote.
    #[error("a stored graph cannot be read: {0}")]
    Frozen(String),
    /// No vertex has this label.
    #[error("unknown vertex `{label}`; the graph has {known}")]
    UnknownVertex {
        /// The label given.
        label: String,
        /// A sample of the graph's labels.
        known: String,
    },
    /// A vertex is claimed that is no longer free.
    #[error("vertex `{label}` is claimed twice: it already belongs to {owner}")]
    ClaimedTwice {
        /// The vertex.
        label: String,
        /// The player who has it.
        owner: &'static str,
    },
}

/// That `name` has a range, where one graph is wanted.
pub(crate) fn is_range(name: impl std::fmt::Display) -> Error {
    let way = "use `mbd sweep` for ranges";
    Error::Invalid(format!("`{name}` is a range, where one graph is needed; {way}"))
}
