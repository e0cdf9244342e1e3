//! The variants of the game: which sets are played for, under which rules, and lists of them.

use std::fmt;

use mbd_solver::{Bias, Count, Rules, Skip};
use serde::{Deserialize, Serialize};

/// Which sets of a graph Dominator has to hit.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// The closed neighbourhoods.
    #[default]
    Domination,
    /// The open neighbourhoods.
    Total,
}

/// A game with its rules. It is displayed as what differs from the defaults, such as
/// `game total; bias 2:1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The sets.
    pub game: Game,
    /// The rules.
    pub rules: Rules,
}

impl Variant {
    /// The variant with these choices, which [`Rules::validate`] may yet refuse.
    #[must_use]
    pub fn new(game: Game, count: Count, bias: Bias, skip: Skip) -> Self {
        let mut rules = Rules::default();
        (rules.count, rules.bias, rules.skip) = (count, bias, skip);
        Self { game, rules }
    }

    /// The name of each choice and its value, as options and rows spell them.
    #[must_use]
    pub fn words(self) -> [(&'static str, String); 4] {
        let Rules { count, bias, skip, .. } = self.rules;
        [
            ("game", word(self.game)),
            ("count", word(count)),
            ("bias", ratio(bias)),
            ("skip", word(skip)),
        ]
    }

    /// Those of [`Variant::words`] that are not the default.
    pub(crate) fn changes(self) -> impl Iterator<Item = (&'static str, String)> {
        let defaults = Self::default().words();
        self.words().into_iter().filter(move |choice| !defaults.contains(choice))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.changes().map(|(name, value)| format!("{name} {value}")).collect();
        f.write_str(&parts.join("; "))
    }
}

/// A list for each choice of a variant. An empty one leaves the choice open: a sweep then takes the
/// default, and an export whatever the store has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variants {
    /// The sets.
    pub games: Vec<Game>,
    /// Whose moves are counted.
    pub counts: Vec<Count>,
    /// The vertices claimed in a turn.
    pub biases: Vec<Bias>,
    /// Who may pass.
    pub skips: Vec<Skip>,
}

impl Variants {
    /// The combinations that make no game, and are therefore left out.
    #[must_use]
    pub fn refused(&self) -> Vec<Variant> {
        let all = self.around(Variant::default());
        all.into_iter().filter(|variant| variant.rules.validate().is_err()).collect()
    }

    /// The options that ask for these lists, such as `--bias 1:1,2:1`, without the defaults.
    #[must_use]
    pub fn options(&self) -> Vec<String> {
        let lists: [Vec<_>; 4] = [
            self.games.iter().map(word).collect(),
            self.counts.iter().map(word).collect(),
            self.biases.iter().copied().map(ratio).collect(),
            self.skips.iter().map(word).collect(),
        ];
        let named = Variant::default().words().into_iter().zip(lists);
        let changed = named.filter(|((_, default), list)| list.iter().any(|item| item != default));
        changed.map(|((name, _), list)| format!("--{name} {}", list.join(","))).collect()
    }

    /// Every combination, in which `base` makes the choices that are left open.
    pub(crate) fn around(&self, base: Variant) -> Vec<Variant> {
        fn or<T: Copy>(list: &[T], default: T) -> Vec<T> {
            if list.is_empty() { vec![default] } else { list.to_vec() }
        }
        let mut all = Vec::new();
        for game in or(&self.games, base.game) {
            for count in or(&self.counts, base.rules.count) {
                for bias in or(&self.biases, base.rules.bias) {
                    let skips = or(&self.skips, base.rules.skip).into_iter();
                    all.extend(skips.map(|skip| Variant::new(game, count, bias, skip)));
                }
            }
        }
        all
    }

    /// The one way in which a store records these lists. Every release reads `skips`.
    pub(crate) fn normal(mut self) -> Self {
        fn omit_default<T: Default + PartialEq>(list: &mut Vec<T>) {
            if list.iter().all(|item| *item == T::default()) {
                list.clear();
            }
        }
        omit_default(&mut self.games);
        omit_default(&mut self.counts);
        omit_default(&mut self.biases);
        if self.skips.is_empty() {
            self.skips.push(Skip::None);
        }
        self
    }

    pub(crate) fn allows(&self, variant: Variant) -> bool {
        self.around(variant).contains(&variant)
    }
}

impl From<Variant> for Variants {
    fn from(Variant { game, rules }: Variant) -> Self {
        Self {
            games: vec![game],
            counts: vec![rules.count],
            biases: vec![rules.bias],
            skips: vec![rules.skip],
        }
    }
}

/// The name under which a choice is stored.
pub(crate) fn word(choice: impl Serialize) -> String {
    serde_json::json!(choice).as_str().unwrap_or_default().to_owned()
}

fn ratio(bias: Bias) -> String {
    format!("{}:{}", bias.dominator, bias.staller)
}
