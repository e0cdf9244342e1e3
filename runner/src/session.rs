//! One run's store, clock and limits. It watches any search, and knows no game.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use mbd_solver::{Method, Options, Solver};
use mbd_storage::Store;

use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::settings::Settings;
use crate::store::{Ledger, Record};
use mbd_engine::Stop;

/// How often a running search is looked at. Its end is noticed at once.
const TICK: Duration = Duration::from_millis(50);
/// How often the status file is replaced.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How often the search's hints are saved.
const HINTS: Duration = Duration::from_secs(60);
/// A row's work is recorded whenever it has grown by a twentieth, but within these intervals. So a
/// kill loses little of the count, and a night's search adds little to the log.
const SAVE_EVERY: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(60));
/// The search recurses on the thread that calls it. Untouched pages cost nothing.
const STACK: usize = 64 << 20;

/// When to record the work on a row that is still being searched.
pub(crate) struct Checkpoints {
    began: Instant,
    saved: Duration,
}

impl Checkpoints {
    pub(crate) fn since(began: Instant) -> Self {
        Self { began, saved: Duration::ZERO }
    }

    /// Whether one is due. If so, the caller makes it.
    pub(crate) fn is_due(&mut self) -> bool {
        let (now, saved) = (self.began.elapsed(), self.saved);
        let due = now >= saved + (saved / 20).clamp(SAVE_EVERY.0, SAVE_EVERY.1);
        if due {
            self.saved = now;
        }
        due
    }
}

pub(crate) struct Session<'a> {
    pub(crate) ledger: Ledger,
    pub(crate) observer: &'a mut dyn Observer,
    pub(crate) store: Option<Store>,
    settings: &'a Settings,
    started: Instant,
    heartbeat: Option<Instant>,
    /// When the hints were last saved or read, if the present solver is one that has any.
    hinted: Option<Instant>,
    warned: usize,
}

impl<'a> Session<'a> {
    /// Opens the store, if the settings name one.
    pub(crate) fn open(
        settings: &'a Settings,
        options: mbd_storage::Options,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let started = Instant::now();
        let store = settings.store.as_ref().map(|dir| Store::open(dir, options)).transpose()?;
        let ledger = match settings.store.as_ref().zip(store.as_ref()) {
            Some((dir, store)) => Ledger::read(dir, store.records())?,
            None => Ledger::default(),
        };
        ledger.warnings.iter().for_each(|warning| observer.warning(warning));
        let mut session = Self {
            ledger,
            observer,
            store,
            settings,
            started,
            heartbeat: None,
            hinted: None,
            warned: 0,
        };
        session.pass_on_warnings();
        Ok(session)
    }

    /// A solver that works on the store's table, and begins with the order of moves last learnt.
    pub(crate) fn solver(&mut self, options: Options) -> Result<Solver, Error> {
        let Some(store) = &self.store else { return Ok(Solver::new(options)?) };
        self.hinted = (options.method == Method::Auto).then(Instant::now);
        let solver = Solver::with_table(options, store.table())?;
        if let Some(hints) = self.hinted.and_then(|_| store.hints()) {
            solver.take_hints(&hints);
        }
        Ok(solver)
    }

    /// Saves the order of moves that `solver` has learnt.
    pub(crate) fn save_hints(&mut self, solver: &Solver) -> Result<(), Error> {
        if let (Some(store), Some(hinted)) = (&self.store, &mut self.hinted) {
            store.save_hints(&solver.hints())?;
            *hinted = Instant::now();
        }
        Ok(())
    }

    /// Saves it if that is due.
    pub(crate) fn refresh_hints(&mut self, solver: &Solver) -> Result<(), Error> {
        let due = self.hinted.is_some_and(|last| last.elapsed() >= HINTS);
        if due { self.save_hints(solver) } else { Ok(()) }
    }

    /// Why the whole run has to end now, if it has to.
    pub(crate) fn stop(&self) -> Option<Stop> {
        if self.settings.interrupt.load(Relaxed) {
            return Some(Stop::Signal);
        }
        left(self.settings.time_limit, self.started).is_zero().then_some(Stop::TimeLimit)
    }

    /// Puts records in the ledger and, with one sync, on the disk.
    pub(crate) fn record(&mut self, records: Vec<Record>) -> Result<(), Error> {
        if let Some(store) = self.store.as_ref().filter(|_| !records.is_empty()) {
            store.append_all(&records.iter().map(Record::encode).collect::<Vec<_>>())?;
        }
        records.into_iter().try_for_each(|record| self.ledger.apply(record))
    }

    /// Runs a `search`, for the row that `began` then, on a thread of its own, until it ends.
    /// Meanwhile this thread calls `tick`, and calls `halt` if a limit, a signal or an error comes.
    pub(crate) fn watch<T: Send>(
        &mut self,
        began: Instant,
        search: impl FnOnce() -> T + Send,
        halt: impl Fn(),
        mut tick: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<T, Error> {
        tick(self)?;
        let (alive, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let mut wait = self.next_look(began);
            if wait.is_zero() {
                halt();
            }
            let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                let _alive = alive;
                search()
            });
            let worker = worker.map_err(|cause| mbd_solver::Error::Threads(cause.to_string()))?;
            while !wait.is_zero() && ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if !self.next_look(began).is_zero() {
                    tick(self).inspect_err(|_| halt())?;
                }
                wait = self.next_look(began);
                if wait.is_zero() {
                    halt();
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// How long the row that began then may go unwatched; zero if it has to stop.
    fn next_look(&self, began: Instant) -> Duration {
        if self.stop().is_some() {
            return Duration::ZERO;
        }
        let run = left(self.settings.time_limit, self.started);
        TICK.min(run).min(left(self.settings.row_limit, began))
    }

    /// Shows progress, to the observer and to `status`. The store syncs its bounds by itself.
    pub(crate) fn report(&mut self, progress: &Progress) -> Result<(), Error> {
        self.observer.progress(progress);
        let Some(store) = &self.store else { return Ok(()) };
        if self.heartbeat.is_none_or(|last| last.elapsed() >= HEARTBEAT) {
            store.set_status(&serde_json::to_vec(progress).expect("progress has string keys"))?;
            self.heartbeat = Some(Instant::now());
            self.pass_on_warnings();
        }
        Ok(())
    }

    /// Releases the store, and saves its bounds or else deletes them all.
    pub(crate) fn close(mut self, keep_bounds: bool) -> Result<(), Error> {
        self.pass_on_warnings();
        let close = if keep_bounds { Store::close } else { Store::close_without_bounds };
        Ok(self.store.map_or(Ok(()), close)?)
    }

    /// Closes after a run with this `result`. A wrong value comes from wrong bounds, which would
    /// give it again, so then they are deleted.
    pub(crate) fn close_after(self, result: &Result<(), Error>) -> Result<(), Error> {
        use mbd_solver::Error::Contradiction;
        self.close(!matches!(result, Err(Error::Rejected(_) | Error::Solver(Contradiction))))
    }

    fn pass_on_warnings(&mut self) {
        let Some(store) = &self.store else { return };
        for warning in store.warnings().iter().skip(self.warned) {
            self.observer.warning(warning);
            self.warned += 1;
        }
    }
}

fn left(limit: Option<Duration>, since: Instant) -> Duration {
    limit.map_or(Duration::MAX, |limit| limit.saturating_sub(since.elapsed()))
}
