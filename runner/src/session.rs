//! One run's store, engine and limits. It watches the search of either game.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use mbd_engine::{Bounds, Engine, Limits, Method, SearchControl, Stop};
use mbd_solver::{Options, Solver};
use mbd_storage::Store;

use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::rows::{Certified, Work};
use crate::settings::Settings;
use crate::store::{Ledger, Record};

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

pub(crate) struct Session<'a> {
    pub(crate) ledger: Ledger,
    pub(crate) observer: &'a mut dyn Observer,
    pub(crate) store: Option<Store>,
    pub(crate) options: Options,
    /// Kept from row to row for its table, and replaced when the method changes.
    engine: Option<Arc<Engine>>,
    pub(crate) limits: Limits,
    row_limit: Option<Duration>,
    row: CurrentRow,
    heartbeat: Option<Instant>,
    hints_saved: Instant,
    warned: usize,
}

#[derive(Default)]
struct CurrentRow {
    limits: Limits,
    progress: Progress,
    /// How long its search has run, and had run at its last checkpoint.
    searched: Duration,
    saved: Duration,
}

impl<'a> Session<'a> {
    /// Opens the store, if the settings name one, with so many bytes for its table.
    pub(crate) fn open(
        settings: &Settings,
        table_memory: fn(&Options) -> usize,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let (limits, options) = (settings.limits(), settings.options());
        let store = settings.open_store(table_memory(&options))?;
        let ledger = match settings.store.as_ref().zip(store.as_ref()) {
            Some((dir, store)) => Ledger::read(dir, store.records())?,
            None => Ledger::default(),
        };
        ledger.warnings.iter().for_each(|warning| observer.warning(warning));
        let mut session = Self {
            ledger,
            observer,
            store,
            options,
            engine: None,
            limits,
            row_limit: settings.row_limit,
            row: CurrentRow::default(),
            heartbeat: None,
            hints_saved: Instant::now(),
            warned: 0,
        };
        session.pass_on_warnings();
        Ok(session)
    }

    /// An engine that works on the store's table, and begins with the order of moves last learnt.
    pub(crate) fn engine(&mut self, method: Method) -> Result<Arc<Engine>, Error> {
        if let Some(engine) = self.engine.as_ref().filter(|_| self.options.method == method) {
            return Ok(engine.clone());
        }
        self.save_hints()?;
        (self.engine, self.options.method) = (None, method);
        let solver = match &self.store {
            Some(store) => Solver::with_table(self.options.clone(), store.table())?,
            None => Solver::new(self.options.clone())?,
        };
        self.store_of_hints().and_then(Store::hints).inspect(|hints| solver.take_hints(hints));
        Ok(self.engine.insert(Arc::new(solver.into())).clone())
    }

    /// Only the tuned search learns an order of moves.
    fn store_of_hints(&self) -> Option<&Store> {
        self.store.as_ref().filter(|_| self.options.method == Method::Auto)
    }

    fn save_hints(&mut self) -> Result<(), Error> {
        self.hints_saved = Instant::now();
        let both = self.store_of_hints().zip(self.engine.as_ref());
        Ok(both.map_or(Ok(()), |(store, engine)| store.save_hints(&engine.solver().hints()))?)
    }

