//! The choices that make a game and a way to solve it, and the words that name them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Bias, Count, Error, Player, Rules, Skip};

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
    /// For each two vertices, those whose distances to them differ.
    Resolving,
}

impl Game {
    /// Whether a vertex lies in its own set, and so dominates itself. In the resolving game no
    /// vertex has a set of its own.
    pub fn is_closed(self) -> bool {
        match self {
            Self::Domination => true,
            Self::Total | Self::Resolving => false,
        }
    }

    /// What this game calls `player`. Resolver has Dominator's part, and Spoiler has Staller's.
    pub fn title(self, player: Player) -> &'static str {
        match (self, player) {
            (Self::Resolving, Player::Dominator) => "Resolver",
            (Self::Resolving, Player::Staller) => "Spoiler",
            (Self::Domination | Self::Total, _) => player.title(),
        }
    }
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
    pub fn new(game: Game, count: Count, bias: Bias, skip: Skip) -> Self {
        Self { game, rules: Rules { count, bias, skip } }
    }

    /// The variant with these choices, unless [`Rules::validate`] refuses them.
    pub fn checked(game: Game, count: Count, bias: Bias, skip: Skip) -> Result<Self, Error> {
        let variant = Self::new(game, count, bias, skip);
        variant.rules.validate().map(|()| variant)
    }

    /// The name of each choice and its value, as options and rows spell them.
    pub fn words(self) -> [(&'static str, String); 4] {
        let Rules { count, bias, skip } = self.rules;
        [
            ("game", self.game.to_string()),
            ("count", count.to_string()),
            ("bias", bias.to_string()),
            ("skip", skip.to_string()),
        ]
    }

    /// Those of [`Variant::words`] that are not the default.
    pub fn changes(self) -> impl Iterator<Item = (&'static str, String)> {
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

/// How a value is computed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// The tuned search.
    #[default]
    Auto,
    /// The search without its pruning rules.
    Plain,
    /// Backward induction over all positions.
    Retrograde,
}

/// Displays a choice as the word by which options, rows and stores know it.
macro_rules! display_as_word {
    ($($choice:ty),*) => {$(
        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_word!(Player, Game, Count, Skip, Method);
