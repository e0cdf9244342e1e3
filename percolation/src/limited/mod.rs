//! The limited and box-limited games, as `docs/percolation-certificates.md` defines them.

mod flow_grid;
mod position;
mod prover;
mod search;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_certificate::Line;
use mbd_storage::Table;
use rayon::prelude::*;

use self::position::Position;
use self::prover::Prover;
use self::search::{Halt, Search};
use crate::{Control, Error, Game, MAX_ROUNDS, Rounds};

/// The most edges that Maker gains in a search, so that every edge in reach has a number.
const MAX_EDGES: u32 = 59;

/// The most rounds that can be searched.
pub(crate) fn horizon(game: Game) -> u32 {
    MAX_ROUNDS.min((MAX_EDGES - game.boost) / game.maker)
}

/// Raises the lower bound a round at a time, until Breaker wins, a limit is met or `control` stops it.
pub(crate) fn solve(
    game: Game,
    mut known: Rounds,
    max_rounds: u32,
    table: &Table,
    control: &Control,
) -> Result<Rounds, Error> {
    control.report(known);
    while known.upper != Some(known.lower) && known.lower <= max_rounds.min(horizon(game)) {
        // The threads search in different orders and share the table. The first answer ends all.
        let answered = AtomicBool::new(false);
        let attempt = |seed| {
            let search = Search::new(game, table, control, &answered, seed);
            let outcome = search.maker(&Position::start(game), known.lower);
            answered.store(true, Relaxed);
            (!matches!(outcome, Err(Halt::Stopped))).then_some(outcome)
        };
        match (0..rayon::current_num_threads() as u64).into_par_iter().find_map_any(attempt) {
            None => break,
            Some(Err(_)) => return Err(Error::Contradiction),
            Some(Ok(verdict)) if verdict.survives => known.lower += 1,
            Some(Ok(_)) => known.upper = Some(known.lower),
        }
        control.report(known);
    }
    Ok(known)
}

/// Gives `sink` the lines of a certificate for these bounds, the claim last. False if stopped.
pub(crate) fn prove(
    game: Game,
    rounds: Rounds,
    table: &Table,
    control: &Control,
    sink: &mut (dyn FnMut(Line) + Send),
) -> Result<bool, Error> {
    if rounds.upper.unwrap_or(0).max(rounds.lower.saturating_sub(1)) > horizon(game) {
        return Err(Error::Input(format!(
            "a certificate for this game covers at most {} rounds",
            horizon(game)
        )));
    }
    let answered = AtomicBool::new(false);
    let search = Search::new(game, table, control, &answered, 0);
    match Prover::new(&search, sink).claim(rounds) {
        Ok(()) => Ok(true),
        Err(Halt::Stopped) => Ok(false),
        Err(Halt::Contradiction) => Err(Error::Contradiction),
    }
}
