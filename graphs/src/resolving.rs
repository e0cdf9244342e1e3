//! Distances, and the sets of the resolving game.

use mbd_core::{Error, Position};

use crate::Graph;

impl Graph {
    /// The distance from `source` to each vertex, or `None` where no path leads.
    ///
    /// # Panics
    /// If `source` is not below the order.
    pub fn distances_from(&self, source: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.order()];
        distances[source] = Some(0);
        let mut queue = std::collections::VecDeque::from([(source, 0)]);
        while let Some((vertex, distance)) = queue.pop_front() {
            for &next in self.neighbours(vertex) {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// Each two vertices, in the order (0, 1), (0, 2), ..., (1, 2), ..., with the vertices whose
    /// distances to them differ. Infinity is a distance like any other.
    pub fn resolvers(&self) -> impl Iterator<Item = ([usize; 2], Vec<usize>)> {
        let order = self.order();
        let table: Vec<_> = (0..order).map(|source| self.distances_from(source)).collect();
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
