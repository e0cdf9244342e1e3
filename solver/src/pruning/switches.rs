//! Which rules a search may use.

use crate::{Count, Rules};

/// A pruning rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    NoSkip,
    Supersets,
    Forced,
    Dominated,
    Packing,
    Pairing,
    Peel,
    Cut,
    Deletion,
    Sum,
    Traps,
    Potential,
}

/// A choice of rules. Every choice gives the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches(u16);

impl Switches {
    pub const ALL: Self = Self(u16::MAX);
    pub const NONE: Self = Self(0);

    /// Leaves out the rules that are false, or say nothing, in a game. `tests/counterexamples.rs` shows
    /// the false ones failing.
    pub fn valid_in(self, rules: Rules) -> Self {
        let (biased, bias) = (!rules.is_unbiased(), rules.bias);
        let unusable = [
            (Rule::Sum, biased),
            (Rule::Peel, biased),
            (Rule::Cut, biased),
            (Rule::Traps, biased),
            (Rule::Potential, biased || rules.count == Count::Dominator),
            (Rule::Pairing, bias.dominator < bias.staller),
            (Rule::Packing, rules.count == Count::None),
        ];
        Self(
            unusable
                .into_iter()
                .fold(self.0, |kept, (rule, out)| kept & !(u16::from(out) << rule as u16)),
        )
    }

    #[cfg(test)]
    pub fn toggle(self, rule: Rule) -> Self {
        Self(self.0 ^ 1 << rule as u16)
    }

    #[inline]
    pub fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 1
    }
}
