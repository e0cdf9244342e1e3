//! The threads of a census: one reads, several solve, one keeps the time and the store, and the
//! caller's puts the results back in order.

use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use mbd_engine::{Engine, Limits, Method, Stop};
use mbd_solver::{Options, Solver};
use mbd_storage::{Store, Table};
use parking_lot::Mutex;

use super::cache::FactCache;
use super::evaluator::Evaluator;
use super::feed::{Feed, Outlets};
use super::worker::{Note, Piece, Shared, Worker};
use super::{Census, Event, Render, Report};
use crate::error::Error;
use crate::settings::Settings;

const TICK: Duration = Duration::from_millis(20);
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// The chunks in hand, for each worker.
const BACKLOG: usize = 8;

/// Solves the graph6 and sparse6 lines of `input`, and writes to `output`, in their order, what
/// `render` makes of those that are kept. After an early end, a thread may still wait on `input`.
///
/// # Errors
/// If the rules make no game, or the store, the solver or `output` fails. A bad line is an [`Event`].
pub fn run(
    census: &Census,
    settings: &Settings,
    input: Box<dyn Read + Send>,
    render: &Render,
    output: &mut dyn Write,
    tell: &mut dyn FnMut(Event),
) -> Result<Report, Error> {
    census.validate()?;
    let (limits, options) = (settings.limits(), settings.options_for(census.method));
    let store = settings.open_store(options.table_memory())?;
    store.iter().flat_map(Store::warnings).for_each(|warning| tell(Event::Warning(&warning)));
    let engines = engines(options, store.as_ref())?;
    tell(Event::Progress(&Report::default()));

    let (jobs, queue) = mpsc::channel();
    let (order, chunks) = mpsc::sync_channel(BACKLOG * engines.len());
    let (chunk_lines, queue) = (Arc::new(AtomicUsize::new(1)), &Mutex::new(queue));
    let feed = Feed::new(Outlets { jobs, order, chunk_lines: chunk_lines.clone() }, census.shard);
    thread::spawn(move || feed.run(input));

    let cache = store.as_ref().map(|store| FactCache::new(store, census));
    let (halt, ticks) = (&Arc::new(AtomicBool::new(false)), AtomicU64::new(0));
    let shared = &Shared { census, render, cache, chunk_lines: &chunk_lines, halt, ticks };
    let mut collector = Collector { shared, output, tell, report: Report::default() };
    let result = thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        for engine in engines {
            let alive = alive.clone();
            let limits = (Limits::default().with_interrupt(halt.clone()), settings.row_limit);
            scope.spawn(move || {
                let _alive = alive;
                let mut worker = Worker::new(shared, Evaluator::new(census, engine, limits));
                while let Some(job) = next(halt, || queue.lock().recv_timeout(TICK)) {
                    worker.work(job);
                }
            });
        }
        drop(alive);
        let clock = scope.spawn(move || {
            let stop = keep_time(shared, &limits, &ended);
            halt.fetch_or(!matches!(stop, Ok(None)), Relaxed);
            stop
        });
        let complete = collector.collect(&chunks);
        halt.store(true, Relaxed);
        let stop = clock.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let complete = complete? && collector.report.unfinished == 0;
        Ok(stop.filter(|_| !complete))
    });
    let report = collector.report;
    let saved = shared.cache.as_ref().map_or(Ok(()), FactCache::save);
    let faulty = matches!(result, Err(Error::Solver(mbd_solver::Error::Contradiction)));
    let close = if faulty { Store::close_without_bounds } else { Store::close };
    saved.and(store.map_or(Ok(()), close).map_err(Error::from))?;
    result.map(|stop| Report { stop, ..report })
}

/// A one-thread engine for each thread. Those of the tuned search share a table.
fn engines(mut options: Options, store: Option<&Store>) -> Result<Vec<Engine>, Error> {
    let threads = match options.threads {
        0 => thread::available_parallelism().map_or(1, usize::from),
        threads => threads,
    };
    let memory = if options.method == Method::Auto { options.table_memory() } else { 0 };
    let table = store.map_or_else(|| Arc::new(Table::new(memory)), Store::table);
    (options.threads, options.memory) = (1, options.memory / threads);
    (0..threads).map(|_| Ok(Solver::with_table(options.clone(), table.clone())?.into())).collect()
}

/// Waits for a message, until the channel closes or `halt` is set.
fn next<T>(halt: &AtomicBool, receive: impl Fn() -> Result<T, RecvTimeoutError>) -> Option<T> {
    while !halt.load(Relaxed) {
        match receive() {
            Err(RecvTimeoutError::Timeout) => {}
            result => return result.ok(),
        }
    }
    None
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

struct Collector<'a, 'b> {
    shared: &'a Shared<'a>,
    output: &'b mut dyn Write,
    tell: &'b mut dyn FnMut(Event),
    report: Report,
}

impl Collector<'_, '_> {
    /// Delivers results up to the first gap, and tells whether all that was asked for was done.
    fn collect(&mut self, chunks: &Receiver<Receiver<Piece>>) -> Result<bool, Error> {
        let Shared { census, halt, .. } = self.shared;
        let most = census.max_matches.unwrap_or(u64::MAX);
        while let Some(pieces) = next(halt, || chunks.recv_timeout(TICK)) {
            let mut last = false;
            while !last {
                // A halted worker still has bounds to report, unless it never took the chunk.
                let piece = next(halt, || pieces.recv_timeout(TICK));
                let Some(piece) = piece.or_else(|| pieces.recv_timeout(10 * TICK).ok()) else {
                    return Ok(false);
                };
                last = piece.last;
                self.deliver(piece, most - self.report.matches)?;
                if self.report.matches == most {
                    return Ok(true);
                }
            }
        }
        Ok(!halt.load(Relaxed))
    }

    fn deliver(&mut self, mut piece: Piece, room: u64) -> Result<(), Error> {
        let (report, room) = (&mut self.report, usize::try_from(room).unwrap_or(usize::MAX));
        piece.matches.truncate(room);
        for (_, line, note) in piece.notes.into_iter().filter(|(before, ..)| *before < room) {
            match note {
                Note::Fatal(error) => return Err(error),
                Note::Undefined => report.undefined += 1,
                Note::Bad(cause) => {
                    report.bad += 1;
                    (self.tell)(Event::Bad(line, &cause));
                }
                Note::Unfinished => {
                    report.unfinished += 1;
                    (self.tell)(Event::Unfinished(line));
                }
            }
        }
        for run in piece.matches.chunk_by(|a, b| a.1 == b.1) {
            if let Some(class) = run[0].1 {
                *report.summary.entry(class).or_default() += run.len() as u64;
            }
        }
        report.graphs += piece.graphs;
        report.matches += piece.matches.len() as u64;
        self.output.write_all(&piece.text[..piece.matches.last().map_or(0, |last| last.0)])?;
        self.output.flush()?;
        (self.tell)(Event::Progress(report));
        Ok(())
    }
}
