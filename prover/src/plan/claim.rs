//! A bound on a word, and how it follows the word through the steps of a proof.

use mbd_core::{Count, Player};
use serde::{Deserialize, Serialize};

use crate::gauges::Gauges;
use crate::goal::{Slope, implies, is_infinite, plus};
use crate::word::Word;

/// A bound on every instance of a word.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Claim<'a> {
    pub slope: Slope,
    pub word: Word<'a>,
    pub mover: Player,
    /// The bound with no run stretched.
    pub bound: i32,
    #[serde(default)]
    pub gauges: Gauges,
    /// The greatest gauge of a run that has been written out.
    #[serde(skip)]
    floor: i32,
}

impl<'a> Claim<'a> {
    pub fn new(slope: Slope, word: Word<'a>, mover: Player, bound: i32, gauges: Gauges) -> Self {
        Self { slope, word, mover, bound, gauges, floor: 0 }
    }

    /// The gauge that sets the level while no run is stretched.
    pub fn gauge(&self) -> i32 {
        self.gauges.greatest().max(self.floor)
    }

    /// What the bound gains if the level is set by another gauge.
    pub fn change(&self, gauge: i32) -> i32 {
        self.slope.scale.map_or(0, |scale| scale.change(self.gauge(), gauge))
    }

    /// The weakest constant that is as strong as the bound of every instance.
    pub fn limit(&self) -> i32 {
        let rises = self.slope.is_gain(self.slope.rise) && !self.word.tracks.is_empty();
        let climbs = self.slope.is_keeper() && !self.gauges.is_empty();
        if rises || climbs { self.slope.win() } else { self.bound }
    }

    pub fn is_trivial(&self) -> bool {
        implies(self.slope.hero, self.slope.trivial(), self.limit())
    }

    /// The mover claims a vertex.
    pub(super) fn claim(&mut self, vertex: u8) {
        self.word.claim(self.mover, vertex);
        let spent = match (self.slope.count, self.mover) {
            (Count::Dominator, Player::Dominator) => -1,
            (Count::Staller, Player::Staller) => 1,
            _ => 0,
        };
        self.bound = plus(self.bound, spent);
        self.mover = self.mover.opponent();
    }

    pub(super) fn longer(&self, run: usize, periods: usize) -> Option<Self> {
        let columns = periods * self.slope.period;
        let gauges = self.gauges.grown(|other| if other == run { columns as i32 } else { 0 });
        let change = self.change(gauges.greatest().max(self.floor));
        let bound = plus(self.slope.raised(self.bound, periods as i32), change);
        Some(Self { word: self.word.clone().stretched(run, columns)?, bound, gauges, ..*self })
    }

    /// Writes a run out whole.
    pub(super) fn write_out(&mut self, run: usize) {
        self.word.replace(run, Vec::new());
        self.floor = self.floor.max(self.gauges.get(run).unwrap_or(0));
        self.gauges.replace(run, []);
    }

    /// Takes a column out of a run, whose sides stay runs if they have `least` columns.
    pub(super) fn divide(&mut self, run: usize, column: usize, least: usize, division: Division) {
        let (track, rows) = (self.word.tracks[run].clone(), self.word.motif.rows);
        let sides = [&track[..column * rows], &track[(column + 1) * rows..]];
        let is_run = |side: &&[u8]| side.len() >= least * rows;
        let columns = self.word.columns(run) as i32;
        self.word.replace(run, sides.into_iter().filter(is_run).map(<[u8]>::to_vec).collect());

        let (runs, whole) = (sides.into_iter().filter(is_run), self.gauges.get(run));
        let halves = division == Division::Halves;
        let is_halved = halves || (self.slope.is_keeper() && runs.clone().count() == 2);
        let (Some(scale), Some(whole), true) = (self.slope.scale, whole, is_halved) else {
            self.floor = self.floor.max(whole.unwrap_or(0));
            return self.gauges.replace(run, runs.map(|_| whole));
        };
        // The longer side of a keeper's run has at least half of the gauge.
        let beyond = (whole - columns + 1).div_euclid(2);
        let half =
            |side: &[u8]| if halves { whole / 2 } else { (side.len() / rows) as i32 + beyond };
        let before = self.gauge();
        self.gauges.replace(run, runs.map(|side| Some(half(side))));
        self.bound = plus(self.bound, scale.change(before, self.gauge()) + scale.sign);
    }

    /// If a keeper's level is set by one of several runs, the claim for each that it is that one.
    pub(super) fn longest(&self) -> Option<Vec<Self>> {
        let alone = |(run, gauge): (usize, i32)| {
            let each = (0..self.word.tracks.len()).map(|other| (other == run).then_some(gauge));
            let bound = plus(self.bound, self.change(gauge.max(self.floor)));
            Self { word: self.word.clone(), bound, gauges: Gauges(each.collect()), ..*self }
        };
        let applies = self.slope.is_keeper() && !is_infinite(self.bound);
        (applies && self.gauges.iter().count() > 1).then(|| self.gauges.iter().map(alone).collect())
    }
}

/// What is known of the two sides of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Division {
    /// The opponent chose them.
    Any,
    /// Each has half of the further periods.
    Halves,
}
