//! Which rules a search may use.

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
}

/// A choice of rules. Every choice gives the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches(u16);

impl Switches {
    pub const ALL: Self = Self(u16::MAX);
    pub const NONE: Self = Self(0);

    #[cfg(test)]
    pub fn toggle(self, rule: Rule) -> Self {
        Self(self.0 ^ 1 << rule as u16)
    }

    #[inline]
    pub fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 1
    }
}
