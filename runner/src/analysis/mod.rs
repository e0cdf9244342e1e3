//! Looking inside one game: the value of every turn, and best play from any state.
//!
//! Every value here is that of the whole game, so it includes the turns that were already played.

use std::time::Instant;

pub use mbd_engine::{Advice, Explanation, Illegal, MAX_TURNS, Opening, State, Turn};
use mbd_engine::{Control, Engine};

use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::session::Session;
use crate::settings::{Method, Settings, Stop};

/// A solver under a run's limits, which keeps what it proves from one question to the next.
pub struct Analyst<'a> {
    engine: Engine,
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
        let options = settings.options_for(method);
        let store_options = settings.store_options(options.table_memory());
        let mut session = Session::open(settings, store_options, observer)?;
        let engine = session.solver(options)?.into();
        let mut analyst = Self { engine, session, searches: 0 };
        let result = work(&mut analyst);
        let saved = analyst.session.save_hints(analyst.engine.solver());
        drop(analyst.engine);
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
        let (control, began, done) = (Control::default(), Instant::now(), self.searches);
        self.searches += 1;
        let tick = |session: &mut Session| {
            let (bounds, nodes) = (control.bounds().map(|rest| state.total(rest)), control.nodes());
            let (row, seconds) = (title.to_owned(), began.elapsed().as_secs_f64());
            session.refresh_hints(self.engine.solver())?;
            session.report(&Progress { row, done, total: None, bounds, nodes, seconds })
        };
        let search = || self.engine.advise(state, &control);
        Ok(self.session.watch(began, search, || control.stop(), tick)??)
    }

    /// Solves `start`, follows best play to the end, and values every opening.
    ///
    /// # Errors
    /// As [`Analyst::advise`], or if the values do not fit together.
    pub fn explain(&mut self, start: &State, title: &str) -> Result<Explanation, Error> {
        Explanation::of(start, |state, purpose| self.advise(state, &format!("{title}{purpose}")))
    }
}
