//! The versions of a certificate of single values, and which one a line needs.

use crate::Line;

/// Version 1's limit on the sets of a position.
const FEW_SETS: usize = 256;
/// Version 1's limit on the bytes of a line, before its line feed.
pub(crate) const SHORT_LINE: usize = 4 << 20;

/// Each holds all that the one before it does. A file has the first that it can, which the most
/// checkers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Positions of at most 256 sets.
    One = 1,
    /// More sets, longer lines, and a `use` that leaves a set.
    Three = 3,
}

impl Version {
    /// What a proof about a position of so many sets may need. Its lemmas need not show it.
    #[must_use]
    pub fn for_sets(sets: usize) -> Self {
        if sets > FEW_SETS { Self::Three } else { Self::One }
    }
}

impl Line {
    /// The first version that has all that the line spells out.
    #[must_use]
    pub fn version(&self) -> Version {
        match self {
            Self::Lemma(lemma) => Version::for_sets(lemma.sets.len()),
            Self::Claim(claim) => Version::for_sets(claim.sets.as_ref().map_or(0, Vec::len)),
            _ => Version::One,
        }
    }
}
