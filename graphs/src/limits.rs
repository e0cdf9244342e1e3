//! The limits on a graph and on a name.

/// The most vertices that a graph may have.
pub const MAX_ORDER: usize = 256;
/// How deeply terms may be nested.
pub(crate) const MAX_DEPTH: usize = 16;
/// How many terms a name may have.
pub(crate) const MAX_TERMS: usize = 512;
/// The most graphs that one pattern may stand for.
pub(crate) const MAX_GRAPHS: usize = 100_000;
/// The most graphs in the file of a series, and the most names that braces may stand for.
pub(crate) const MAX_SERIES: usize = 10_000;
