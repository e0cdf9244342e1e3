//! The limits of the format.

use crate::{Lemma, Line, Rule};

/// Bytes in a line, before its line feed. The most sets of the most vertices take 33 MiB.
pub(crate) const LINE_BYTES: usize = 40 << 20;
pub(crate) const RULES: usize = 1024;
/// The most `zones` that lie within each other.
pub const NESTING: usize = 16;
pub(crate) const SETS: usize = 65_535;
pub(crate) const LABELS: usize = 256;
const FILE_BYTES: u64 = 64 << 30;
const RATIO: u64 = 200;
const ALLOWANCE: u64 = 1 << 20;

/// The limit that has been passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    /// The length of a line.
    #[error("the line is longer than {} MiB", LINE_BYTES >> 20)]
    Line,
    /// The depth of a proof.
    #[error("`replies` is nested with `replies` or `zones`, or `zones` more than {NESTING} deep")]
    Nesting,
    /// The length of a proof.
    #[error("a proof has more than {RULES} rules")]
    Rules,
    /// The sets in a lemma or a claim.
    #[error("the position has more than {SETS} sets")]
    Sets,
    /// The vertices in a claim.
    #[error("the claim has more than {LABELS} labels")]
    Labels,
    /// The unpacked size.
    #[error("the file unpacks to more than {} GiB", FILE_BYTES >> 30)]
    File,
    /// The unpacked size, against the packed.
    #[error("the file unpacks to more than {RATIO} times its size")]
    Ratio,
}

impl Line {
    /// Tests the limits on what one line may say.
    pub fn within_limits(&self) -> Result<(), Excess> {
        match self {
            Self::Lemma(lemma) => lemma.within_limits(),
            Self::Claim(claim) if claim.labels.len() > LABELS => Err(Excess::Labels),
            Self::Claim(claim) if claim.sets.as_ref().is_some_and(|sets| sets.len() > SETS) => {
                Err(Excess::Sets)
            }
            Self::Claim(claim) => proof(&claim.upper, 0).and(proof(&claim.lower, 0)),
            _ => Ok(()),
        }
    }
}

impl Lemma {
    pub(crate) fn within_limits(&self) -> Result<(), Excess> {
        if self.sets.len() > SETS { Err(Excess::Sets) } else { proof(&self.proof, 0) }
    }
}

fn proof(rules: &[Rule], depth: usize) -> Result<(), Excess> {
    if rules.len() > RULES {
        return Err(Excess::Rules);
    }
    for rule in rules {
        let (replies, depth) = match rule {
            Rule::Replies(replies) => (replies, depth + NESTING),
            Rule::Zones(replies) => (replies, depth + 1),
            _ => continue,
        };
        if depth > NESTING {
            return Err(Excess::Nesting);
        }
        for inner in replies.moves.iter().map(|(_, inner)| inner).chain(&replies.pass) {
            proof(inner, depth)?;
        }
    }
    Ok(())
}

/// Tests the limits on a file's size.
pub(crate) fn file(packed: u64, unpacked: u64) -> Result<(), Excess> {
    if unpacked > FILE_BYTES {
        Err(Excess::File)
    } else if unpacked.saturating_sub(ALLOWANCE) > packed.saturating_mul(RATIO) {
        Err(Excess::Ratio)
    } else {
        Ok(())
    }
}
