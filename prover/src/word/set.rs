//! Sets of vertices.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Set([u128; 2]);

impl Set {
    pub const EMPTY: Self = Self([0; 2]);

    pub fn of(vertices: &[u8]) -> Self {
        vertices.iter().copied().collect()
    }

    pub fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::EMPTY, |all, &set| all | set)
    }

    pub fn has(self, vertex: u8) -> bool {
        self.0[usize::from(vertex / 128)] >> (vertex % 128) & 1 == 1
    }

    pub fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    pub fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }

    pub fn contains(self, other: Self) -> bool {
        self & other == other
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let half = self.0.iter().position(|&half| half != 0)?;
            let vertex = 128 * half as u8 + self.0[half].trailing_zeros() as u8;
            self.0[half] &= self.0[half] - 1;
            Some(vertex)
        })
    }

    pub fn renamed(self, names: &[u8]) -> Self {
        self.iter().map(|vertex| names[usize::from(vertex)]).collect()
    }
}

/// Sorts the sets, and drops each that contains another.
pub(crate) fn keep_minimal(sets: &mut Vec<Set>) {
    sets.sort_unstable();
    sets.dedup();
    let all = sets.clone();
    sets.retain(|&set| !all.iter().any(|&other| other != set && set.contains(other)));
}

/// Puts together the sets that are connected through their vertices: the vertices of each part.
pub(crate) fn spans(sets: impl Iterator<Item = Set>) -> Vec<Set> {
    let mut parts: Vec<Set> = Vec::new();
    for set in sets {
        let joined = parts.extract_if(.., |part| part.meets(set)).fold(set, BitOr::bitor);
        parts.push(joined);
    }
    parts
}

impl FromIterator<u8> for Set {
    fn from_iter<I: IntoIterator<Item = u8>>(vertices: I) -> Self {
        let mut set = Self::EMPTY;
        for vertex in vertices {
            set.0[usize::from(vertex / 128)] |= 1 << (vertex % 128);
        }
        set
    }
}

macro_rules! operator {
    ($op:ident, $method:ident, $half:expr) => {
        impl $op for Set {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self([$half(self.0[0], other.0[0]), $half(self.0[1], other.0[1])])
            }
        }
    };
}

operator!(BitAnd, bitand, u128::bitand);
operator!(BitOr, bitor, u128::bitor);
operator!(Sub, sub, |a: u128, b: u128| a & !b);
