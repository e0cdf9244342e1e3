//! The sets of a game that may have thousands of vertices.

use std::collections::HashSet;

use mbd_core::Player::{self, Dominator, Staller};

use crate::induction::instance::Name;

const END: Name = Name::MAX;

/// One list, with `END` after each set: a long strip is imagined in thousands of games at once.
#[derive(Clone)]
pub struct Sets(Vec<Name>);

impl Sets {
    pub fn new(sets: impl IntoIterator<Item = impl IntoIterator<Item = Name>>) -> Self {
        let mut all = Vec::new();
        for set in sets {
            let start = all.len();
            all.extend(set);
            all[start..].sort_unstable();
            all.push(END);
        }
        all.shrink_to_fit();
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Name]> {
        self.0.split_inclusive(|&v| v == END).map(|set| &set[..set.len() - 1])
    }

    /// With repeats.
    pub fn vertices(&self) -> impl Iterator<Item = Name> {
        self.0.iter().copied().filter(|&v| v != END)
    }

    pub fn has(&self, v: Name) -> bool {
        self.0.contains(&v)
    }

    pub fn winner(&self) -> Option<Player> {
        let Some(&first) = self.0.first() else { return Some(Dominator) };
        let pairs = self.0.iter().zip(&self.0[1..]);
        let has_empty = pairs.fold(first == END, |found, (a, b)| found | (a & b == END));
        has_empty.then_some(Staller)
    }

    pub fn give(&mut self, player: Player, v: Name) {
        while let Some(place) = self.0.iter().position(|&u| u == v) {
            let (before, after) = self.0.split_at(place);
            let start = before.iter().rposition(|&u| u == END).map_or(0, |end| end + 1);
            let end = place + after.iter().take_while(|&&u| u != END).count();
            self.0.drain(if player == Dominator { start..=end } else { place..=place });
        }
    }

    /// A vertex with the greatest sum of 2^−size over its distinct sets.
    pub fn heaviest(&self) -> Option<Name> {
        let (last, longest) = (self.vertices().max()?, self.iter().map(<[_]>::len).max()?);
        // Each sum's binary digits, which floating point would round.
        let mut sums = vec![vec![0_u32; longest + 1]; usize::from(last) + 1];
        for set in HashSet::<_>::from_iter(self.iter()) {
            set.iter().for_each(|&v| sums[usize::from(v)][set.len()] += 1);
        }
        for digits in &mut sums {
            for place in (1..digits.len()).rev() {
                digits[place - 1] += digits[place] / 2;
                digits[place] %= 2;
            }
        }
        (0..=last).max_by_key(|&v| &sums[usize::from(v)])
    }
}
