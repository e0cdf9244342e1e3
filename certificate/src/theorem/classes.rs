//! A piece as formulas in n. No checker reads it so.

use mbd_core::{Class, Logarithm, Value};

use super::{Piece, PieceLog};
use crate::Bound;

impl Piece {
    /// Its lower and its upper bound, which hold up to its last n.
    ///
    /// A bound that would fall below 0 is stated without its fall: as 0, if it is the lower one.
    pub fn classes(&self) -> [Class; 2] {
        let (from, step) = (u64::from(self.from), u64::from(self.step));
        let class = |bound: Bound, rise: u16, log: Option<PieceLog>| {
            let log =
                log.filter(|_| bound != Bound::Infinite).map(|PieceLog { falls, unit, gauge }| {
                    Logarithm::new(falls, i128::from(gauge) - i128::from(from), unit.max(1).into())
                });
            Class { from, step, value: bound.into(), rise: rise.into(), log }
        };
        let zero = Class { from, step, value: Value::Finite(0), rise: 0, log: None };
        let stands =
            |class: &Class| class.log.is_none() || zero.stays_below(*class, self.to.map(u64::from));
        let lower = class(self.lower, self.lower_rise, self.lower_log);
        let upper = class(self.upper, self.upper_rise, self.upper_log);
        let upper = if stands(&upper) { upper } else { Class { log: None, ..upper } };
        [if stands(&lower) { lower } else { zero }, upper]
    }
}
