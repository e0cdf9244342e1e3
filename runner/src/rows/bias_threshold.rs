//! The least bias with which one player wins against the other's given bias.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use mbd_engine::{Bias, Bounds, Player, Value};
use serde::{Deserialize, Serialize};

/// A bias threshold, such as `dominator_bias(2)` or `staller_bias_s(1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BiasThreshold {
    /// Whose least winning bias is sought.
    pub player: Player,
    /// The other player's bias.
    pub against: NonZeroU8,
    /// Who starts.
    pub first: Player,
}

/// What the games played so far say of a bias threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// The interval that it lies in.
    pub bounds: Bounds,
    /// The game below it, which the player loses. There is none below 1.
    pub lost: Option<Bias>,
    /// The game at its upper bound, which the player wins. There is none at `inf`.
    pub won: Option<Bias>,
}

impl Bracket {
    /// The games whose winners prove the bounds: these are what a certificate has to hold.
    pub fn sides(self) -> impl Iterator<Item = Bias> {
        self.lost.into_iter().chain(self.won)
    }
}

impl BiasThreshold {
    /// Finds the threshold on a board of `order` vertices. `winner` tells who wins at a bias when
    /// `self.first` starts; once it answers `None`, the search ends with the bounds that it has.
    ///
    /// A larger bias never hurts. The winner at bias k follows the same strategy at k + 1, claims
    /// any further vertex in each turn, and imagines it free. Where the strategy calls for a vertex
    /// that is already theirs, they claim another. The opponent's real turns are legal in the
    /// imagined game, once a turn that ran out of vertices is filled up, and the winner holds all
    /// that they hold there. So a loss at k − 1 and a win at k prove that the threshold is k.
    ///
    /// From bias `order` on, one turn takes every free vertex, so these games are all the same,
    /// and a loss there proves `inf`. That game is tried as soon as bias 1 has lost. No bias passes
    /// 255, so a player who starts on 256 vertices and loses even then is left with `[256, inf]`.
    ///
    /// # Errors
    /// The first of `winner`.
    pub fn search<E>(
        self,
        order: usize,
        mut winner: impl FnMut(Bias) -> Result<Option<Player>, E>,
    ) -> Result<Bracket, E> {
        // The second player finds a vertex gone, unless the first passes, which never helps.
        let enough = order.saturating_sub(usize::from(order > 255 && self.first != self.player));
        let most = u8::try_from(enough.max(1)).unwrap_or(u8::MAX);
        let bounds = Bounds { lower: Value::Finite(1), upper: Value::Infinite };
        let mut bracket = Bracket { bounds, lost: None, won: None };
        for own in [1, most].into_iter().chain(2..most).filter_map(NonZeroU8::new) {
            let (bias, number) = (self.bias(own), u32::from(own.get()));
            let Some(winner) = winner(bias)? else { break };
            if winner == self.player {
                (bracket.bounds.upper, bracket.won) = (Value::Finite(number), Some(bias));
            } else if usize::from(own.get()) >= enough {
                (bracket.bounds.lower, bracket.lost) = (Value::Infinite, Some(bias));
            } else {
                (bracket.bounds.lower, bracket.lost) = (Value::Finite(number + 1), Some(bias));
            }
            if bracket.bounds.exact().is_some() || bracket.lost == Some(self.bias(NonZeroU8::MAX)) {
                break;
            }
        }
        Ok(bracket)
    }

    /// The game in which the player has bias `own`.
    pub(crate) fn bias(self, own: NonZeroU8) -> Bias {
        match self.player {
            Player::Dominator => Bias { dominator: own, staller: self.against },
            Player::Staller => Bias { dominator: self.against, staller: own },
        }
    }
}

impl fmt::Display for BiasThreshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = if self.first == Player::Staller { "_s" } else { "" };
        write!(f, "{}_bias{start}({})", self.player, self.against)
    }
}

impl FromStr for BiasThreshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WORDS: &str = "expected dominator_bias(B), staller_bias(A), or either with _s before \
                             the bracket if Staller starts";
        let call = text.trim().strip_suffix(')').and_then(|call| call.split_once('('));
        let (word, against) = call.ok_or(WORDS)?;
        let (player, first) = match word.trim_end() {
            "dominator_bias" => (Player::Dominator, Player::Dominator),
            "dominator_bias_s" => (Player::Dominator, Player::Staller),
            "staller_bias" => (Player::Staller, Player::Dominator),
            "staller_bias_s" => (Player::Staller, Player::Staller),
            _ => return Err(WORDS),
        };
        let against = against.trim().parse().map_err(|_| "a bias is a number from 1 to 255")?;
        Ok(Self { player, against, first })
    }
}
