//! What is known about one percolation game, and how two pieces of knowledge combine.

use mbd_core::Rounds;
use mbd_engine::{Bounds, Value};
use mbd_percolation::{Game, Kind};
use serde::{Deserialize, Serialize};

use super::{Certified, Work, tighter};
use crate::error::Error;

/// All that has been proven about the round in which Breaker wins, and the work over all runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The game.
    pub game: Game,
    /// Maker survives every round before this one.
    pub lower: u32,
    /// Breaker wins by this round, if he is known to win.
    pub upper: Option<u32>,
    /// Present once the checker has accepted a proof of these very bounds.
    pub proof: Option<Certified>,
    /// The positions expanded.
    pub nodes: u64,
    /// The wall-clock time.
    pub seconds: f64,
    /// The release that last tightened the bounds.
    pub version: String,
    /// The positions that this run expanded.
    #[serde(skip)]
    pub new_nodes: u64,
}

/// The name of a kind of game, as in a row's field `game`.
pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Percolation => "percolation",
        Kind::Limited => "limited",
        Kind::BoxLimited => "box-limited",
    }
}

/// A game's bias, as `M:B`.
pub fn bias(game: Game) -> String {
    format!("{}:{}", game.maker, game.breaker)
}

/// A game in words, such as `percolation 1:2, boost 1`. No two games share a name.
pub fn name(game: Game) -> String {
    let boost = if game.boost == 0 { String::new() } else { format!(", boost {}", game.boost) };
    format!("{} {}{boost}", kind(game.kind), bias(game))
}

impl Row {
    /// These bounds, at no cost and with no proof.
    pub(crate) fn new(game: Game, Rounds { lower, upper }: Rounds) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { game, lower, upper, proof: None, nodes: 0, seconds: 0.0, version, new_nodes: 0 }
    }

    /// The round of Breaker's winning move, if it is known.
    pub fn value(&self) -> Option<u32> {
        self.upper.filter(|&upper| upper == self.lower)
    }

    /// The proven interval, which ends at infinity while Maker may win.
    pub fn bounds(&self) -> Bounds {
        let upper = self.upper.map_or(Value::Infinite, Value::Finite);
        Bounds { lower: Value::Finite(self.lower), upper }
    }

    pub(crate) fn rounds(&self) -> Rounds {
        Rounds { lower: self.lower, upper: self.upper }
    }

    /// Whether both rows give one game the same bounds.
    pub(crate) fn states(&self, other: &Self) -> bool {
        (self.game, self.rounds()) == (other.game, other.rounds())
    }

    pub(crate) fn work(&self) -> Work {
        Work { nodes: self.nodes, seconds: self.seconds }
    }

    /// Takes the tighter bounds, and a proof of them if either row has one. Work is a running
    /// total, so the larger counts.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<(), Error> {
        let met = tighter(self.bounds(), other.bounds(), name(self.game))?;
        let lower = if met.lower == self.bounds().lower { self.lower } else { other.lower };
        let upper = if met.upper == self.bounds().upper { self.upper } else { other.upper };
        let both = Rounds { lower, upper };
        if self.rounds() != both {
            self.version.clone_from(&other.version);
            self.proof = None;
        }
        if other.rounds() == both && other.proof.is_some() {
            self.proof.clone_from(&other.proof);
        }
        (self.lower, self.upper) = (lower, upper);
        self.nodes = self.nodes.max(other.nodes);
        self.seconds = self.seconds.max(other.seconds);
        Ok(())
    }
}
