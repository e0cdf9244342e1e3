//! Turning a chunk of lines into finished output, counts and records.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use mbd_graphs::graph6::Parsed;

use super::cache::FactCache;
use super::evaluator::{Evaluator, place};
use super::verify::Claims;
use super::{Census, Class, Found, Render, Show, Shown, Wanted};
use crate::error::Error;

/// A chunk should take about this long, and have at most this many lines.
const CHUNK: (Duration, usize) = (Duration::from_millis(10), 4096);

/// Lines of the input, in order.
#[derive(Default)]
pub(super) struct Chunk {
    pub bytes: Vec<u8>,
    /// For each line, its number, and where it ends in `bytes`.
    pub lines: Vec<(u64, usize)>,
    /// A bad line that follows them all.
    pub fault: Option<(u64, String)>,
}

pub(super) type Job = (Chunk, Sender<Piece>);

/// What is to be said of a line, apart from its output.
pub(super) enum Note {
    Bad(String),
    /// A limit left it unsolved.
    Unfinished,
    /// It matches, and a limit came before its certificate.
    Uncertified,
    /// The condition has no truth value for it.
    Undefined,
    Fatal(Error),
}

/// A graph that is kept.
pub(super) struct Match {
    /// Where its text ends.
    pub end: usize,
    /// The piece's graphs up to it, and with it.
    pub graphs: u64,
    /// Its class, if it is to be counted.
    pub class: Option<Class>,
}

/// A match that awaits its certificate.
pub(super) struct Unproved {
    pub line: u64,
    pub claims: Claims,
    /// Its text if it gets none.
    pub text: Vec<u8>,
}

/// The results of some consecutive lines of a chunk.
#[derive(Default)]
pub(super) struct Piece {
    pub text: Vec<u8>,
    pub matches: Vec<Match>,
    /// For each match, if there is a summary of shown values: those.
    pub shown: Vec<Vec<Shown>>,
    /// For each match, if they are to be certified.
    pub unproved: Vec<Unproved>,
    /// Each with the number of matches before it, and its line.
    pub notes: Vec<(usize, u64, Note)>,
    pub graphs: u64,
    /// Whether it completes the chunk.
    pub last: bool,
}

/// What the threads of a census share.
pub(super) struct Shared<'a> {
    pub census: &'a Census,
    pub show: &'a Show,
    pub certifies: bool,
    pub render: &'a Render<'a>,
    pub cache: Option<FactCache<'a>>,
    pub chunk_lines: &'a AtomicUsize,
    pub halt: &'a AtomicBool,
    /// Counts up many times a second: a clock that is cheap enough to read for every graph.
    pub ticks: AtomicU64,
}

