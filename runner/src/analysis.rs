//! Looking inside one game: the value of every turn, and best play from any state.
//!
//! Every value here is that of the whole game, so it includes the turns that were already played.

use mbd_engine::{Advice, Control, Explanation, Method, State, Stop};
use mbd_solver::Options;

use crate::error::Error;
use crate::observer::Observer;
use crate::rows::Work;
use crate::session::Session;
use crate::settings::Settings;

/// A solver under a run's limits, which keeps what it proves from one question to the next.
pub struct Analyst<'a> {
    method: Method,
    session: Session<'a>,
    searches: usize,
}

impl<'a> Analyst<'a> {
    /// Lends `work` an analyst, and then closes the store, if the settings name one.
    /// [`Settings::row_limit`] applies to each search.
    pub fn with<T>(
        settings: &'a Settings,
        method: Method,
        observer: &'a mut dyn Observer,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut session = Session::open(settings, Options::table_memory, observer)?;
        session.engine(method)?;
        let mut analyst = Self { method, session, searches: 0 };
        let result = work(&mut analyst);
        let faulty = matches!(
            result,
            Err(Error::Disagreement(_) | Error::Solver(mbd_core::Error::Contradiction))
        );
        let closed = analyst.session.close(!faulty);
        result.and_then(|value| closed.map(|()| value))
    }

    /// Why no more is searched, if that is so.
    pub fn stop(&self) -> Option<Stop> {
        self.session.stop()
    }

    /// Solves a state within the limits. Its progress is reported under the name `title`.
    pub fn advise(&mut self, state: &State, title: &str) -> Result<Advice, Error> {
        let engine = self.session.engine(self.method)?;
        self.session.begin_row(self.searches, None);
        self.searches += 1;
        let search = |control: &Control| engine.advise(state, control);
        let tick = |_: &mut _, control: &Control, _| Ok(control.bounds().map(|b| state.total(b)));
        Ok(self.session.watch(title.to_owned(), &mut Work::default(), search, tick)??)
    }

    /// Solves `start`, follows best play to the end, and values every opening.
    pub fn explain(&mut self, start: &State, title: &str) -> Result<Explanation, Error> {
        Explanation::of(start, |state, purpose| self.advise(state, &format!("{title}{purpose}")))
    }
}
