//! The games that can be solved.

use mbd_certificate::{Line, percolation as format};
use serde::{Deserialize, Serialize};

use crate::{Error, Rounds};

/// The largest bias, and the largest boost, of a game that is solved.
pub const MAX_BIAS: u32 = 24;
/// The most rounds that a search looks ahead.
pub const MAX_ROUNDS: u32 = 30;

/// What restricts the players.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Nothing: both may claim any free edge.
    #[default]
    Percolation,
    /// Maker's edges stay connected to the origin, and she may save edges for later.
    Limited,
    /// The same with box-connected in place of connected.
    BoxLimited,
}

/// A game. Maker starts, and Breaker wins when he has cut the origin off from infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Game {
    /// What restricts the players.
    pub kind: Kind,
    /// Maker's edges a round.
    pub maker: u32,
    /// Breaker's edges a round.
    pub breaker: u32,
    /// Maker's extra edges in the first round.
    pub boost: u32,
}

impl Game {
    /// Checks that no bias is 0, and that neither a bias nor the boost is past [`MAX_BIAS`].
    pub fn validate(self) -> Result<(), Error> {
        if self.maker == 0 || self.breaker == 0 {
            return Err(Error::Input(
                "a bias of 0 makes no game: each player needs an edge a round".into(),
            ));
        }
        if self.maker.max(self.breaker).max(self.boost) > MAX_BIAS {
            return Err(Error::Input(format!("the limit for a bias or a boost is {MAX_BIAS}")));
        }
        Ok(())
    }

    /// Its kind and bias, as a certificate writes them.
    pub(crate) fn written(self) -> (format::Kind, [u8; 2]) {
        let kind = match self.kind {
            Kind::Percolation => format::Kind::Percolation,
            Kind::Limited => format::Kind::Limited,
            Kind::BoxLimited => format::Kind::BoxLimited,
        };
        (kind, [self.maker as u8, self.breaker as u8])
    }

    /// The last line of a certificate, given the numbers of the lines that prove the two bounds.
    pub(crate) fn claim(self, bounds: Rounds, [escape, enclosure]: [Option<u64>; 2]) -> Line {
        let ((game, bias), Rounds { lower, upper }) = (self.written(), bounds);
        let boost = self.boost as u8;
        Line::Percolation(format::Claim { game, bias, boost, lower, escape, upper, enclosure })
    }
}
