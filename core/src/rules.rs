//! Who plays, and under which rules.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// He wants a vertex in every set.
    Dominator,
    /// She wants all the vertices of one set.
    Staller,
}

impl Player {
    /// The name with which a sentence would begin: `Dominator` or `Staller`.
    pub fn title(self) -> &'static str {
        if self == Self::Dominator { "Dominator" } else { "Staller" }
    }

    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        if self == Self::Dominator { Self::Staller } else { Self::Dominator }
    }
}

/// Who may pass. A pass is never counted as a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skip {
    /// Nobody.
    #[default]
    None,
    /// Dominator, as often as he likes.
    Dominator,
    /// Staller, as often as she likes.
    Staller,
    /// Dominator has to pass once, when he likes. Hitting the last set before that is a loss.
    Must,
}

/// Whose moves are counted. That player wants to win in as few turns as possible.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Count {
    /// Dominator's: the value is infinite if he loses.
    #[default]
    Dominator,
    /// Staller's: the value is infinite if she loses.
    Staller,
    /// Nobody's: the value is 0 if Dominator wins, and infinite if Staller does.
    None,
}

/// How many vertices each player claims in a turn. A value counts the turns that are begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bias {
    /// Dominator's vertices a turn.
    pub dominator: NonZeroU8,
    /// Staller's vertices a turn.
    pub staller: NonZeroU8,
}

impl Bias {
    /// The vertices that `player` claims in a turn.
    pub fn of(self, player: Player) -> u8 {
        match player {
            Player::Dominator => self.dominator.get(),
            Player::Staller => self.staller.get(),
        }
    }
}

impl fmt::Display for Bias {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.dominator, self.staller)
    }
}

impl FromStr for Bias {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bias = text.split_once(':').and_then(|(his, hers)| {
            Some(Self { dominator: his.trim().parse().ok()?, staller: hers.trim().parse().ok()? })
        });
        bias.ok_or("expected two numbers from 1 to 255, such as 2:1")
    }
}

impl Default for Bias {
    fn default() -> Self {
        Self { dominator: NonZeroU8::MIN, staller: NonZeroU8::MIN }
    }
}

/// The rules of a game. Start from [`Rules::default`] and set the fields that differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(default)]
pub struct Rules {
    /// Whose moves are counted.
    pub count: Count,
    /// How many vertices each player claims in a turn.
    pub bias: Bias,
    /// Who may pass.
    pub skip: Skip,
}

impl Rules {
    /// Checks that the rules make a game.
    ///
    /// # Errors
    /// If [`Skip::Must`] is combined with a bias or with Staller's count.
    pub fn validate(self) -> Result<(), Error> {
        let plain = self.is_unbiased() && self.count != Count::Staller;
        if self.skip == Skip::Must && !plain { Err(Error::OwedPass) } else { Ok(()) }
    }

    /// Whether each player claims one vertex a turn.
    pub fn is_unbiased(self) -> bool {
        self.bias == Bias::default()
    }

    /// The player who wants the value to be small.
    pub fn minimiser(self) -> Player {
        if self.count == Count::Staller { Player::Staller } else { Player::Dominator }
    }
}
