//! The solver: its threads, its table, and deepening round by round.

use std::sync::Arc;

use mbd_certificate::Line;
use mbd_storage::Table;
use parking_lot::Mutex;

use crate::search::{self, EscapeLog, Keep, Proof, Search};
use crate::{Control, Error, Game, Kind, MAX_ROUNDS, Rounds, limited};

/// The search recurses once for each edge.
const STACK_BYTES: usize = 64 << 20;

/// Finds the round in which Breaker wins.
///
/// ```
/// use mbd_core::Rounds;
/// use mbd_percolation::{Control, Game, Kind, Solver};
///
/// let solver = Solver::new(1, 1 << 24, mbd_storage::Table::new(1 << 24).into())?;
/// let game = Game { kind: Kind::Percolation, maker: 1, breaker: 3, boost: 0 };
/// let rounds = solver.solve(game, Rounds::default(), 10, &Control::default())?;
/// assert_eq!(rounds, Rounds { lower: 4, upper: Some(4) });
/// # Ok::<(), mbd_percolation::Error>(())
/// ```
pub struct Solver {
    pool: rayon::ThreadPool,
    table: Arc<Table>,
    /// The bytes for each thread's enclosures.
    memory: usize,
}

/// So many worker threads, or for 0 one on each core.
pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| Error::Input(mbd_core::Error::Threads(cause.to_string()).to_string()))
}

impl Solver {
    /// A solver with so many threads (0 for one on each core), and `memory` beside its table.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn new(threads: usize, memory: usize, table: Arc<Table>) -> Result<Self, Error> {
        let pool = pool(threads)?;
        Ok(Self { memory: memory / pool.current_num_threads(), pool, table })
    }

    /// The most rounds that a search of `game` can look ahead. Large biases allow fewer than
    /// [`MAX_ROUNDS`]. A game past the limits is refused.
    pub fn horizon(game: Game) -> Result<u32, Error> {
        game.validate()?;
        Ok(match game.kind {
            Kind::Percolation => search::horizon(game),
            Kind::Limited | Kind::BoxLimited => limited::horizon(game),
        })
    }

    /// Tightens the `known` bounds until they meet, Maker is seen to survive `max_rounds` or the
    /// [horizon](Self::horizon), or `control` is stopped.
    ///
    /// # Errors
    /// If the game or `max_rounds` is past the limits, or two proofs disagree.
    pub fn solve(
        &self,
        game: Game,
        known: Rounds,
        max_rounds: u32,
        control: &Control,
    ) -> Result<Rounds, Error> {
        game.validate()?;
        if max_rounds > MAX_ROUNDS {
            return Err(Error::Input(format!("a search looks at most {MAX_ROUNDS} rounds ahead")));
        }
        if game.kind != Kind::Percolation {
            let solve = || limited::solve(game, known, max_rounds, &self.table, control);
            return self.pool.install(solve);
        }
        let mut rounds = known;
        control.report(rounds);
        while rounds.lower <= max_rounds
            && rounds.upper != Some(rounds.lower)
            && !control.is_stopped()
        {
            match self.pool.install(|| self.search(game, control, Keep::Nothing).run(rounds.lower))
            {
                Some(Proof::Escaped(_)) => rounds.lower += 1,
                Some(Proof::Enclosed(_)) => rounds.upper = Some(rounds.lower),
                None => break,
            }
            control.report(rounds);
        }
        Ok(rounds)
    }

    /// Gives `sink` the lines of one whole certificate for these bounds. Returns `false` if `control`
    /// is stopped first. It searches again, and holds the proof in memory until it is written.
    ///
    /// # Errors
    /// If the game is past the limits, or the bounds are not true.
    pub fn prove(
        &self,
        game: Game,
        rounds: Rounds,
        control: &Control,
        sink: &mut (dyn FnMut(Line) + Send),
    ) -> Result<bool, Error> {
        game.validate()?;
        if game.kind != Kind::Percolation {
            return self.pool.install(|| limited::prove(game, rounds, &self.table, control, sink));
        }
        let (log, threads) = (EscapeLog::new(game), self.pool.current_num_threads());
        let turns = [Some(rounds.lower.saturating_sub(1)).filter(|&turns| turns > 0), rounds.upper];
        let mut halves = Vec::new();
        for (side, keep) in [Keep::Escapes(&log), Keep::Enclosures].into_iter().enumerate() {
            let Some(turns) = turns[side] else { continue };
            let Some(role) = self.search(game, control, keep).role(turns, threads) else {
                return Ok(false);
            };
            halves.push((side, turns, role));
        }
        // The two bounds need no shared tree. So half of the threads begin with each, and go on to
        // help with the other.
        let written = Mutex::new((sink, [None; 2]));
        let work = |index: usize| {
            for (side, turns, role) in halves.iter().cycle().skip(index % 2).take(halves.len()) {
                let Some(proof) = role(index) else { continue };
                if matches!(proof, Proof::Enclosed(_)) != (*side == 1) {
                    control.stop();
                    return Err(Error::Contradiction);
                }
                let (sink, numbers) = &mut *written.lock();
                numbers[*side] = Some(log.write(proof, *turns, sink));
            }
            Ok(())
        };
        let results = self.pool.broadcast(|context| work(context.index()));
        results.into_iter().collect::<Result<(), _>>()?;
        let (sink, numbers) = written.into_inner();
        if numbers.iter().flatten().count() < halves.len() {
            return Ok(false);
        }
        sink(game.claim(rounds, numbers));
        Ok(true)
    }

    fn search<'a>(&'a self, game: Game, control: &'a Control, keep: Keep<'a>) -> Search<'a> {
        Search { game, table: &self.table, control, memory: self.memory, keep }
    }
}
