//! Why a graph cannot be named, built or marked.

use mbd_core::MAX_SETS;

use crate::MAX_ORDER;
use crate::limits::{MAX_DEPTH, MAX_GRAPHS, MAX_TERMS};

/// Why a graph cannot be named, built or marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No family has this name.
    #[error("unknown family `{name}`; the families are {known}, and no file has that name")]
    UnknownFamily {
        /// The name given.
        name: String,
        /// How each family is written.
        known: String,
    },
    /// The text breaks the grammar.
    #[error("expected {expected}, but found {found}")]
    Syntax {
        /// What could have stood here.
        expected: String,
        /// What does.
        found: String,
    },
    /// A number is below its family's least.
    #[error("{found} is too small for {usage}, which starts at {least}")]
    TooSmall {
        /// The family, as in `ladder:N`.
        usage: &'static str,
        /// Its least number.
        least: u64,
        /// The number given.
        found: u64,
    },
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
    /// A range ends before it starts.
    #[error("the range {0}..{1} is empty; put the smaller number first")]
    EmptyRange(u64, u64),
    /// A range does not advance.
    #[error("a range's step must be at least 1")]
    ZeroStep,
    /// A range stands where one graph is wanted.
    #[error("`{0}` is a range, where one graph is needed; use `mbd sweep` for ranges")]
    Range(String),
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
    /// The brackets are nested too deeply.
    #[error("graphs may be nested at most {MAX_DEPTH} deep")]
    TooDeep,
    /// The name has too many parts.
    #[error("a graph's name may have at most {MAX_TERMS} parts")]
    TooManyParts,
    /// A line of graph6 or sparse6 is bad.
    #[error("{0}")]
    Malformed(String),
    /// Labels and edges make no simple graph within the limits.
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
    /// No file format has this name.
    #[error("unknown format `{name}`; the formats are {known}")]
    UnknownFormat {
        /// The name given.
        name: String,
        /// The names of the formats.
        known: String,
    },
    /// The text is not one that [`Pattern::frozen`](crate::Pattern::frozen) wrote.
    #[error("a stored graph cannot be read: {0}")]
    Frozen(String),
    /// A vertex of a hypergraph is marked as dominated.
    #[error("a hypergraph has no dominated vertices; leave the sets that are hit out of its file")]
    DominatedInHypergraph,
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
