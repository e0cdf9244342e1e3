//! The solver: its threads, its table, and deepening round by round.

use std::sync::Arc;

use mbd_certificate::{Line, percolation as format};
use mbd_storage::Table;

use crate::search::{Book, Hunt, Search, Verdict};
use crate::{Control, Error, Game, Kind, MAX_ROUNDS, Rounds, limited};

/// The search recurses once for each edge.
const STACK_BYTES: usize = 64 << 20;
/// Roughly what an enclosure takes, times the points of a game for which a thread keeps some.
const SHELF_BYTES: usize = 512 * 64;

/// The hunts that are tried before the full search runs alone.
const HUNTS: u32 = 5;

/// Finds the round in which Breaker wins.
///
/// ```
/// use mbd_percolation::{Control, Game, Kind, Rounds, Solver};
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
    shelf: usize,
}

impl Solver {
    /// A solver with so many threads (0 for one on each core), and `memory` beside its table.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn new(threads: usize, memory: usize, table: Arc<Table>) -> Result<Self, Error> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool = pool
            .map_err(|cause| Error::Input(format!("cannot start the worker threads: {cause}")))?;
        let shelf = (memory / SHELF_BYTES / pool.current_num_threads()).clamp(16, 1536);
        Ok(Self { pool, table, shelf })
    }

    /// Tightens the `known` bounds until they meet, Maker is seen to survive `max_rounds`, or `control`
    /// is stopped.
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
            return self
                .pool
                .install(|| limited::solve(game, known, max_rounds, &self.table, control));
        }
        let mut rounds = known;
        control.report(rounds);
        while rounds.lower <= max_rounds
            && rounds.upper != Some(rounds.lower)
            && !control.is_stopped()
        {
            match self.decide(game, rounds.lower, control, None, true) {
                Some(Verdict::Escaped(_)) => rounds.lower += 1,
                Some(Verdict::Enclosed(_)) => rounds.upper = Some(rounds.lower),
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
        let mut numbers = [None; 2];
        let halves = [
            (Some(rounds.lower.saturating_sub(1)).filter(|&turns| turns > 0), false),
            (rounds.upper, true),
        ];
        for (number, (turns, enclosed)) in numbers.iter_mut().zip(halves) {
            let Some(turns) = turns else { continue };
            let book = Book::new(game);
            let Some(verdict) = self.decide(game, turns, control, Some(&book), enclosed) else {
                return Ok(false);
            };
            if matches!(verdict, Verdict::Enclosed(_)) != enclosed {
                return Err(Error::Contradiction);
            }
            *number = Some(book.write(verdict, turns, sink));
        }
        let ([escape, enclosure], Rounds { lower, upper }) = (numbers, rounds);
        let (bias, boost) = ([game.maker as u8, game.breaker as u8], game.boost as u8);
        sink(Line::Percolation(format::Claim {
            game: format::Kind::Percolation,
            bias,
            boost,
            lower,
            escape,
            upper,
            enclosure,
        }));
        Ok(true)
    }

    /// Whether Breaker wins within `rounds`. If he `may_win`, ever more patient hunts take turns with
    /// the full search.
    fn decide(
        &self,
        game: Game,
        rounds: u32,
        control: &Control,
        book: Option<&Book>,
        may_win: bool,
    ) -> Option<Verdict> {
        let search = |hunt, limit| {
            let search =
                Search { game, table: &self.table, control, shelf: self.shelf, hunt, book };
            self.pool.install(|| search.run(rounds, limit))
        };
        for patience in 0..if may_win { HUNTS } else { 0 } {
            let before = control.nodes();
            match search(Some(Hunt(patience)), u64::MAX)? {
                Verdict::Escaped(escape) if escape.guessed || book.is_some() => {}
                proved => return Some(proved),
            }
            let spent = (control.nodes() - before) / self.pool.current_num_threads() as u64;
            if let Some(verdict) = search(None, 2 * spent + 1000) {
                return Some(verdict);
            }
        }
        search(None, u64::MAX)
    }
}
