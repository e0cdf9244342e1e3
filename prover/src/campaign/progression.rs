//! Bounds along arithmetic progressions of n, and what they imply together.

use std::hash::{Hash, Hasher};

use mbd_core::Player;
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::gauges::Scale;
use crate::goal::{implies, is_infinite, plus};

/// The hero can enforce `bound` + k·`rise` at n = `from` + k·`step`, for every k ≥ 0, and what
/// a logarithm has gained since `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progression {
    pub hero: Player,
    pub from: usize,
    pub step: usize,
    pub bound: i32,
    pub rise: i32,
    #[serde(default)]
    pub log: Option<Term>,
}

/// The logarithm whose gauge is n + `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Term {
    pub scale: Scale,
    pub shift: i32,
}

impl Term {
    pub fn gauge(self, n: usize) -> i32 {
        n as i32 + self.shift
    }

    pub fn at(self, n: usize) -> i32 {
        self.scale.change(0, self.gauge(n))
    }
}

/// Stored notes hold fingerprints of linear bounds, in which an absent logarithm has no part.
impl Hash for Progression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.hero, self.from, self.step, self.bound, self.rise).hash(state);
        self.log.iter().for_each(|term| term.hash(state));
    }
}

impl Progression {
    pub fn at(self, n: usize) -> Option<i32> {
        let steps = n.checked_sub(self.from).filter(|gap| gap % self.step == 0)? / self.step;
        Some(self.part(steps, 1).bound)
    }

    /// Its part that begins some steps later, and takes every `stride`-th n.
    pub fn part(self, steps: usize, stride: usize) -> Self {
        let from = self.from + steps * self.step;
        let gained = self.log.map_or(0, |term| term.at(from) - term.at(self.from));
        Self {
            from,
            step: self.step * stride,
            bound: plus(self.bound, self.rise * steps as i32 + gained),
            rise: self.rise * stride as i32,
            ..self
        }
    }

    /// The part from level 0 on of a formula whose logarithm begins below 0. A term's never does.
    pub fn with_levels(self) -> Self {
        let Some(term) = self.log else { return self };
        let (unit, gauge) = (i32::from(term.scale.unit), term.gauge(self.from).max(1));
        let below = (0..).take_while(|doublings| gauge << doublings < unit).count() as i32;
        let later = self.part(((unit - gauge).max(0) as usize).div_ceil(self.step), 1);
        Self { bound: later.bound + term.scale.sign * below, ..later }
    }

    /// Whether, for all large n, it follows from the others.
    pub fn follows_from(self, others: &[Self]) -> bool {
        let others = others.iter().filter(|other| other.hero == self.hero);
        let period = others.clone().fold(self.step, |period, other| period.lcm(&other.step));
        let start = others.clone().map(|other| other.from).max().unwrap_or(0).div_ceil(self.step);
        let long_run = |it: Self, at: i32, step: usize| {
            let infinite = if is_infinite(at) { at } else { 0 };
            (infinite, it.rise * step as i32, it.log.map_or(0, |term| term.scale.sign), at)
        };
        (start..start + period / self.step).map(|steps| self.part(steps, 1)).all(|own| {
            let mut covering = others.clone().filter_map(|&it| Some((it, it.at(own.from)?)));
            covering.any(|(other, bound)| {
                let mine = long_run(own, own.bound, other.step);
                let is_comparable = own.log.zip(other.log).is_none_or(|(a, b)| a == b);
                is_comparable && implies(self.hero, long_run(other, bound, own.step), mine)
            })
        })
    }
}
