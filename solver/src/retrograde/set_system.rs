//! A small position as bit masks.

use mbd_core::{Player, Position};

/// A set of the board's vertices.
pub(super) type Mask = u32;

/// The most free vertices, so that a mask has bits to spare. Disks run out well before this.
pub(super) const MAX_FREE: usize = 30;

/// The free vertices of a position, renumbered from 0, and its distinct sets.
pub(super) struct SetSystem {
    pub order: usize,
    pub sets: Vec<Mask>,
}

impl SetSystem {
    /// `None` if the position has more than [`MAX_FREE`] free vertices.
    pub fn new(position: &Position) -> Option<Self> {
        let free = position.free();
        if free.len() > MAX_FREE {
            return None;
        }
        let bit = |vertex: &usize| 1 << free.partition_point(|other| other < vertex);
        let mut sets: Vec<Mask> =
            position.sets().iter().map(|set| set.iter().map(bit).sum()).collect();
        sets.sort_unstable();
        sets.dedup();
        Some(Self { order: free.len(), sets })
    }

    pub fn all(&self) -> Mask {
        (1 << self.order) - 1
    }

    /// Whether `player` ends the game by claiming these vertices at the start.
    pub fn is_ended_by(&self, player: Player, claimed: Mask) -> bool {
        match player {
            Player::Dominator => self.sets.iter().all(|set| set & claimed != 0),
            Player::Staller => self.sets.iter().any(|set| set & !claimed == 0),
        }
    }

    /// Every set of `size` vertices, in rising order (Gosper's step).
    pub fn subsets(&self, size: usize) -> impl Iterator<Item = Mask> {
        std::iter::successors(Some((1 << size) - 1), |&mask: &Mask| {
            let lowest = mask & mask.wrapping_neg();
            let carried = mask + lowest;
            ((mask ^ carried) >> 2).checked_div(lowest).map(|ones| carried | ones)
        })
        .take_while(|&mask| mask <= self.all())
    }
}

/// The vertices of `mask`, in rising order.
pub(super) fn members(mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// How many vertices of `mask` come before `vertex`.
pub(super) fn rank(mask: Mask, vertex: usize) -> u32 {
    (mask & ((1 << vertex) - 1)).count_ones()
}
