//! The residual hypergraph: what is left to play for.

use crate::{Error, MAX_SETS, MAX_VERTICES, Player};

/// The free vertices, and the sets of them that Dominator still has to hit.
///
/// In the domination game there is a set for each undominated vertex: the free vertices of its
/// closed neighbourhood. Dominator has won when no set is left, Staller when one is empty. A free
/// vertex may lie in no set; claiming it is legal and useless.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    free: Vec<usize>,
    sets: Vec<Vec<usize>>,
}

impl Position {
    /// A board whose vertices `0..order` are all free.
    ///
    /// # Errors
    /// If the board is past the limits, or a set names a vertex that is not below `order`.
    pub fn new<S>(order: usize, sets: impl IntoIterator<Item = S>) -> Result<Self, Error>
    where
        S: IntoIterator<Item = usize>,
    {
        if order > MAX_VERTICES {
            return Err(Error::TooManyVertices(order));
        }
        let mut position = Self { free: (0..order).collect(), sets: Vec::new() };
        for set in sets {
            let mut set: Vec<usize> = set.into_iter().collect();
            set.sort_unstable();
            set.dedup();
            if let Some(&stranger) = set.last().filter(|&&vertex| vertex >= order) {
                return Err(Error::NotFree(stranger));
            }
            if position.sets.len() == MAX_SETS {
                return Err(Error::TooManySets);
            }
            position.sets.push(set);
        }
        Ok(position)
    }

    /// The position after `player` claims a free `vertex`. The others keep their numbers.
    pub fn claim(&self, player: Player, vertex: usize) -> Result<Self, Error> {
        let index = self.free.binary_search(&vertex).map_err(|_| Error::NotFree(vertex))?;
        let mut next = self.clone();
        next.free.remove(index);
        match player {
            Player::Dominator => next.sets.retain(|set| !set.contains(&vertex)),
            Player::Staller => next.sets.iter_mut().for_each(|set| set.retain(|&v| v != vertex)),
        }
        Ok(next)
    }

    /// The free vertices, in rising order.
    pub fn free(&self) -> &[usize] {
        &self.free
    }

    /// The sets still to be hit, each in rising order.
    pub fn sets(&self) -> &[Vec<usize>] {
        &self.sets
    }
}