pub(super) struct Worker<'a> {
    shared: &'a Shared<'a>,
    evaluator: Evaluator<'a>,
    piece: Piece,
    /// The graph6 string of the graph in hand, once it is needed.
    name: Vec<u8>,
    shown: Vec<Shown>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, evaluator: Evaluator<'a>) -> Self {
        let (piece, name, shown) = Default::default();
        Self { shared, evaluator, piece, name, shown }
    }

    /// Hands results over after every tick, so that a slow chunk is printed and saved as it goes.
    pub(super) fn work(&mut self, (chunk, results): Job) {
        let Shared { cache, chunk_lines, halt, ticks, .. } = self.shared;
        let (began, mut tick) = (Instant::now(), ticks.load(Relaxed));
        let number = |line: Option<&(u64, usize)>| line.map_or(0, |line| line.0);
        let (mut first, last) = (number(chunk.lines.first()), number(chunk.lines.last()));
        self.evaluator.stored = cache.as_ref().map(|cache| cache.recall(first, last));
        let mut start = 0;
        for &(line, end) in &chunk.lines {
            if halt.load(Relaxed) {
                let _ = results.send(self.hand_over((first, line)));
                return;
            }
            let before = self.piece.matches.len();
            let note =
                self.graph(line, &chunk.bytes[start..end]).unwrap_or_else(|error| match error {
                    Error::Input(cause) => Some(Note::Bad(cause)),
                    error => Some(Note::Fatal(error)),
                });
            self.piece.notes.extend(note.map(|note| (before, line, note)));
            start = end;
            if ticks.load(Relaxed) != tick {
                let _ = results.send(self.hand_over((first, line)));
                (first, tick) = (line, ticks.load(Relaxed));
            }
        }
        let before = self.piece.matches.len();
        self.piece.notes.extend(chunk.fault.map(|(line, cause)| (before, line, Note::Bad(cause))));
        let _ = results.send(Piece { last: true, ..self.hand_over((first, last)) });
        let lines = chunk.lines.len().max(1);
        let fitting = lines as f64 * CHUNK.0.div_duration_f64(began.elapsed());
        chunk_lines.store((fitting as usize).clamp(1, CHUNK.1.min(4 * lines)), Relaxed);
    }

    fn hand_over(&mut self, lines: (u64, u64)) -> Piece {
        let learnt = &mut self.evaluator.learnt;
        if let Some(cache) = self.shared.cache.as_ref().filter(|_| !learnt.is_empty()) {
            cache.note(lines, learnt);
            learnt.clear();
        }
        std::mem::take(&mut self.piece)
    }

    fn graph(&mut self, line: u64, text: &[u8]) -> Result<Option<Note>, Error> {
        let parsed = self.evaluator.decoder.decode(text);
        if matches!(parsed.map_err(|cause| Error::Input(cause.to_string()))?, Parsed::Skipped) {
            return Ok(None);
        }
        self.piece.graphs += 1;
        self.evaluator.forget();
        self.name.clear();
        if self.shared.cache.is_none() {
            return self.judge(line);
        }
        self.evaluator.decoder.encode(&mut self.name);
        self.evaluator.recall(&self.name);
        let note = self.judge(line);
        self.evaluator.keep(&self.name);
        note
    }

    /// Tests the graph in hand, and adds it to the piece if it passes.
    fn judge(&mut self, line: u64) -> Result<Option<Note>, Error> {
        let (&Shared { census, show, certifies, .. }, evaluator) =
            (self.shared, &mut self.evaluator);
        if let Some(filter) = &census.filter {
            match evaluator.evaluate(|lookup| filter.test.holds(lookup))? {
                Err(Shown::Unknown) => return Ok(Some(Note::Unfinished)),
                Err(_) => return Ok(Some(Note::Undefined)),
                Ok(false) => return Ok(None),
                Ok(true) => {}
            }
        }
        let (count, order) = (census.rules.count, evaluator.decoder.order());
        let is_bare = census.wanted == Wanted::Graphs && !certifies;
        let firsts = if is_bare { &[] } else { &census.firsts[..] };
        let (mut class, mut solved) = (Class { order, values: [None; 2] }, true);
        for &first in firsts {
            let value = evaluator.own_game(count, first, census.wanted == Wanted::Rows)?.exact();
            class.values[place(count, first) % 2] = value;
            solved &= value.is_some();
        }
        self.shown.clear();
        for (_, node) in &show.columns {
            let (Ok(shown) | Err(shown)) = evaluator.evaluate(|lookup| node.shown(lookup))?;
            solved &= !matches!(shown, Shown::Unknown);
            self.shown.push(shown);
        }
        let counted = census.wanted == Wanted::Summary;
        if self.name.is_empty() && !counted {
            evaluator.decoder.encode(&mut self.name);
        }
        let (claims, mut text) = (certifies.then(|| evaluator.claims()), Vec::new());
        if !counted {
            let (graph, shown) = (&self.name, &self.shown);
            let found = Found { graph, order, shown, is_certified: certifies, count, evaluator };
            (self.shared.render)(&found, &mut self.piece.text);
            if certifies {
                (self.shared.render)(&Found { is_certified: false, ..found }, &mut text);
            }
        } else if !self.shown.is_empty() {
            self.piece.shown.push(self.shown.clone());
        }
        self.piece.unproved.extend(claims.map(|claims| Unproved { line, claims, text }));
        let (end, graphs) = (self.piece.text.len(), self.piece.graphs);
        self.piece.matches.push(Match { end, graphs, class: (counted && solved).then_some(class) });
        Ok((!solved).then_some(Note::Unfinished))
    }
}
