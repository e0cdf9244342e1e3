//! What is known about one position.

/// Two intervals: value `i` lies in `lower[i]..=upper[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The proven lower bounds.
    pub lower: [u8; 2],
    /// The proven upper bounds.
    pub upper: [u8; 2],
}

impl Entry {
    /// The entry that claims nothing.
    pub const UNKNOWN: Entry = Entry { lower: [0; 2], upper: [u8::MAX; 2] };

    /// The tighter of each of the four bounds.
    #[inline]
    #[must_use]
    pub fn meet(self, other: Entry) -> Entry {
        Entry {
            lower: [0, 1].map(|i| self.lower[i].max(other.lower[i])),
            upper: [0, 1].map(|i| self.upper[i].min(other.upper[i])),
        }
    }

    pub(crate) fn is_contradictory(self) -> bool {
        self.lower[0] > self.upper[0] || self.lower[1] > self.upper[1]
    }

    pub(crate) fn to_bytes(self) -> [u8; 4] {
        [self.lower[0], self.lower[1], self.upper[0], self.upper[1]]
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Entry {
        Entry { lower: [bytes[0], bytes[1]], upper: [bytes[2], bytes[3]] }
    }
}

/// An entry with its key and what it cost to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub key: u128,
    pub entry: Entry,
    /// The number of binary digits of the node count.
    pub effort: u8,
}

impl Bound {
    /// Combines two bounds on one key.
    pub fn meet(self, other: Bound) -> Bound {
        Bound { entry: self.entry.meet(other.entry), effort: self.effort.max(other.effort), ..self }
    }
}

/// The greatest [`Bound::effort`].
pub(crate) const MOST_EFFORT: usize = 64;

/// Puts a node count on the scale of [`Bound::effort`].
pub(crate) fn effort(work: u64) -> u8 {
    (u64::BITS - work.leading_zeros()) as u8
}

/// Scales well-mixed bits to `0..count`, keeping their order.
pub(crate) fn scale(bits: u64, count: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}