    /// Why the whole run has to end now, if it has to.
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.limits.reached()
    }

    /// Puts records in the ledger and, with one sync, on the disk. A request is recorded once.
    pub(crate) fn record(
        &mut self,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<(), Error> {
        let records = Vec::from_iter(records.into_iter().filter(|r| !self.ledger.has_request(r)));
        if let Some(store) = self.store.as_ref().filter(|_| !records.is_empty()) {
            store.append_all(&records.iter().map(Record::encode).collect::<Vec<_>>())?;
        }
        records.into_iter().try_for_each(|record| self.ledger.apply(record))
    }

    /// Watches a row's `search`, under a handle that was made from [`Self::control`], and adds its cost
    /// to `work`. Meanwhile `state` gives the row's record, for when one is due, and the bounds to show.
    pub(crate) fn search<K: Default + Send, T: Send>(
        &mut self,
        (title, control): (String, &SearchControl<K>),
        work: &mut Work,
        search: impl FnOnce(&SearchControl<K>) -> T + Send,
        state: impl Fn(&Ledger, Work) -> Result<(Record, Option<Bounds>), Error>,
    ) -> Result<T, Error> {
        self.watch_with(control, title, work, search, |session, _, work| {
            let (record, shown) = state(&session.ledger, work)?;
            let CurrentRow { searched, saved, .. } = session.row;
            if searched >= saved + (saved / 20).clamp(SAVE_EVERY.0, SAVE_EVERY.1) {
                session.row.saved = searched;
                session.record([record])?;
            }
            Ok(shown)
        })
    }

    /// Starts the row limit, for the row that comes after `done` of `total`.
    pub(crate) fn begin_row(&mut self, done: usize, total: Option<usize>) {
        self.begin_rows(done, total, self.row_limit);
    }

    /// The same for work on several rows at once, which may take so much `time`.
    pub(crate) fn begin_rows(&mut self, done: usize, total: Option<usize>, time: Option<Duration>) {
        let progress = Progress { done, total, ..Progress::default() };
        let limits = self.limits.clone().with_time(time);
        self.row = CurrentRow { limits, progress, ..CurrentRow::default() };
    }

    /// What the row limit, if there is one, leaves to a row that has `spent` so long.
    pub(crate) fn row_time_left(&self, spent: Duration) -> Option<Duration> {
        self.row_limit.map(|limit| limit.saturating_sub(spent))
    }

    /// Ends the current row's work within `time`.
    pub(crate) fn shorten_row(&mut self, time: Duration) {
        self.row.limits = self.row.limits.clone().with_time(time);
    }

    /// When the current row's work has to end.
    pub(crate) fn row_limits(&self) -> Limits {
        self.row.limits.clone()
    }

    /// A handle for one search within the row's limits.
    pub(crate) fn control<K: Default>(&self) -> SearchControl<K> {
        SearchControl::within(self.row_limits())
    }

    /// Runs a `search` within the row's limits, on a thread of its own, and adds its cost to `work`.
    /// Meanwhile this thread reports progress under `title`, with the bounds that `tick` gives.
    pub(crate) fn watch<K: Default + Send, T: Send>(
        &mut self,
        title: String,
        work: &mut Work,
        search: impl FnOnce(&SearchControl<K>) -> T + Send,
        tick: impl FnMut(&mut Self, &SearchControl<K>, Work) -> Result<Option<Bounds>, Error>,
    ) -> Result<T, Error> {
        self.watch_with(&self.control(), title, work, search, tick)
    }

    fn watch_with<K: Default + Send, T: Send>(
        &mut self,
        control: &SearchControl<K>,
        title: String,
        work: &mut Work,
        search: impl FnOnce(&SearchControl<K>) -> T + Send,
        mut tick: impl FnMut(&mut Self, &SearchControl<K>, Work) -> Result<Option<Bounds>, Error>,
    ) -> Result<T, Error> {
        let began = Instant::now();
        self.row.progress.row = title;
        let mut tick = || {
            self.row.searched = began.elapsed();
            let work = work.plus(Work::since(began, control));
            let bounds = tick(self, control, work)?;
            self.report(bounds, work)
        };
        tick()?;
        let (alive, ended) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                let _alive = alive;
                search(control)
            });
            let worker = worker.map_err(Error::no_thread)?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                control.check_limits();
                tick().inspect_err(|_| control.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        *work = work.plus(Work::since(began, control));
        result
    }

    /// Watches a proof, during which these `bounds` are shown. A rejection retracts whatever the
    /// store says of the row with this `id`.
    pub(crate) fn prove<K: Default + Send>(
        &mut self,
        (title, id, bounds): (&str, &str, Option<Bounds>),
        work: &mut Work,
        prove: impl FnOnce(&SearchControl<K>) -> Result<Option<Certified>, Error> + Send,
    ) -> Result<Option<Certified>, Error> {
        let result = self.watch(format!("{title}, proving"), work, prove, |_, _, _| Ok(bounds))?;
        if matches!(result, Err(Error::Rejected(_))) {
            self.record([Record::Retraction { id: id.to_owned() }])?;
        }
        result
    }

    /// Shows progress, to the observer and to `status`. The store syncs its bounds by itself.
    fn report(&mut self, bounds: Option<Bounds>, work: Work) -> Result<(), Error> {
        if self.hints_saved.elapsed() >= HINTS {
            self.save_hints()?;
        }
        let progress = &mut self.row.progress;
        (progress.bounds, progress.nodes, progress.seconds) = (bounds, work.nodes, work.seconds);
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
        let saved = self.save_hints();
        self.engine = None;
        self.pass_on_warnings();
        let close = if keep_bounds { Store::close } else { Store::close_without_bounds };
        saved.and(self.store.map_or(Ok(()), close).map_err(Error::from))
    }

    /// Closes after a run with this `result`. A wrong value comes from wrong bounds, which would
    /// give it again, so then they are deleted.
    pub(crate) fn close_after(self, result: &Result<(), Error>) -> Result<(), Error> {
        use mbd_core::Error::Contradiction;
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
