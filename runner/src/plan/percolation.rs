//! From a request with ranges to the checked games that it means.

use std::fmt;

use itertools::iproduct;
use mbd_percolation::{Game, Kind, MAX_BIAS, MAX_ROUNDS, Solver};
use serde::{Deserialize, Serialize};

use super::ranges::numbers;
use crate::error::Error;
use crate::rows::percolation::{Row, kind};

/// A request for every combination of some biases and boosts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// `M:B`, in which either number may be a range.
    pub bias: String,
    /// A number or a range.
    pub boost: String,
    /// What restricts the players.
    pub game: Kind,
    /// A game that Maker survives for this many rounds is left at that.
    pub max_rounds: u32,
    /// Whether every row needs a checked certificate.
    pub verify: bool,
}

/// One game, and what is wanted of its row.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// The game.
    pub game: Game,
    pub(crate) max_rounds: u32,
    pub(crate) verify: bool,
}

impl Task {
    /// Whether a search has nothing to add to `row`.
    pub(crate) fn is_searched(&self, row: &Row) -> bool {
        row.value().is_some() || row.lower > self.max_rounds
    }

    /// Whether `row` needs no more work.
    pub(crate) fn is_settled_by(&self, row: &Row) -> bool {
        self.is_searched(row) && (row.proof.is_some() || !self.verify)
    }
}

impl Request {
    /// The games, the likely quickest first: by rising boost and Maker's bias, and falling
    /// Breaker's bias.
    pub fn tasks(&self) -> Result<Vec<Task>, Error> {
        let &Self { game: kind, max_rounds, verify, .. } = self;
        if !(1..=MAX_ROUNDS).contains(&max_rounds) {
            return Err(Error::about("--max-rounds", format!("it is from 1 to {MAX_ROUNDS}")));
        }
        let (makers, breakers) = self.bias.split_once(':').ok_or_else(|| {
            Error::about("--bias", "expected Maker's and Breaker's, such as 1:2 or 1..2:4..6")
        })?;
        let numbers =
            |option, text| numbers(text, MAX_BIAS).map_err(|why| Error::about(option, why));
        let (makers, breakers) = (numbers("--bias", makers)?, numbers("--bias", breakers)?);
        iproduct!(numbers("--boost", &self.boost)?, makers, breakers.into_iter().rev())
            .map(|(boost, maker, breaker)| {
                let game = Game { kind, maker, breaker, boost };
                Ok(Task { game, max_rounds: max_rounds.min(Solver::horizon(game)?), verify })
            })
            .collect()
    }
}

/// As its user would have typed it.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            (self.boost != "0").then(|| format!("--boost {}", self.boost)),
            (self.game != Kind::Percolation).then(|| format!("--{}", kind(self.game))),
            (self.max_rounds != MAX_ROUNDS).then(|| format!("--max-rounds {}", self.max_rounds)),
            self.verify.then(|| "--verify".to_owned()),
        ];
        write!(f, "percolation solve --bias {}", self.bias)?;
        options.iter().flatten().try_for_each(|option| write!(f, " {option}"))
    }
}
