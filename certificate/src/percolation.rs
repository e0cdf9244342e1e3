//! What the lines about the percolation game say. `docs/percolation-certificates.md` defines them.

use serde::{Deserialize, Serialize};

use crate::lines::is_default;
use crate::strict;

/// The number of an earlier line of the same kind, and a symmetry to apply to it.
pub type Ref = (u64, u8);

/// A step of a proof that Breaker wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Enclosure {
    /// These edges cut the origin off.
    Cut(Vec<u16>),
    /// Breaker claims these edges, and then that enclosure applies.
    Take(Vec<u16>, Ref),
    /// Maker's next edge misses the zone of one of these.
    Any(Vec<Ref>),
}

/// That Maker survives for some rounds from one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Escape {
    /// The edges in a turn of Maker, and in one of Breaker.
    pub bias: [u8; 2],
    /// Maker's edges.
    pub maker: Vec<u16>,
    /// Breaker's edges.
    pub breaker: Vec<u16>,
    /// How many more Maker claims in this round.
    pub left: u16,
    /// Breaker has not won after so many more turns.
    pub rounds: u8,
    /// Why: a tree, in preorder.
    pub proof: Vec<Step>,
}

/// One node of an escape's proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// Two proofs follow: Breaker has claimed this edge, or he has not.
    Split(u16),
    /// Maker claims this edge.
    Move(u16),
    /// Breaker takes a turn, and names none of its edges yet.
    Wait,
    /// Closing: there are more paths than Breaker can cut.
    Flow,
    /// Closing: an earlier escape is no better for Maker.
    Use(Ref),
}

/// Which edges Maker may claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Any.
    Percolation,
    /// Those of the limited game.
    Limited,
    /// Those of the box-limited game.
    BoxLimited,
}

impl Kind {
    /// The game's name in the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Percolation => "percolation",
            Self::Limited => "limited",
            Self::BoxLimited => "box-limited",
        }
    }
}

/// Bounds on the round in which Breaker wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The game.
    #[serde(deserialize_with = "strict::word")]
    pub game: Kind,
    /// The edges in a turn of Maker, and in one of Breaker.
    pub bias: [u8; 2],
    /// Maker's extra edges in the first round.
    pub boost: u8,
    /// The value is at least this.
    pub lower: u32,
    /// The line that proves `lower`, unless that is 1.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub escape: Option<u64>,
    /// The value is at most this.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub upper: Option<u32>,
    /// The line that proves `upper`.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub enclosure: Option<u64>,
}

strict::word_or_key!(
    Step, "a step",
    "wait" => Wait, "flow" => Flow;
    Split => Step::Split, Move => Step::Move, Use => Step::Use
);
