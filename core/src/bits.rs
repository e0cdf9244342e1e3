//! Small sets of vertices, or of sets, in `W` machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Popcount;

/// A subset of `0..64 * W`. Iterating takes the members out, smallest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    /// No members.
    pub const EMPTY: Self = Self([0; W]);
    /// Every index.
    pub const ALL: Self = Self([u64::MAX; W]);

    /// The set of these members.
    #[inline]
    pub fn of(members: &[usize]) -> Self {
        members.iter().copied().collect()
    }

    /// Adds a member.
    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    /// Takes a member out, if it is there.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// Whether `other` is a subset.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The set of one member.
    #[inline]
    pub fn one(index: usize) -> Self {
        let mut words = [0; W];
        if let [low, high] = &mut words[..] {
            let both = 1u128 << (index % 128);
            (*low, *high) = (both as u64, (both >> 64) as u64);
            return Self(words);
        }
        for (place, word) in words.iter_mut().enumerate() {
            *word = u64::from(W == 1 || place == index / 64) << (index % 64);
        }
        Self(words)
    }

    /// This set or the empty one, without a branch.
    #[inline]
    pub fn when(self, keep: bool) -> Self {
        self & Self([u64::from(keep).wrapping_neg(); W])
    }

    /// Whether it is a member.
    #[inline]
    pub fn has(self, index: usize) -> bool {
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    /// Whether it has no members.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether they share a member.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The number of members.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.popcount() as usize).sum()
    }

    /// The smallest member of a set that is not empty.
    #[inline]
    pub fn first(mut self) -> usize {
        self.next().unwrap_or(0)
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if let [low, high] = &mut self.0[..] {
            // As one number, two words need no branch between them.
            let both = u128::from(*low) | u128::from(*high) << 64;
            let rest = both & both.checked_sub(1)?;
            (*low, *high) = (rest as u64, (rest >> 64) as u64);
            return Some(both.trailing_zeros() as usize);
        }
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + bit);
            }
        }
        None
    }

    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut result: B, mut step: F) -> B {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                result = step(result, 64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        result
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |bits, index| bits | Self::one(index))
    }
}

macro_rules! operator {
    ($op:ident, $method:ident, $assign:ident, $assign_method:ident, $word:expr) => {
        impl<const W: usize> $op for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..W {
                    self.0[index] = $word(self.0[index], other.0[index]);
                }
                self
            }
        }

        impl<const W: usize> $assign for Bits<W> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign, u64::bitand);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, u64::bitor);
operator!(Sub, sub, SubAssign, sub_assign, |a: u64, b: u64| a & !b);
