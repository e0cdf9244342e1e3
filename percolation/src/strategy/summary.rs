//! What the games of a trial add up to.

use super::referee::{Ending, Foul, Position};
use crate::Kind;

/// What a trial showed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The games finished. The exhaustive Maker plays on from like positions only once.
    pub games: u64,
    /// The games in which the strategy failed its promise.
    pub forfeits: u64,
    /// The latest round of a win, among the games not forfeited.
    pub worst_rounds: Option<usize>,
    /// The largest cut that the gates needed in round 3.
    pub worst_cut: Option<usize>,
    /// The polluted boards passed over, for a radius of 0 or past the limit.
    pub skipped: u64,
    /// The positions that the exhaustive Maker visited.
    pub positions: u64,
    /// The first forfeit, or else the longest game, with the seed that replays it.
    pub worst: Option<(u64, Position)>,
}

impl Summary {
    pub(super) fn add(&mut self, seed: u64, end: Position) {
        let rank = |end: &Position| match end.ending() {
            Some(Ending::Won) => (end.rounds().len(), third_cut(end)),
            _ => (usize::MAX, None),
        };
        if end.ending() == Some(Ending::Won) {
            self.worst_rounds = self.worst_rounds.max(Some(end.rounds().len()));
        } else {
            self.forfeits += 1;
        }
        self.worst_cut = self.worst_cut.max(third_cut(&end));
        if self.worst.as_ref().is_none_or(|(_, worst)| rank(&end) > rank(worst)) {
            self.worst = Some((seed, end));
        }
    }
}

fn third_cut(end: &Position) -> Option<usize> {
    let (Kind::BoxLimited, [_, _, third]) = (end.game().kind, end.rounds()) else { return None };
    Some(match end.ending() {
        Some(Ending::Fouled(Foul::TooMany(needed, _))) => needed,
        _ => third.breaker.len(),
    })
}
