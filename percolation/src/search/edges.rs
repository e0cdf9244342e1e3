//! Sets of edges, in `W` machine words.

use std::ops::{BitAnd, BitOr, Sub};

use mbd_core::Popcount;

use super::grid::{GRID, Id};

/// A subset of the first `64 * W` edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edges<const W: usize>([u64; W]);

impl<const W: usize> Edges<W> {
    pub const NONE: Self = Self([0; W]);

    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.0[usize::from(id) / 64 % W] >> (id % 64) & 1 == 1
    }

    /// Puts an edge in, or takes it out.
    #[inline]
    pub fn flip(&mut self, id: Id) {
        self.0[usize::from(id) / 64 % W] ^= 1 << (id % 64);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.popcount()).sum()
    }

    /// The members among the 64 edges nearest to the origin.
    #[inline]
    pub fn innermost(&self) -> u64 {
        self.0[0]
    }

    /// The edges, from the origin outwards. Folding is much quicker than stepping.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Id> {
        (0..).zip(self.0).flat_map(|(index, mut word): (Id, u64)| {
            std::iter::from_fn(move || {
                let bit = word.trailing_zeros() as Id;
                word &= word.checked_sub(1)?;
                Some(64 * index + bit)
            })
        })
    }

    pub fn turned(self, symmetry: u8) -> Self {
        let facts = &GRID.edges;
        self.iter().map(|id| facts[usize::from(id)].images[usize::from(symmetry)]).collect()
    }
}

/// No edge may come twice.
impl<const W: usize> FromIterator<Id> for Edges<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut edges = Self::NONE;
        ids.into_iter().for_each(|id| edges.flip(id));
        edges
    }
}

/// An operator on sets, from what it does to each pair of words.
macro_rules! wordwise {
    ($operator:ident, $method:ident, $word:expr) => {
        impl<const W: usize> $operator for Edges<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| $word(self.0[index], other.0[index])))
            }
        }
    };
}

wordwise!(BitOr, bitor, u64::bitor);
wordwise!(BitAnd, bitand, u64::bitand);
wordwise!(Sub, sub, |a: u64, b: u64| a & !b);
