//! What only one of the two versions of theorems has.

use mbd_core::{Count, Game};

use super::{Error, Line, Logarithm, Step};
use crate::Version;
use crate::version::THEOREMS;

impl Line {
    pub(crate) fn within_version(&self, version: u64) -> Result<(), Error> {
        let foreign = match self {
            Self::Theorem(theorem) if theorem.game == Game::Resolving => Some("resolving game"),
            _ if version == THEOREMS => self.only_in_2(),
            _ => self.only_in_4(),
        };
        foreign.map_or(Ok(()), |what| Err(Error::Foreign(version, what)))
    }

    fn only_in_2(&self) -> Option<&'static str> {
        match self {
            Self::Theorem(theorem) if theorem.strip.is_none() => Some("theorem without a `strip`"),
            Self::Theorem(theorem) if !theorem.files.is_empty() => Some("`files`"),
            _ => None,
        }
    }

    fn only_in_4(&self) -> Option<&'static str> {
        const LOGARITHM: &str = "logarithm, `longest` or `halve`";
        match self {
            Self::Lemma(lemma) => {
                (Version::for_rules(&lemma.proof) > Version::One).then_some("`zones` or `peel`")
            }
            Self::Motif(motif) => {
                (motif.count == Count::Staller).then_some("motif whose count is Staller's")
            }
            Self::Shape(shape) => has_log(shape.log.as_ref(), &shape.proof).then_some(LOGARITHM),
            Self::Theorem(theorem) if theorem.strip.is_some() => Some("`strip`"),
            Self::Theorem(theorem) => {
                let stated =
                    theorem.pieces.iter().any(|it| it.lower_log.or(it.upper_log).is_some());
                let proved = theorem.cases.iter().any(|it| has_log(it.log.as_ref(), &it.proof));
                (stated || proved).then_some(LOGARITHM)
            }
        }
    }
}

fn has_log(log: Option<&Logarithm>, proof: &[Step]) -> bool {
    let needs_one = |step: &Step| {
        matches!(step, Step::Longest(_) | Step::Halve(_))
            || step.branches().any(|inner| has_log(None, inner))
    };
    log.is_some() || proof.iter().any(needs_one)
}
