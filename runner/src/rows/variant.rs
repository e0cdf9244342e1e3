//! Lists of games and rules, and their combinations.

use itertools::iproduct;
use mbd_engine::{Bias, Count, Game, Skip, Variant};
use serde::{Deserialize, Serialize};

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
    pub fn refused(&self) -> Vec<Variant> {
        let all = self.around(Variant::default());
        all.into_iter().filter(|variant| variant.rules.validate().is_err()).collect()
    }

    /// The options that ask for these lists, such as `--bias 1:1,2:1`, without the defaults.
    pub fn options(&self) -> Vec<String> {
        let lists: [Vec<_>; 4] = [
            self.games.iter().map(ToString::to_string).collect(),
            self.counts.iter().map(ToString::to_string).collect(),
            self.biases.iter().map(ToString::to_string).collect(),
            self.skips.iter().map(ToString::to_string).collect(),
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
        let (games, counts) = (or(&self.games, base.game), or(&self.counts, base.rules.count));
        let (biases, skips) = (or(&self.biases, base.rules.bias), or(&self.skips, base.rules.skip));
        let all = iproduct!(games, counts, biases, skips);
        all.map(|(game, count, bias, skip)| Variant::new(game, count, bias, skip)).collect()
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
