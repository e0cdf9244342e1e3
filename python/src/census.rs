//! A census of a file, or of the graph6 lines that Python feeds it.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};

use mbd::shared::{CensusRows, Format, summary_records};
use mbd_engine::Variant;
use mbd_graphs::Graphs;
use mbd_graphs::graph6::Decoder;
use mbd_runner::Error;
use mbd_runner::census::{Census, Event, Found, Report, Shard, Show, Wanted, run_showing};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::guarded;
use crate::job::{Job, Reporter, lines};
use crate::request::{Question, Resources, Source};

/// The pieces of input that may wait for the census.
const BACKLOG: usize = 64;

/// Python's end of a census's input.
#[pyclass(frozen, module = "mbd._native")]
pub struct Feed(Mutex<Option<SyncSender<Vec<u8>>>>);

#[pymethods]
impl Feed {
    /// Passes on some lines, unless too many wait already.
    fn offer(&self, lines: &Bound<'_, PyBytes>) -> bool {
        let sent = self.0.lock().as_ref().map(|sender| sender.try_send(lines.as_bytes().to_vec()));
        !matches!(sent, Some(Err(TrySendError::Full(_))))
    }

    fn close(&self) {
        self.0.lock().take();
    }
}

/// The census's end.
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
    summary: bool,
}

/// A line for each row, or for each class of a summary. Without a `file`, the input is the feed's.
#[pyfunction]
pub fn census(
    file: Option<PathBuf>,
    query: Query,
    question: Question,
    resources: Resources,
) -> PyResult<(Job, Feed)> {
    let (sender, pieces) = mpsc::sync_channel(BACKLOG);
    let job = Job::start(resources.into(), move |settings, reporter| {
        question.check_words(false)?;
        let Variant { game, rules } = question.variant()?;
        let request = Census {
            game,
            rules,
            firsts: question.firsts()?,
            method: question.method()?,
            filter: query.condition.as_deref().map(str::parse).transpose()?,
            wanted: if query.summary { Wanted::Summary } else { Wanted::Rows },
            shard: Shard::WHOLE,
            max_matches: query.max_matches,
        };
        let show: Show = query.show.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let input: Box<dyn Read + Send> = match &file {
            Some(path) => Box::new(Graphs::open(path, None)?.into_graph6(|_| ())),
            None => Box::new(Fed { pieces, piece: Cursor::default() }),
        };

        let (rows, mut output, mut bad) =
            (CensusRows::new(Format::Json, &request, &show), Vec::new(), None);
        let render = |found: &Found, out: &mut Vec<u8>| rows.render(found, out);
        let mut tell = |event: Event| match event {
            Event::Bad(line, cause) => {
                bad.get_or_insert_with(|| format!("line {line}: {cause}"));
                settings.interrupt.store(true, Relaxed);
            }
            Event::Warning(warning) => reporter.warn(warning),
            Event::Progress(report) => reporter.show(tally(report)),
            Event::Unfinished(_) => {}
        };
        let asked = (&request, &show);
        reporter.open_files(&settings)?;
        let report = run_showing(asked, &settings, input, &render, &mut output, &mut tell)?;
        if let Some(cause) = bad {
            let file = file.map(|path| format!("{}, ", path.display()));
            return Err(Error::Input(file.unwrap_or_default() + &cause));
        }
        warn_of_gaps(&report, reporter);
        Ok(if query.summary {
            lines(summary_records(Format::Json, asked, &report))
        } else {
            output
        })
    })?;
    Ok((job, Feed(Mutex::new(Some(sender)))))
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
    if stop.is_some() {
        reporter.warn(format!("the time limit stopped the census: {}", tally(report)));
    } else if unfinished > 0 {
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
