//! Which rules a search may use.

use mbd_core::{Count, Rules};

/// A pruning rule. The search is right with any of them left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Nobody gains by passing.
    NoSkip,
    /// A set that contains another can go.
    Supersets,
    /// A set of one vertex must be hit at once.
    Forced,
    /// A vertex is not tried if another lies in all its sets.
    Dominated,
    /// Disjoint sets need a move each.
    Packing,
    /// Disjoint pairs, one in every set, win for Dominator.
    Pairing,
    /// The two sides of a cut bound a position.
    Cut,
    /// A position's parts bound it.
    Sum,
    /// Staller wins by threats alone.
    Traps,
    /// The Erdős–Selfridge potential wins for Dominator.
    Potential,
    /// The exchange at a pendant pair is made at once.
    Pendant,
    /// Boards that suit it go to the direct search. The rules from here on need this one.
    Direct,
    /// A refutation also refutes every move outside its zone.
    Zones,
    /// The sets of twins can go.
    Twins,
    /// Pairings are looked for by a walk, where their size is of no account.
    Walk,
    /// Of costly moves that lead to copies of one position, one is tried.
    Symmetry,
    /// The winner is looked for in a ball, with the rest paired off or left out.
    Balls,
}

#[cfg(any(test, feature = "ablation"))]
impl Rule {
    /// Every rule.
    pub const ALL: [Self; 17] = {
        use Rule::*;
        [
            NoSkip, Supersets, Forced, Dominated, Packing, Pairing, Cut, Sum, Traps, Potential,
            Pendant, Direct, Zones, Twins, Walk, Symmetry, Balls,
        ]
    };
}

/// A choice of rules. Every choice gives the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches(u32);

impl Switches {
    pub const ALL: Self = Self(u32::MAX);
    pub const NONE: Self = Self(0);

    /// Leaves out the rules that are false, or say nothing, in a game. `tests/counterexamples.rs` shows
    /// the false ones failing.
    pub fn valid_in(self, rules: Rules) -> Self {
        let (biased, bias) = (!rules.is_unbiased(), rules.bias);
        let unusable = [
            (Rule::Sum, biased),
            (Rule::Cut, biased),
            (Rule::Traps, biased),
            (Rule::Pendant, biased || rules.count == Count::Staller),
            (Rule::Potential, biased || rules.count == Count::Dominator),
            (Rule::Twins, biased || rules.count == Count::Dominator),
            (Rule::Walk, biased || rules.count == Count::Dominator),
            (Rule::Pairing, bias.dominator < bias.staller),
            (Rule::Packing, rules.count == Count::None),
        ];
        let out = unusable.into_iter().map(|(rule, out)| u32::from(out) << rule as u32);
        Self(out.fold(self.0, |kept, out| kept & !out))
    }

    #[cfg(any(test, feature = "ablation"))]
    pub fn toggle(self, rule: Rule) -> Self {
        Self(self.0 ^ 1 << rule as u32)
    }

    #[inline]
    pub fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }
}
