//! The threads of a census: one reads, several solve, one keeps the time and the store, and the
//! caller's puts the results back in order.

use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use mbd_core::Error::Contradiction;
use mbd_engine::{Certifier, Engine, Limits, Method, Stop};
use mbd_solver::{Options, Solver};
use mbd_storage::{Store, Table};
use parking_lot::Mutex;

use super::cache::FactCache;
use super::collector::{Collector, TICK, next};
use super::evaluator::Evaluator;
use super::feed::{Feed, Outlets};
use super::verify::Verifier;
use super::worker::{Shared, Worker};
use super::{Census, Event, Render, Report, Show};
use crate::error::Error;
use crate::proofs::ProofFile;
use crate::settings::{Settings, workers};

/// Why a census of nothing is refused: "0 matched" would read as "no counterexample".
pub const NO_GRAPH: &str = "the input is empty: it holds no graph. Did the program that was to \
                            write it fail?";

const SAVE_EVERY: Duration = Duration::from_secs(1);
/// The chunks in hand, for each worker.
const BACKLOG: usize = 8;

/// Solves the graph6 and sparse6 lines of `input`, and writes to `output`, in their order, what
/// `render` makes of those that are kept, which also get the values of the [`Show`]. After an early
/// end, a thread may still wait on `input`.
///
/// If `settings` name a certificate, it proves the solved games of each graph that is written or
/// counted, and those that the filter used on it.
///
/// # Errors
/// If the rules make no game, the input holds no graph, or the store, the solver or `output` fails.
/// A bad line is an [`Event`].
pub fn run(
    asked: (&Census, &Show),
    settings: &Settings,
    input: Box<dyn Read + Send>,
    render: &Render,
    output: &mut dyn Write,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Error> {
    run_part(asked, settings, input, render, output, tell)?
        .ok_or_else(|| Error::Input(NO_GRAPH.into()))
}

/// As [`run`], for a part of a census, whose input may be empty. Then it gives `None`.
pub(crate) fn run_part(
    (census, show): (&Census, &Show),
    settings: &Settings,
    input: Box<dyn Read + Send>,
    render: &Render,
    output: &mut dyn Write,
    tell: &mut dyn FnMut(Event),
) -> Result<Option<Report>, Error> {
    census.validate(show)?;
    let certificate = ProofFile::asked_for(settings)?;
    let certifies = certificate.is_some();
    let (limits, options) = (settings.limits(), settings.options_for(census.method));
    let store = settings.open_store(options.table_memory())?;
    store.iter().flat_map(Store::warnings).for_each(|warning| tell(Event::Warning(&warning)));
    let mut engines = engines(options, store.as_ref(), certifies)?;
    let verifier = certificate.map(|file| Verifier {
        engine: engines.pop().expect("one was made for the proofs"),
        certifier: Certifier::default(),
        file,
        limits: (limits.clone(), settings.row_limit),
    });
    tell(Event::Progress(&Report::default()));

    let (jobs, queue) = mpsc::channel();
    let (order, chunks) = mpsc::sync_channel(BACKLOG * engines.len());
    let (chunk_lines, queue) = (Arc::new(AtomicUsize::new(1)), &Mutex::new(queue));
    let is_empty = Arc::new(AtomicBool::new(false));
    let to = Outlets { jobs, order, chunk_lines: chunk_lines.clone(), is_empty: is_empty.clone() };
    let feed = Feed::new(to, census.shard);
    Builder::new().spawn(move || feed.run(input)).map_err(Error::no_thread)?;

    let cache = store.as_ref().map(|store| FactCache::new(store, census));
    let (halt, ticks) = (&Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let shared =
        &Shared { census, show, certifies, render, cache, chunk_lines: &chunk_lines, halt, ticks };
    let mut collector = Collector { shared, output, tell, verifier, report: Report::default() };
    let limits = &limits;
    let result = thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        let no_thread = |cause| {
            halt.store(true, Relaxed);
            Error::no_thread(cause)
        };
        for engine in engines {
            let alive = alive.clone();
            let limits = (Limits::default().with_interrupt(halt.clone()), settings.row_limit);
            let work = move || {
                let _alive = alive;
                let mut worker = Worker::new(shared, Evaluator::new(shared, engine, limits));
                while let Some(job) = next(halt, || queue.lock().recv_timeout(TICK)) {
                    worker.work(job);
                }
            };
            Builder::new().spawn_scoped(scope, work).map_err(no_thread)?;
        }
        drop(alive);
        let clock = Builder::new().spawn_scoped(scope, move || {
            let stop = keep_time(shared, limits, &ended);
            halt.fetch_or(!matches!(stop, Ok(None)), Relaxed);
            stop
        });
        let clock = clock.map_err(no_thread)?;
        let complete = collector.collect(&chunks);
        halt.store(true, Relaxed);
        let stop = clock.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let complete = complete? && collector.report.unfinished == 0;
        // Proofs may outlast the workers, with whom the clock ends.
        Ok(stop.or_else(|| limits.reached()).filter(|_| !complete))
    });
    let Collector { report, verifier, tell, .. } = collector;
    let tell = &mut |kept: &str| tell(Event::Warning(kept));
    let kept = verifier.map_or(Ok(()), |verifier| verifier.file.finish(tell));
    let saved = shared.cache.as_ref().map_or(Ok(()), FactCache::save);
    let faulty = matches!(result, Err(Error::Rejected(_) | Error::Solver(Contradiction)));
    let close = if faulty { Store::close_without_bounds } else { Store::close };
    saved.and(store.map_or(Ok(()), close).map_err(Error::from))?;
    let stop = result.and_then(|stop| kept.map(|()| stop))?;
    Ok((stop.is_some() || !is_empty.load(Relaxed)).then_some(Report { stop, ..report }))
}

/// A one-thread engine for each thread, and one for proofs. Those of the tuned search share a table.
fn engines(
    mut options: Options,
    store: Option<&Store>,
    proves: bool,
) -> Result<Vec<Engine>, Error> {
    let threads = workers(&options) + usize::from(proves);
    let memory = if options.method == Method::Auto { options.table_memory() } else { 0 };
    let table = store.map_or_else(|| Arc::new(Table::new(memory)), Store::table);
    (options.threads, options.memory) = (1, options.memory / threads);
    (0..threads).map(|_| Ok(Solver::with_table(options.clone(), table.clone())?.into())).collect()
}

/// Counts ticks and saves records, until a limit is reached or the workers have `ended`.
fn keep_time(
    shared: &Shared,
    limits: &Limits,
    ended: &Receiver<()>,
) -> Result<Option<Stop>, Error> {
    let mut saved = Instant::now();
    loop {
        let stop = limits.reached();
        if stop.is_some() || ended.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
            return Ok(stop);
        }
        shared.ticks.fetch_add(1, Relaxed);
        if let Some(cache) = shared.cache.as_ref().filter(|_| saved.elapsed() >= SAVE_EVERY) {
            cache.save()?;
            saved = Instant::now();
        }
    }
}
