//! Goals, and how the steps of a proof change them.

use mbd_certificate::theorem::{Logarithm, level};
use mbd_certificate::{Bias, Bound};
use mbd_core::{Count, Player};

use super::runs::{Cut, MAX_TRACKS};
use crate::game::{Rules, Value};
use crate::rejection::{Result, need};

/// That the hero can enforce a bound in every instance of a position with runs.
#[derive(Clone, Copy)]
pub struct Goal {
    pub hero: Player,
    /// Whether the bound is an upper one.
    pub minimises: bool,
    /// The bound without its logarithm, unless it is infinite.
    constant: Option<i64>,
    pub rise: i64,
    pub period: i64,
    log: Option<Log>,
}

#[derive(Clone, Copy)]
struct Log {
    /// What a level adds to the bound: 1 or -1.
    sign: i64,
    unit: u16,
    /// The least level.
    floor: u32,
    gauges: [Option<i64>; MAX_TRACKS],
}

impl Log {
    fn level_of(&self, gauge: i64) -> u32 {
        level(gauge.try_into().unwrap_or(0), self.unit)
    }

    fn level(&self) -> u32 {
        self.gauges.iter().flatten().map(|&x| self.level_of(x)).fold(self.floor, u32::max)
    }

    /// Puts the gauges of at most two tracks in the place of one's.
    fn replace(&mut self, run: usize, gauges: &[Option<i64>]) {
        let (before, after) = (&self.gauges[..run], &self.gauges[run + 1..]);
        let mut all = before.iter().chain(gauges).chain(after).copied();
        self.gauges = std::array::from_fn(|_| all.next().flatten());
    }
}

/// The rules of every shape and case.
pub fn rules(count: Count) -> Rules {
    Rules { count, bias: Bias::default() }
}

impl Goal {
    /// What is stated of a position with this period and so many tracks.
    pub fn new(
        count: Count,
        hero: Player,
        (bound, rise, log): (Bound, u16, Option<&Logarithm>),
        (period, tracks): (usize, usize),
    ) -> Result<Self> {
        need!(bound != Bound::Infinite || rise == 0, "an infinite bound has a rise");
        let is_win = matches!(bound, Bound::Finite(0) | Bound::Infinite) && rise == 0;
        need!(
            count != Count::None || is_win,
            "nothing is counted, so a bound is 0 or inf, with no rise"
        );
        let constant = Self::constant(count, hero, bound.into());
        let mut goal = Self { rise: rise.into(), period: period as i64, ..constant };
        if let Some(Logarithm { falls, unit, gauges }) = log {
            let counts = count != Count::None && bound != Bound::Infinite;
            need!(counts, "a bound that counts no moves has a logarithm");
            let entries = gauges.len();
            need!(entries == tracks, "there are {entries} gauges for {tracks} tracks");
            let least = gauges.iter().take(MAX_TRACKS).flatten().min();
            need!(least.is_some(), "the logarithm has no gauge");
            need!(*unit > 0 && least >= Some(unit), "the unit is 0, or above a gauge");
            let gauges = std::array::from_fn(|r| gauges.get(r).copied().flatten().map(i64::from));
            let log = Log { sign: if *falls { -1 } else { 1 }, unit: *unit, floor: 0, gauges };
            goal.add(-log.sign * i64::from(log.level()));
            goal.log = Some(log);
        }
        Ok(goal)
    }

    /// One bound for every instance.
    pub fn constant(count: Count, hero: Player, bound: Value) -> Self {
        let constant = match bound {
            Value::Finite(moves) => Some(moves as i64),
            Value::Infinite => None,
        };
        let minimises = hero == rules(count).minimiser();
        Self { hero, minimises, constant, rise: 0, period: 1, log: None }
    }

    /// The goal for the instances that are multiples of a stride.
    pub fn with_stride(self, stride: usize) -> Self {
        Self { rise: self.rise * stride as i64, period: self.period * stride as i64, ..self }
    }

    /// The bound with no run stretched, unless it is infinite. It may be negative.
    pub fn base(&self) -> Option<i64> {
        Some(self.constant? + self.log.map_or(0, |log| log.sign * i64::from(log.level())))
    }

    /// The bound after each track is stretched by so many periods, or 0 if that is more.
    pub fn at(mut self, periods: &[usize]) -> Value {
        periods.iter().enumerate().for_each(|(run, &e)| self.stretch(run, e));
        self.base().map_or(Value::Infinite, |bound| Value::Finite(bound.try_into().unwrap_or(0)))
    }

    pub fn gauge(&self, run: usize) -> Option<i64> {
        *self.log.as_ref()?.gauges.get(run)?
    }

    /// Whether it has a logarithm that weakens it as the level rises.
    pub fn is_halvers(&self) -> bool {
        self.log.is_some_and(|log| (log.sign > 0) == self.minimises)
    }

    /// The gauge at which its level would be so much higher.
    pub fn threshold(&self, gain: i64) -> Option<i128> {
        // No gauge comes near 2⁶⁴, so a greater threshold is as good as this one.
        self.log.map(|log| i128::from(log.unit) << (i64::from(log.level()) + gain).min(64))
    }

    fn add(&mut self, moves: i64) {
        self.constant = self.constant.map(|constant| constant + moves);
    }

    /// A track is stretched by so many periods.
    pub fn stretch(&mut self, run: usize, periods: usize) {
        self.add(self.rise * periods as i64);
        if let Some(gauge) = self.log.as_mut().and_then(|log| log.gauges[run].as_mut()) {
            *gauge += self.period * periods as i64;
        }
    }

    /// A track is cut, but not by `halve`.
    pub fn cut(&mut self, Cut { run, keep }: Cut) {
        let (gauge, is_halvers) = (self.gauge(run), self.is_halvers());
        let Some(log) = &mut self.log else { return };
        let sides = keep.map(|columns| columns as i64);
        match (gauge, keep.iter().filter(|&&columns| columns > 0).count()) {
            (Some(x), 0) => {
                log.floor = log.floor.max(log.level_of(x));
                log.replace(run, &[]);
            }
            (Some(x), 2) if !is_halvers => {
                self.descend(run, sides.map(|side| side + (x - sides[0] - sides[1]).div_euclid(2)));
            }
            (_, tracks) => log.replace(run, &[gauge; 2][..tracks]),
        }
    }

    /// A track is cut in two by `halve`.
    pub fn halve(&mut self, run: usize) -> Result {
        match (self.gauge(run), &mut self.log) {
            (Some(x), Some(log)) => {
                need!(log.level_of(x) > 0, "the gauge {x} is less than twice its unit");
                self.descend(run, [x / 2; 2]);
            }
            (_, Some(log)) => log.replace(run, &[None; 2]),
            (_, None) => {}
        }
        Ok(())
    }

    /// Two tracks take one's place, a level lower.
    fn descend(&mut self, run: usize, gauges: [i64; 2]) {
        if self.is_halvers() {
            self.only(run);
        }
        let Some(log) = &mut self.log else { return };
        log.replace(run, &gauges.map(Some));
        log.floor = log.floor.saturating_sub(1);
        let sign = log.sign;
        self.add(sign);
    }

    /// The other tracks lose their gauges.
    pub fn only(&mut self, run: usize) {
        if let Some(log) = &mut self.log {
            log.gauges = std::array::from_fn(|r| log.gauges[r].filter(|_| r == run));
        }
    }
}
