//! The versions of a certificate of single values, and which one a line needs.

use mbd_core::Game;

use crate::{Line, Rule};

/// The version of theorems whose families are given by name.
pub(crate) const NAMED_THEOREMS: u64 = 2;
/// The version of theorems.
pub(crate) const THEOREMS: u64 = 4;
/// The last version that is read.
pub(crate) const LAST: u64 = Version::Five as u64;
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
    /// More sets, longer lines, a `use` that leaves a set, `zones` and `peel`.
    Three = 3,
    /// Claims about the resolving game.
    Five = 5,
}

impl Version {
    /// What a proof about a position of so many sets may need. Its lemmas need not show it.
    pub fn for_sets(sets: usize) -> Self {
        if sets > FEW_SETS { Self::Three } else { Self::One }
    }

    pub(crate) fn for_rules(proof: &[Rule]) -> Self {
        let needed = proof.iter().filter_map(|rule| match rule {
            Rule::Zones(_) | Rule::Peel(_) => Some(Self::Three),
            Rule::Replies(replies) => replies.moves.iter().map(|(_, it)| Self::for_rules(it)).max(),
            _ => None,
        });
        needed.max().unwrap_or(Self::One)
    }
}

impl Line {
    /// The first version that has all that the line spells out.
    pub fn version(&self) -> Version {
        match self {
            Self::Lemma(lemma) => {
                Version::for_sets(lemma.sets.len()).max(Version::for_rules(&lemma.proof))
            }
            Self::Claim(claim) if claim.game == Game::Resolving => Version::Five,
            Self::Claim(claim) => Version::for_sets(claim.sets.as_ref().map_or(0, Vec::len))
                .max(Version::for_rules(&claim.upper))
                .max(Version::for_rules(&claim.lower)),
            _ => Version::One,
        }
    }
}
