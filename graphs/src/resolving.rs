//! The sets of the resolving game.

use mbd_core::{Error, Position};

use crate::{Graph, distances};

impl Graph {
    /// Each two vertices, in the order (0, 1), (0, 2), ..., (1, 2), ..., with the vertices whose
    /// distances to them differ. Infinity is a distance like any other.
    pub fn resolvers(&self) -> impl Iterator<Item = ([usize; 2], Vec<usize>)> {
        let order = self.order();
        let around = Vec::from_iter((0..order).map(|vertex| self.neighbours(vertex).to_vec()));
        let table: Vec<_> = (0..order).map(|source| distances(&around, source)).collect();
        let pairs = (0..order).flat_map(move |a| (a + 1..order).map(move |b| [a, b]));
        pairs.map(move |[a, b]| {
            ([a, b], (0..order).filter(|&v| table[a][v] != table[b][v]).collect())
        })
    }

    /// The resolving game before any claim.
    pub(crate) fn resolving_position(&self) -> Result<Position, Error> {
        if self.hyperedges().is_some() {
            return Err(Error::ResolvingHypergraph);
        } else if !self.dominated().is_empty() {
            return Err(Error::ResolvingDominated);
        }
        Position::new(self.order(), self.resolvers().map(|(_, set)| set))
    }
}
