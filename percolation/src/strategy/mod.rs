//! The paper's strategies for Breaker, played under a referee against several Makers.

mod cut;
mod exhaustive;
mod gates;
mod makers;
mod pairing;
mod priority;
mod referee;
#[cfg(test)]
mod tests;
mod trial;

pub use exhaustive::Ties;
pub use gates::{Reading, gate_margin};
pub use makers::Maker;
pub use priority::Measures;
pub use referee::{Arena, Ending, Foul, Position, Round};
pub use trial::{Strategy, Summary, Trial};

use crate::Edge;

/// The most games in a trial.
const MAX_GAMES: u32 = 1_000_000;
/// The most positions that the exhaustive Maker visits in a trial.
pub const MAX_POSITIONS: u64 = 3_000_000;

/// A strategy for Breaker. It may ask for a turn that the referee refuses.
trait Breaker {
    /// His turn, with ties broken at random.
    fn reply(&self, position: &Position, rng: &mut fastrand::Rng) -> Vec<Edge>;

    /// The turns that an exhaustive search follows: at least one.
    fn replies(&self, position: &Position) -> Vec<Vec<Edge>> {
        vec![self.reply(position, &mut fastrand::Rng::with_seed(0))]
    }

    /// A name shared only by positions that play alike, given the round and Maker's allowance.
    fn key(&self, _: &Position) -> Option<Vec<i32>> {
        None
    }
}
