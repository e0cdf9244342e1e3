//! A trial: many games of one strategy against one Maker, its limits, and what it showed.

use super::pairing::Pairing;
use super::priority::Priority;
use super::referee::{Arena, Ending, Foul, Position, widened};
use super::{Breaker, MAX_GAMES, Maker, Reading, Ties, exhaustive, makers};
use crate::polluted::Board;
use crate::shapes::span;
use crate::{Error, Game, Kind};

/// The largest bias of Maker against the gates. Breaker's may be three times as large.
const MAX_GATES_BIAS: u32 = 200;
/// The largest bias of Maker, and the largest boost, against the priorities.
const MAX_PRIORITY: (u32, u32) = (24, 4);
/// The largest radius d of a board that is played, and of one that is played exhaustively.
const MAX_RADIUS: (u32, u32) = (40, 1);
/// The boards in a row that may be passed over before a trial gives up.
const MAX_SKIPPED: u32 = 2000;

/// A strategy, with the game that it is played in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// Strategy 3.3, in the box-limited game. It must win in 3 rounds.
    Gates {
        /// Maker's and Breaker's edges a round.
        bias: (u32, u32),
        /// Which text to follow.
        reading: Reading,
    },
    /// Strategy 4.5, in the limited game. It must win in the rounds of Theorem 1.3.
    Priority {
        /// Maker's and Breaker's edges a round.
        bias: (u32, u32),
        /// Maker's extra edges.
        boost: u32,
        /// The tie-breaks against the exhaustive Maker. Against the others they are random.
        ties: Ties,
    },
    /// Strategy 5.6, in the (1,1) game on polluted boards. It must keep Maker within radius d.
    Pairing {
        /// The probability that an edge is open.
        p: f64,
        /// False for the control, in which Breaker ignores the pairing.
        paired: bool,
    },
}

/// Games to play.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// Breaker's strategy.
    pub strategy: Strategy,
    /// His opponent.
    pub maker: Maker,
    /// How many games; for the exhaustive Maker, how many polluted boards.
    pub games: u32,
    /// The first game's seed. Each later game takes the next.
    pub seed: u64,
}

impl Strategy {
    /// The game that it is played in.
    pub fn game(self) -> Game {
        let (kind, (maker, breaker), boost) = match self {
            Self::Gates { bias, .. } => (Kind::BoxLimited, bias, 0),
            Self::Priority { bias, boost, .. } => (Kind::Limited, bias, boost),
            Self::Pairing { .. } => (Kind::Percolation, (1, 1), 0),
        };
        Game { kind, maker, breaker, boost }
    }
}

impl Trial {
    /// Plays the games. `watch` sees the position after each round.
    ///
    /// # Errors
    /// If a parameter is out of range, or no playable board turns up, or the exhaustive Maker
    /// passes [`MAX_POSITIONS`](super::MAX_POSITIONS).
    pub fn run(&self, watch: impl FnMut(&Position)) -> Result<Summary, Error> {
        self.run_until(|| false, watch)
    }

    /// As [`Trial::run`], but begins no further game once `stopped` says so.
    pub fn run_until(
        &self,
        mut stopped: impl FnMut() -> bool,
        mut watch: impl FnMut(&Position),
    ) -> Result<Summary, Error> {
        self.validate()?;
        let varies = matches!(self.maker, Maker::Random | Maker::Greedy)
            || matches!(self.strategy, Strategy::Pairing { .. });
        let (mut summary, mut seed) = (Summary::default(), self.seed);
        for played in 0..if varies { self.games } else { 1 } {
            if played > 0 && stopped() {
                break;
            }
            let game = self.strategy.game();
            let (start, breaker, ties): (_, Box<dyn Breaker>, _) = match self.strategy {
                Strategy::Gates { reading, .. } => {
                    (Position::new(game, None, Some(3)), Box::new(reading), Ties::Worst)
                }
                Strategy::Priority { boost: c, ties, .. } => {
                    let promise =
                        (2 * c + 4) * (2 * c + 5) * ((2 * c + 2).div_ceil(game.maker) + 1);
                    (Position::new(game, None, Some(promise as usize)), Box::new(Priority), ties)
                }
                Strategy::Pairing { p, paired } => {
                    let arena = self.next_arena(p, &mut seed, &mut summary)?;
                    let start = Position::new(game, Some(arena), None);
                    let open = arena.bounds.edges().filter(|&edge| start.is_free(edge)).collect();
                    (start, Box::new(Pairing { open, paired }), Ties::Worst)
                }
            };
            let end = if self.maker == Maker::Exhaustive {
                exhaustive::explore(start, &*breaker, ties, &mut summary, &mut watch)?
            } else {
                summary.games += 1;
                self.play(start, &*breaker, seed, &mut watch)?
            };
            summary.add(seed, end);
            seed = seed.wrapping_add(1);
        }
        Ok(summary)
    }

