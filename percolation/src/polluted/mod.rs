//! Polluted boards: the lattice after bond percolation, and how far paths in two directions reach.

#[cfg(test)]
mod tests;
mod threshold;

use xxhash_rust::xxh3::xxh3_64;

use crate::{Edge, Error};
pub use threshold::{Estimate, estimate};

/// The four pairs of directions that an unbarred path may keep to, as the signs of x and y.
const QUADRANTS: [(i32, i32); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// An infinite board on which each edge is open with probability p. Nothing is stored: an edge's
/// state is a hash of the seed and the edge. With one seed, a larger p only opens more edges.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// An edge is open if the top 53 bits of its hash are below this.
    threshold: u64,
    seed: u64,
}

impl Board {
    /// The board with this seed, if `p` is from 0 to 1.
    pub fn new(p: f64, seed: u64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&p) {
            return Err(Error::Input(format!("p is a probability, from 0 to 1, and {p} is not")));
        }
        Ok(Self { threshold: (p * (1_u64 << 53) as f64) as u64, seed })
    }

    /// Whether the edge can be claimed.
    pub fn is_open(&self, edge: Edge) -> bool {
        let mut key = [0; 17];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&edge.x.to_le_bytes());
        key[12..16].copy_from_slice(&edge.y.to_le_bytes());
        key[16] = u8::from(edge.vertical);
        xxh3_64(&key) >> 11 < self.threshold
    }

    /// The d of Lemma 5.4: the least such that every open path from the origin that keeps to two
    /// directions stays within distance d in both coordinates. `None` if one goes beyond `limit`.
    pub fn radius(&self, limit: u32) -> Option<u32> {
        let mut radius = 0;
        for quadrant in QUADRANTS {
            let mut front = Front::new(quadrant);
            while let Some(reach) = front.reach() {
                if reach > limit {
                    return None;
                }
                radius = radius.max(reach);
                front.advance(self);
            }
        }
        Some(radius)
    }
}

/// The ends of the open paths of one length from the origin into one quadrant.
struct Front {
    signs: (i32, i32),
    length: i32,
    /// How many of each path's steps are horizontal, in rising order.
    across: Vec<i32>,
    spare: Vec<i32>,
}

impl Front {
    fn new(signs: (i32, i32)) -> Self {
        Self { signs, length: 0, across: vec![0], spare: Vec::new() }
    }

    /// The largest coordinate of an end, or `None` if no path is so long.
    fn reach(&self) -> Option<u32> {
        Some((self.length - self.across.first()?).max(*self.across.last()?).unsigned_abs())
    }

    /// Makes the paths one step longer.
    fn advance(&mut self, board: &Board) {
        let (east, north) = self.signs;
        self.spare.clear();
        for &across in &self.across {
            let (x, y) = (east * across, north * (self.length - across));
            let open = |to| board.is_open(Edge::between((x, y), to));
            if self.spare.last() != Some(&across) && open((x, y + north)) {
                self.spare.push(across);
            }
            if open((x + east, y)) {
                self.spare.push(across + 1);
            }
        }
        std::mem::swap(&mut self.across, &mut self.spare);
        self.length += 1;
    }
}
