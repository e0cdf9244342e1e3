//! What the lines about the limited games say. `docs/percolation-certificates.md` defines them.

use serde::{Deserialize, Serialize};

use crate::percolation::{Kind, Ref};
use crate::strict;

/// A bound on one position: the fields of both a trap and a refuge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    /// The game, which must be a limited one.
    #[serde(deserialize_with = "strict::word")]
    pub game: Kind,
    /// The edges that Maker gains in a round, and those in a turn of Breaker.
    pub bias: [u8; 2],
    /// Maker's edges.
    pub maker: Vec<u16>,
    /// Breaker's edges.
    pub breaker: Vec<u16>,
    /// The edges that Maker has gained and not spent.
    pub bank: u8,
    /// The number of Breaker's turns that the bound speaks of.
    pub rounds: u8,
    /// The earlier lines that answer the mover's options.
    pub uses: Vec<Ref>,
}
