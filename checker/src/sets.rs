//! Sets of the vertices 0 to 255.

use std::collections::HashSet;
use std::ops::{BitAnd, BitOr, Sub};
use std::{array, fmt, iter};

use mbd_certificate::Vertices;

use crate::rejection::{Result, need};

/// So many sets are not worth hashing.
pub const FEW: usize = 256;

/// Vertex v is bit v mod 64 of word ⌊v/64⌋. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set([u64; 4]);

impl Set {
    pub const EMPTY: Self = Self([0; 4]);

    /// The vertices of a list, which may not repeat one.
    pub fn from_list(list: &Vertices) -> Result<Self> {
        let mut set = Self::EMPTY;
        for &v in &list.0 {
            need!(!set.has(v), "vertex {v} is repeated in a list");
            set.insert(v);
        }
        Ok(set)
    }

    pub fn of(vertices: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|v| set.insert(v));
        set
    }

    /// The vertices 0 to n−1.
    pub fn below(n: usize) -> Self {
        Self::of((0..=u8::MAX).take(n))
    }

    pub fn insert(&mut self, v: u8) {
        self.0[usize::from(v / 64)] |= 1 << (v % 64);
    }

    pub fn has(&self, v: u8) -> bool {
        self.0[usize::from(v / 64)] & (1 << (v % 64)) != 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The vertices, least first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let (mut i, mut word) = (0, self.0[0]);
        iter::from_fn(move || {
            while word == 0 {
                i += 1;
                word = *self.0.get(i)?;
            }
            let v = 64 * i + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(v as u8)
        })
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A set of `large` that contains no set of `small`, if there is one.
pub fn containing_none(large: &[Set], small: &[Set]) -> Option<Set> {
    if large.len().min(small.len()) > FEW {
        let equal: HashSet<_> = small.iter().collect();
        let rest = Vec::from_iter(large.iter().copied().filter(|set| !equal.contains(set)));
        return rest.chunks(64 * WORDS).find_map(|block| first_containing_none(block, small));
    }
    // A subset's least vertex lies in the superset, so the small sets are chained by their least
    // vertices, and only those chains are tried. A poor chain could only cause a false rejection.
    let mut first = [u32::MAX; 256];
    let mut chained = Vec::with_capacity(small.len());
    for (i, set) in (0..).zip(small) {
        // Every set contains the empty set, which has no least vertex.
        let least = usize::from(set.iter().next()?);
        chained.push((set, first[least]));
        first[least] = i;
    }
    let chain = |v: u8| {
        let link = |i: u32| chained.get(i as usize);
        iter::successors(link(first[usize::from(v)]), move |&&(_, next)| link(next))
    };
    let contains_one = |set: Set| set.iter().any(|v| chain(v).any(|&(&s, _)| set.contains(s)));
    large.iter().copied().find(|&set| !contains_one(set))
}

/// The words that hold a bit for each set of a block.
const WORDS: usize = 16;

/// [`containing_none`] for a block of sets, which are all compared with a small set at once.
fn first_containing_none(block: &[Set], small: &[Set]) -> Option<Set> {
    let (mut holders, mut open) = (vec![[0_u64; WORDS]; 256], [0_u64; WORDS]);
    for (i, set) in block.iter().enumerate() {
        open[i / 64] |= 1 << (i % 64);
        set.iter().for_each(|v| holders[usize::from(v)][i / 64] |= 1 << (i % 64));
    }
    let any = |bits: &[u64; WORDS]| bits.iter().fold(0, |all, word| all | word) != 0;
    for set in small {
        let supersets = set.iter().try_fold(open, |left, v| {
            Some(array::from_fn(|i| left[i] & holders[usize::from(v)][i])).filter(any)
        });
        if let Some(supersets) = supersets {
            open = array::from_fn(|i| open[i] & !supersets[i]);
            if !any(&open) {
                break;
            }
        }
    }
    (0..block.len()).find(|i| open[i / 64] >> (i % 64) & 1 == 1).map(|i| block[i])
}
