//! Looking inside one game: the value of every turn, and best play from any state.
//!
//! Every value here is that of the whole game, so it includes the turns that were already played.

mod state;

use std::time::Instant;

use mbd_solver::{Bounds, Control, Solver, Value};

use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::session::Session;
use crate::settings::{Method, Settings, Stop};

pub use state::{Illegal, State, Turn};

/// The most first turns that are valued one by one. Only a bias gives more.
pub const MAX_TURNS: usize = 5000;

/// What a search says of a state.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The proven interval.
    pub bounds: Bounds,
    /// An optimal turn, unless the game is over or the search was stopped.
    pub best: Option<Turn>,
}

impl Advice {
    /// The optimal turn or, for want of one, a plausible turn in `state`.
    #[must_use]
    pub fn or_guess(&self, state: &State) -> Turn {
        self.best.clone().unwrap_or_else(|| state.completed(Vec::new()))
    }
}

/// One turn that the first player could open with.
#[derive(Clone, Debug)]
pub struct Opening {
    /// Its vertices.
    pub turn: Turn,
    /// The value of the game that begins with it.
    pub bounds: Bounds,
    /// Whether that is the game's value; `None` if a stop left it open.
    pub optimal: Option<bool>,
}

/// Why a game has its value.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The state that is explained.
    pub start: State,
    /// Its value.
    pub bounds: Bounds,
    /// Every legal turn, or `None` if there are more than [`MAX_TURNS`].
    pub openings: Option<Vec<Opening>>,
    /// The end of a line of best play. It has a winner unless a stop cut it short.
    pub end: State,
}

impl Explanation {
    /// Whether no stop left anything open.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        let mut openings = self.openings.iter().flatten();
        self.bounds.exact().is_some()
            && self.end.winner().is_some()
            && openings.all(|opening| opening.bounds.exact().is_some())
    }
}

/// A solver under a run's limits, which keeps what it proves from one question to the next.
pub struct Analyst<'a> {
    solver: Solver,
    session: Session<'a>,
    searches: usize,
}

impl<'a> Analyst<'a> {
    /// Lends `work` an analyst, and then closes the store, if the settings name one.
    /// [`Settings::row_limit`] applies to each search.
    ///
    /// # Errors
    /// If the store, the solver or `work` fails.
    pub fn with<T>(
        settings: &'a Settings,
        method: Method,
        observer: &'a mut dyn Observer,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let options = method.applied_to(&settings.options());
        let store_options = settings.store_options(options.table_memory());
        let mut session = Session::open(settings, store_options, observer)?;
        let solver = session.solver(options)?;
        let mut analyst = Self { solver, session, searches: 0 };
        let result = work(&mut analyst);
        let saved = analyst.session.save_hints(&analyst.solver);
        drop(analyst.solver);
        let faulty = matches!(
            result,
            Err(Error::Disagreement(_) | Error::Solver(mbd_solver::Error::Contradiction))
        );
        let closed = saved.and(analyst.session.close(!faulty));
        result.and_then(|value| closed.map(|()| value))
    }

    /// Why no more is searched, if that is so.
    #[must_use]
    pub fn stop(&self) -> Option<Stop> {
        self.session.stop()
    }

    /// Solves a state within the limits. Its progress is reported under the name `title`.
    ///
    /// # Errors
    /// If the solver or the store fails.
    pub fn advise(&mut self, state: &State, title: &str) -> Result<Advice, Error> {
        let total = |rest: Bounds| Bounds {
            lower: state.total(rest.lower),
            upper: state.total(rest.upper),
        };
        if let Some(winner) = state.winner() {
            let won = winner == state.rules.minimiser();
            let rest = if won { Value::Finite(0) } else { Value::Infinite };
            return Ok(Advice { bounds: total(Bounds { lower: rest, upper: rest }), best: None });
        }
        if self.stop().is_some() {
            let unknown = Bounds { lower: Value::Finite(0), upper: Value::Infinite };
            return Ok(Advice { bounds: total(unknown), best: None });
        }
        let (control, began, done) = (Control::default(), Instant::now(), self.searches);
        self.searches += 1;
        let tick = |session: &mut Session| {
            let (bounds, nodes) = (control.bounds().map(total), control.nodes());
            let (row, seconds) = (title.to_owned(), began.elapsed().as_secs_f64());
            session.refresh_hints(&self.solver)?;
            session.report(&Progress { row, done, total: None, bounds, nodes, seconds })
        };
        let search = || self.solver.solve(&state.position, state.rules, state.mover(), &control);
        let outcome = self.session.watch(began, search, || control.stop(), tick)??;
        let best = outcome.best_move.filter(|_| outcome.bounds.exact().is_some());
        Ok(Advice { bounds: total(outcome.bounds), best: best.map(|turn| state.completed(turn)) })
    }

    /// Solves `start`, follows best play to the end, and values every opening.
    ///
    /// # Errors
    /// As [`Analyst::advise`], or if the values do not fit together.
    pub fn explain(&mut self, start: &State, title: &str) -> Result<Explanation, Error> {
        let disagree = |what: &str| Error::Disagreement(format!("for {title}, {what}"));
        let play = |state: &State, turn: &[usize]| {
            state.after(turn).map_err(|_| disagree("the best turn is not legal"))
        };
        let mut advice = self.advise(start, title)?;
        let (bounds, mut end) = (advice.bounds, start.clone());
        while let Some(turn) = advice.best {
            end = play(&end, &turn)?;
            advice = self.advise(&end, &format!("{title}, best play"))?;
            if apart(bounds, advice.bounds) {
                return Err(disagree("best play does not keep the value"));
            }
        }

        let turns: Vec<_> = start.turns().take(MAX_TURNS + 1).collect();
        if turns.len() > MAX_TURNS {
            return Ok(Explanation { start: start.clone(), bounds, openings: None, end });
        }
        let (count, mut openings) = (turns.len(), Vec::new());
        for (index, turn) in turns.into_iter().enumerate() {
            let title = format!("{title}, opening {} of {count}", index + 1);
            let after = self.advise(&play(start, &turn)?, &title)?.bounds;
            let optimal = match after.exact().zip(bounds.exact()) {
                Some((found, value)) => Some(found == value),
                None => apart(after, bounds).then_some(false),
            };
            let minimises = start.mover() == start.rules.minimiser();
            if if minimises { after.upper < bounds.lower } else { after.lower > bounds.upper } {
                return Err(disagree("an opening is better than the value"));
            }
            openings.push(Opening { turn, bounds: after, optimal });
        }
        Ok(Explanation { start: start.clone(), bounds, openings: Some(openings), end })
    }
}

fn apart(a: Bounds, b: Bounds) -> bool {
    a.upper < b.lower || b.upper < a.lower
}
