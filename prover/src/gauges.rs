//! The logarithmic term of a bound: it moves by 1 whenever the greatest gauge of a run doubles.

use mbd_certificate::theorem::{Logarithm, PieceLog, level};
use mbd_core::Count;
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::goal::sign;

/// What the logarithms of one proof have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Scale {
    /// What a level adds to a bound: 1 or −1.
    pub sign: i32,
    /// The gauge at which level 0 begins.
    pub unit: u16,
}

impl Scale {
    pub fn level(self, gauge: i32) -> i32 {
        level(gauge.max(0) as u64, self.unit) as i32
    }

    /// What a bound gains as its greatest gauge goes from one number to another.
    pub fn change(self, from: i32, to: i32) -> i32 {
        self.sign * (self.level(to) - self.level(from))
    }

    /// The gauge at which the level next rises.
    pub fn next_step(self, gauges: &Gauges) -> i64 {
        i64::from(self.unit) << (self.level(gauges.greatest()) + 1)
    }

    /// The least slack with which the level of `follower` keeps up with that of `leader` as the runs
    /// stretch, by the format's rule; unless none is enough.
    pub fn slack(self, period: usize, leader: &Gauges, follower: &Gauges) -> Option<i32> {
        let (first, own) = (self.next_step(leader), self.next_step(follower));
        let keeps_up = |slack: &i32| {
            let threshold = first << slack;
            let grain = (period as i64).gcd(&threshold).gcd(&own);
            let off =
                |threshold, gauge: i32| threshold - i64::from(gauge).div_euclid(grain) * grain;
            leader.iter().all(|(run, gauge)| {
                let is_near = |other| off(own, other) <= off(threshold, gauge);
                own <= threshold && follower.get(run).is_some_and(is_near)
            })
        };
        (0..u16::BITS as i32).find(keeps_up)
    }

    pub fn in_piece(self, count: Count, gauge: i32) -> PieceLog {
        PieceLog { falls: self.sign != sign(count), unit: self.unit, gauge: gauge as u16 }
    }

    /// The logarithm of a shape or a case, if one of its runs has a gauge.
    pub fn written(self, count: Count, gauges: &Gauges) -> Option<Logarithm> {
        let PieceLog { falls, unit, .. } = self.in_piece(count, 0);
        let each = gauges.0.iter().map(|gauge| gauge.map(|gauge| gauge as u16));
        (!gauges.is_empty()).then(|| Logarithm { falls, unit, gauges: each.collect() })
    }
}

/// For each run its gauge, if it has one. Each new column adds 1. A linear bound may list no runs.
#[derive(Clone, Default, Debug, Serialize, Deserialize)]
pub(crate) struct Gauges(pub Vec<Option<i32>>);

impl Gauges {
    pub fn get(&self, run: usize) -> Option<i32> {
        *self.0.get(run)?
    }

    /// Each run that has a gauge, and that gauge.
    pub fn iter(&self) -> impl Iterator<Item = (usize, i32)> {
        self.0.iter().enumerate().filter_map(|(run, &gauge)| Some((run, gauge?)))
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn greatest(&self) -> i32 {
        self.iter().map(|(_, gauge)| gauge).max().unwrap_or(0)
    }

    /// The gauges after each run has gained so many columns.
    pub fn grown(&self, columns: impl Fn(usize) -> i32) -> Self {
        Self(self.0.iter().enumerate().map(|(run, &gauge)| Some(gauge? + columns(run))).collect())
    }

    /// Puts other runs in the place of one.
    pub fn replace(&mut self, run: usize, gauges: impl IntoIterator<Item = Option<i32>>) {
        if !self.0.is_empty() {
            self.0.splice(run..=run, gauges);
        }
    }
}
