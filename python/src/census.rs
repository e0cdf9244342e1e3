//! A census of a file, or of the graph6 lines that Python feeds it.

use std::io::{self, Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::Duration;

use mbd_engine::{Stop, Variant};
use mbd_graphs::Graphs;
use mbd_graphs::graph6::Decoder;
use mbd_report::census_rows::Rows as CensusRows;
use mbd_report::census_summary::records as summary_records;
use mbd_report::format::Format;
use mbd_runner::Error;
use mbd_runner::census::{Census, Event, Found, NO_GRAPH, Report, Shard, Show, Wanted, run};
use parking_lot::{Condvar, Mutex};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::guarded;
use crate::job::{Job, Reporter, lines};
use crate::request::{Question, Resources, Source};

/// The pieces of input that may wait for the census.
const BACKLOG: usize = 8;
/// The census pauses while so many bytes of its rows wait for Python.
const MAX_WAITING: usize = 1 << 20;
const TICK: Duration = Duration::from_millis(20);

/// Python's end of a census's input and output.
#[pyclass(frozen, module = "mbd._native")]
pub struct Feed(Mutex<Option<SyncSender<Vec<u8>>>>, Arc<Outbox>);

#[pymethods]
impl Feed {
    /// Passes on some lines, unless too many wait already.
    fn offer(&self, lines: &Bound<'_, PyBytes>) -> bool {
        let sent = self.0.lock().as_ref().map(|sender| sender.try_send(lines.as_bytes().to_vec()));
        !matches!(sent, Some(Err(TrySendError::Full(_))))
    }

    /// Takes the rows that wait, or that come within so long, and the number of graphs that will
    /// get no more rows.
    fn collect(&self, py: Python<'_>, milliseconds: u64) -> (Vec<u8>, u64) {
        let Outbox { waiting, changed } = &*self.1;
        py.detach(|| {
            let (mut waiting, time) = (waiting.lock(), Duration::from_millis(milliseconds));
            changed.wait_while_for(&mut waiting, |it| it.rows.is_empty() && !it.has_ended, time);
            changed.notify_all();
            (std::mem::take(&mut waiting.rows), waiting.graphs)
        })
    }

    fn close(&self) {
        self.0.lock().take();
    }
}

/// The rows on their way to Python.
#[derive(Default)]
struct Outbox {
    waiting: Mutex<Waiting>,
    changed: Condvar,
}

#[derive(Default)]
struct Waiting {
    rows: Vec<u8>,
    graphs: u64,
    has_ended: bool,
}

/// The census's end of its output. Each write is whole, so Python never gets part of a graph's rows.
struct Output<'a> {
    outbox: &'a Outbox,
    interrupt: &'a AtomicBool,
}

impl Write for Output<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        let mut waiting = self.outbox.waiting.lock();
        while waiting.rows.len() >= MAX_WAITING && !self.interrupt.load(Relaxed) {
            self.outbox.changed.wait_for(&mut waiting, TICK);
        }
        waiting.rows.extend(rows);
        self.outbox.changed.notify_all();
        Ok(rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.outbox.waiting.lock().has_ended = true;
        self.outbox.changed.notify_all();
    }
}

/// The census's end of its input.
struct Fed {
    pieces: Receiver<Vec<u8>>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Fed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.piece.position() == self.piece.get_ref().len() as u64 {
            let Ok(piece) = self.pieces.recv() else { return Ok(0) };
            self.piece = Cursor::new(piece);
        }
        self.piece.read(buffer)
    }
}

/// What a census is to find out.
#[derive(FromPyObject)]
pub struct Query {
    condition: Option<String>,
    show: Option<String>,
    max_matches: Option<u64>,
    /// `rows`, `summary`, or `graphs` for graph6 lines alone.
    wanted: String,
    /// Whether Python passes on only some of the user's graphs, and so perhaps none.
    is_sifted: bool,
}