    fn play(
        &self,
        mut position: Position,
        breaker: &dyn Breaker,
        seed: u64,
        watch: &mut impl FnMut(&Position),
    ) -> Result<Position, Error> {
        let mut rng = fastrand::Rng::with_seed(seed);
        while position.ending().is_none() {
            let turn = makers::turn(self.maker, &position, &mut rng);
            position.make(&turn).map_err(|foul| {
                Error::Input(format!("this Maker cannot play this game: she {foul}"))
            })?;
            if position.ending().is_none() {
                position.answer(&breaker.reply(&position, &mut rng));
            }
            watch(&position);
        }
        Ok(position)
    }

    /// Moves the seed on to the first board whose radius is within the limits.
    fn next_arena(&self, p: f64, seed: &mut u64, summary: &mut Summary) -> Result<Arena, Error> {
        let limit = if self.maker == Maker::Exhaustive { MAX_RADIUS.1 } else { MAX_RADIUS.0 };
        for _ in 0..MAX_SKIPPED {
            let board = Board::new(p, *seed)?;
            if let Some(d) = board.radius(limit + 1).filter(|d| (1..=limit).contains(d)) {
                return Ok(Arena { board, bounds: widened(span([]), d as i32 + 1) });
            }
            summary.skipped += 1;
            *seed = seed.wrapping_add(1);
        }
        Err(Error::Input(format!(
            "at p = {p}, none of {MAX_SKIPPED} boards in a row has a radius from 1 to this \
             Maker's limit of {limit}; choose a p nearer 0.5"
        )))
    }

    fn validate(&self) -> Result<(), Error> {
        let Game { kind, maker: m, breaker: b, boost: c } = self.strategy.game();
        let most = if kind == Kind::BoxLimited { MAX_GATES_BIAS } else { MAX_PRIORITY.0 };
        let fault = if m == 0 || b == 0 {
            "a bias of 0 makes no game: each player needs an edge a round".into()
        } else if m > most || b > 3 * most {
            format!("the limit for this strategy's bias is {most}:{}", 3 * most)
        } else if c > MAX_PRIORITY.1 {
            format!("the limit for this strategy's boost is {}", MAX_PRIORITY.1)
        } else if !(1..=MAX_GAMES).contains(&self.games) {
            format!("the number of games must be from 1 to {MAX_GAMES}")
        } else if self.maker == Maker::Exhaustive && m + c > 2 {
            "the exhaustive Maker's limit is 2 for her bias and boost together".into()
        } else if self.maker == Maker::Exhaustive
            && kind == Kind::Limited
            && m + c > 1
            && b == 2 * m
        {
            "at a bias M:2M the exhaustive Maker's limit is 1:2 with no boost".into()
        } else if self.maker == Maker::Hook && (kind != Kind::BoxLimited || m < 20 || b > 2 * m) {
            "the hook plays only against the gates, at a bias M:B with M ≥ 20 and B ≤ 2M".into()
        } else {
            return Ok(());
        };
        Err(Error::Input(fault))
    }
}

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
    fn add(&mut self, seed: u64, end: Position) {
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
