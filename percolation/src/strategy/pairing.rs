//! Strategy 5.6: on a polluted board, answer an edge with its partner in the barrier pairing.

use super::Breaker;
use super::referee::Position;
use crate::Edge;

pub(super) struct Pairing {
    /// The open edges of the arena.
    pub open: Vec<Edge>,
    pub paired: bool,
}

/// Definition 5.5 pairs the two edges that lead from a vertex off the axes towards the origin.
fn partner(edge: Edge) -> Option<Edge> {
    let (x, y) = edge.ends().into_iter().max_by_key(|(x, y)| x.abs() + y.abs())?;
    let inner = if edge.vertical { (x - x.signum(), y) } else { (x, y - y.signum()) };
    (x != 0 && y != 0).then(|| Edge::between((x, y), inner))
}

impl Breaker for Pairing {
    /// The paper's third step is never reached: a full arena has decided the game.
    fn reply(&self, position: &Position, rng: &mut fastrand::Rng) -> Vec<Edge> {
        let played = position.rounds().last().and_then(|round| round.maker.first());
        let answer = played.filter(|_| self.paired).and_then(|&edge| partner(edge));
        let (late, early) = self.open.split_at(rng.usize(..=self.open.len()));
        let mut choices = answer.iter().chain(early).chain(late).copied();
        choices.find(|&edge| position.is_free(edge)).into_iter().collect()
    }

    fn key(&self, position: &Position) -> Option<Vec<i32>> {
        let state = |&edge| i32::from(position.is_free(edge)) - i32::from(position.is_makers(edge));
        Some(self.open.iter().map(state).collect())
    }
}