/// A line for each class of a summary. Rows come through the feed, and so does the input unless
/// there is a `file`.
#[pyfunction]
pub fn census(
    file: Option<PathBuf>,
    query: Query,
    question: Question,
    resources: Resources,
) -> PyResult<(Job, Feed)> {
    let (sender, pieces) = mpsc::sync_channel(BACKLOG);
    let outbox = Arc::<Outbox>::default();
    let feed = Feed(Mutex::new(Some(sender)), outbox.clone());
    let job = Job::start(resources.into(), move |settings, reporter| {
        question.check_words(false)?;
        let Variant { game, rules } = question.variant()?;
        let (wanted, format) = match query.wanted.as_str() {
            "graphs" => (Wanted::Graphs, Format::Graph6),
            "summary" => (Wanted::Summary, Format::Json),
            _ => (Wanted::Rows, Format::Json),
        };
        let request = Census {
            game,
            rules,
            firsts: question.firsts()?,
            method: question.method()?,
            filter: query.condition.as_deref().map(str::parse).transpose()?,
            wanted,
            shard: Shard::WHOLE,
            max_matches: query.max_matches,
        };
        let show: Show = query.show.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let input: Box<dyn Read + Send> = match &file {
            Some(path) => {
                Box::new(Graphs::open(path, question.reading.parse()?)?.into_graph6(|_, _| ()))
            }
            None => Box::new(Fed { pieces, piece: Cursor::default() }),
        };

        let (rows, mut bad) = (CensusRows::new(format, &request, &show), None);
        let mut output = Output { outbox: &outbox, interrupt: &settings.interrupt };
        let render = |found: &Found, out: &mut Vec<u8>| rows.render(found, out);
        let mut tell = |event: Event| match event {
            Event::Bad(line, cause) => {
                bad.get_or_insert_with(|| format!("line {line}: {cause}"));
                settings.interrupt.store(true, Relaxed);
            }
            Event::Warning(warning) => reporter.warn(warning),
            Event::Progress(report) => {
                outbox.waiting.lock().graphs = report.graphs;
                reporter.show(tally(report));
            }
            Event::Unfinished(_) | Event::Uncertified(_) => {}
        };
        let asked = (&request, &show);
        reporter.open_files(&settings, None)?;
        let report = match run(asked, &settings, input, &render, &mut output, &mut tell) {
            Err(Error::Input(cause)) if query.is_sifted && cause == NO_GRAPH => Report::default(),
            report => report?,
        };
        if let Some(cause) = bad {
            let file = file.map(|path| format!("{}, ", path.display()));
            return Err(Error::Input(file.unwrap_or_default() + &cause));
        }
        if report.graphs == 0 && report.stop.is_none() && !query.is_sifted {
            return Err(Error::Input("the input holds no graph".to_owned()));
        }
        warn_of_gaps(&report, reporter);
        let summary = (wanted == Wanted::Summary).then(|| summary_records(format, asked, &report));
        Ok(summary.map(lines).unwrap_or_default())
    })?;
    Ok((job, feed))
}

fn tally(report: &Report) -> String {
    format!("{} graphs read, {} matched", report.graphs, report.matches)
}

fn warn_of_gaps(report: &Report, reporter: &Reporter) {
    let Report { undefined, unfinished, stop, .. } = *report;
    if undefined > 0 {
        let cause = "`where` has no truth value, as when it meets inf - inf or 1/0";
        reporter.warn(format!("graphs left out because {cause}: {undefined}"));
    }
    if stop.is_some_and(|stop| stop != Stop::Signal) {
        reporter.warn(format!("the time limit stopped the census: {}", tally(report)));
    } else if stop.is_none() && unfinished > 0 {
        reporter.warn(format!("graphs that the row limit left unsolved: {unfinished}"));
    }
}

/// The graph6 string of a graph of the user's.
#[pyfunction]
pub fn graph6(source: Source) -> PyResult<Vec<u8>> {
    guarded(|| {
        let graph = source.given().map_err(|cause| Error::about(&source.name, cause))?;
        let no_graph = || Error::about(&source.name, "a census takes no hypergraphs; use sweep");
        let mut text = Vec::new();
        graph.as_ref().and_then(Decoder::holding).ok_or_else(no_graph)?.encode(&mut text);
        Ok(text)
    })
}
