//! Bounds along arithmetic progressions of n, and what they imply together.

use mbd_core::Player;
use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::goal::{INFINITE, implies, plus};

/// The hero can enforce `bound` + k·`rise` at n = `from` + k·`step`, for every k ≥ 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Progression {
    pub hero: Player,
    pub from: usize,
    pub step: usize,
    pub bound: i32,
    pub rise: i32,
}

impl Progression {
    pub fn at(self, n: usize) -> Option<i32> {
        let steps = n.checked_sub(self.from).filter(|gap| gap % self.step == 0)? / self.step;
        Some(plus(self.bound, self.rise * steps as i32))
    }

    /// Its part that begins some steps later, and takes every `stride`-th n.
    pub fn part(self, steps: usize, stride: usize) -> Self {
        Self {
            from: self.from + steps * self.step,
            step: self.step * stride,
            bound: plus(self.bound, self.rise * steps as i32),
            rise: self.rise * stride as i32,
            ..self
        }
    }

    /// Whether, for all large n, it follows from the others.
    pub fn follows_from(self, others: &[Self]) -> bool {
        let others = others.iter().filter(|other| other.hero == self.hero);
        let period = others.clone().fold(self.step, |period, other| period.lcm(&other.step));
        let start = others.clone().map(|other| other.from).max().unwrap_or(0).div_ceil(self.step);
        let long_run = |it: Self, at: i32, step: usize| (at == INFINITE, it.rise * step as i32, at);
        (start..start + period / self.step).map(|steps| self.part(steps, 1)).all(|own| {
            let mut covering = others.clone().filter_map(|&it| Some((it, it.at(own.from)?)));
            covering.any(|(other, bound)| {
                let mine = long_run(own, own.bound, other.step);
                implies(self.hero, long_run(other, bound, own.step), mine)
            })
        })
    }
}
