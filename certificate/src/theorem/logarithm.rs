//! The logarithmic term of a bound.

use serde::{Deserialize, Serialize};

use crate::lines::is_default;

/// The greatest k with `unit`·2ᵏ ≤ `gauge`, or 0 if there is none.
pub fn level(gauge: u64, unit: u16) -> u32 {
    gauge.checked_div(unit.into()).and_then(u64::checked_ilog2).unwrap_or(0)
}

/// The bound of a shape or a case moves by 1 with the greatest [`level`] of a track's gauge.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logarithm {
    /// Whether the bound falls as the level rises.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: bool,
    /// The gauge at which level 0 begins.
    pub unit: u16,
    /// For each track, its gauge before it is stretched, if it has one. Each new column adds 1.
    pub gauges: Vec<Option<u16>>,
}

impl Logarithm {
    /// The level after each track has gained so many columns. One that is not listed gains none.
    pub fn level(&self, added: &[usize]) -> u32 {
        let gauges = self.gauges.iter().zip(added.iter().chain(std::iter::repeat(&0)));
        let grown = gauges.filter_map(|(gauge, &more)| Some(u64::from((*gauge)?) + more as u64));
        level(grown.max().unwrap_or(0), self.unit)
    }

    /// What those columns add to the bound.
    pub fn change(&self, added: &[usize]) -> i64 {
        let gained = i64::from(self.level(added) - self.level(&[]));
        if self.falls { -gained } else { gained }
    }
}

/// A [`Logarithm`] in a piece, whose one gauge grows with n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceLog {
    /// Whether the bound falls as the level rises.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: bool,
    /// The gauge at which level 0 begins.
    pub unit: u16,
    /// The gauge at the piece's first n.
    pub gauge: u16,
}

impl From<PieceLog> for Logarithm {
    fn from(PieceLog { falls, unit, gauge }: PieceLog) -> Self {
        Self { falls, unit, gauges: vec![Some(gauge)] }
    }
}
