//! Who plays, and under which rules.

use serde::{Deserialize, Serialize};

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
    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Dominator => Self::Staller,
            Self::Staller => Self::Dominator,
        }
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

/// The rules of a game. Start from [`Rules::default`] and set the fields that differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(default)]
pub struct Rules {
    /// Who may pass.
    pub skip: Skip,
}
