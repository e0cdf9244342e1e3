//! The Maker who tries every legal turn. She stops at the first forfeit.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use super::referee::{Ending, Position, widened};
use super::{Breaker, MAX_POSITIONS, Summary};
use crate::shapes::{Rect, span, star};
use crate::{Edge, Error, Kind};

/// How Breaker chooses among the turns that his strategy allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// To win as late as possible.
    Worst,
    /// To win as soon as possible.
    Best,
}

/// The value of a game that Breaker forfeits. Any other is the round of his win.
const FORFEIT: usize = usize::MAX;

struct Search<'a> {
    breaker: &'a dyn Breaker,
    ties: Ties,
    known: AHashMap<(usize, usize, Vec<i32>), usize>,
    positions: u64,
    games: u64,
    watch: &'a mut dyn FnMut(&Position),
}

/// Adds the games from `start` to the summary, and returns the worst.
pub(super) fn explore(
    start: Position,
    breaker: &dyn Breaker,
    ties: Ties,
    summary: &mut Summary,
    watch: &mut dyn FnMut(&Position),
) -> Result<Position, Error> {
    let (known, positions) = (AHashMap::new(), summary.positions);
    let mut search = Search { breaker, ties, known, positions, games: 0, watch };
    let mut line = search.worst_round(&start)?.1;
    summary.games += search.games;
    summary.positions = search.positions;
    search.positions = 0;
    while line.ending().is_none() {
        line = search.worst_round(&line)?.1;
    }
    Ok(line)
}

impl Search<'_> {
    fn value(&mut self, position: &Position) -> Result<usize, Error> {
        self.positions += 1;
        if self.positions > MAX_POSITIONS {
            return Err(Error::Input(format!(
                "the exhaustive Maker passed her limit of {MAX_POSITIONS} positions; \
                 choose a smaller game or another Maker"
            )));
        }
        (self.watch)(position);
        let round = position.rounds().len();
        if let Some(ending) = position.ending() {
            self.games += 1;
            return Ok(if ending == Ending::Won { round } else { FORFEIT });
        }
        let key = self.breaker.key(position).map(|key| (round, position.allowance(), key));
        if let Some(&value) = key.as_ref().and_then(|key| self.known.get(key)) {
            return Ok(value);
        }
        let value = self.worst_round(position)?.0;
        self.known.extend(key.map(|key| (key, value)));
        Ok(value)
    }

    /// The value of a position, and the position a round later that has it.
    fn worst_round(&mut self, position: &Position) -> Result<(usize, Position), Error> {
        let mut worst = None;
        for turn in turns(position) {
            let mut made = position.clone();
            if made.make(&turn).is_err() {
                continue;
            }
            let result = self.answered(made)?;
            if result.0 == FORFEIT {
                return Ok(result);
            }
            if worst.as_ref().is_none_or(|(value, _)| result.0 > *value) {
                worst = Some(result);
            }
        }
        Ok(worst.expect("Maker may always pass"))
    }

    fn answered(&mut self, made: Position) -> Result<(usize, Position), Error> {
        if made.ending().is_some() {
            return Ok((self.value(&made)?, made));
        }
        let mut chosen = None;
        // No other tie-break could improve on this value.
        let (enough, order) = match self.ties {
            Ties::Worst => (FORFEIT, std::cmp::Ordering::Greater),
            Ties::Best => (made.rounds().len(), std::cmp::Ordering::Less),
        };
        for reply in self.breaker.replies(&made) {
            let mut next = made.clone();
            next.answer(&reply);
            let value = self.value(&next)?;
            if chosen.as_ref().is_none_or(|(old, _)| value.cmp(old) == order) {
                chosen = Some((value, next));
            }
            if value == enough {
                break;
            }
        }
        Ok(chosen.expect("a strategy has a reply"))
    }
}

/// Every legal turn, longest first, among some that the referee will refuse.
pub(super) fn turns(position: &Position) -> Vec<Vec<Edge>> {
    let allowance = position.allowance();
    let mut turns = vec![Vec::new()];
    match position.game().kind {
        Kind::Limited => connected(position, &position.frontier(), &mut Vec::new(), &mut turns),
        Kind::BoxLimited => {
            let rect = span(position.maker_edges());
            let near = widened(rect, allowance as i32).edges();
            let free = near.filter(|&edge| position.is_free(edge)).collect_vec();
            // Merging boxes that meet never adds to their sides, so each edge adds at most 2.
            let most = rect.perimeter() + 2 * allowance;
            within(&free, rect, (allowance, most), &mut Vec::new(), &mut turns);
        }
        // An edge outside the arena is as good as a pass.
        Kind::Percolation => {
            let near = widened(position.field(), 1).edges();
            turns.extend(near.filter(|&edge| position.is_free(edge)).map(|edge| vec![edge]));
        }
    }
    turns.sort_by_key(|turn| std::cmp::Reverse(turn.len()));
    turns
}

/// Lists each connected extension of `turn` once: an edge passed over is not offered again.
fn connected(position: &Position, open: &[Edge], turn: &mut Vec<Edge>, all: &mut Vec<Vec<Edge>>) {
    if turn.len() == position.allowance() {
        return;
    }
    let added: AHashSet<_> = turn.iter().flat_map(|edge| edge.ends()).collect();
    let is_old = |end: &_| position.reached().contains(end) || added.contains(end);
    for (index, &edge) in open.iter().enumerate() {
        let near = edge.ends().into_iter().filter(|end| !is_old(end)).flat_map(star);
        let fresh = near.filter(|&edge| position.is_free(edge) && !edge.ends().iter().any(is_old));
        let open = open[index + 1..].iter().copied().chain(fresh).collect_vec();
        turn.push(edge);
        all.push(turn.clone());
        connected(position, &open, turn, all);
        turn.pop();
    }
}

/// Lists the extensions of `turn` within limits on their size and their box's perimeter.
fn within(
    free: &[Edge],
    rect: Rect,
    limits @ (size, perimeter): (usize, usize),
    turn: &mut Vec<Edge>,
    all: &mut Vec<Vec<Edge>>,
) {
    if turn.len() == size {
        return;
    }
    for (index, &edge) in free.iter().enumerate() {
        let rect = rect.join(edge.into());
        if rect.perimeter() <= perimeter {
            turn.push(edge);
            all.push(turn.clone());
            within(&free[index + 1..], rect, limits, turn, all);
            turn.pop();
        }
    }
}
