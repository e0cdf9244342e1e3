//! Putting the workers' results back in order, certifying them, and counting them.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::verify::Verifier;
use super::worker::{Note, Piece, Shared};
use super::{Event, Report};
use crate::error::Error;

pub(super) const TICK: Duration = Duration::from_millis(20);

/// Waits for a message, until the channel closes or `halt` is set.
pub(super) fn next<T>(
    halt: &AtomicBool,
    receive: impl Fn() -> Result<T, RecvTimeoutError>,
) -> Option<T> {
    while !halt.load(Relaxed) {
        match receive() {
            Err(RecvTimeoutError::Timeout) => {}
            result => return result.ok(),
        }
    }
    None
}

pub(super) struct Collector<'a, 'b> {
    pub shared: &'a Shared<'a>,
    pub output: &'b mut dyn Write,
    pub tell: &'b mut dyn FnMut(Event),
    pub verifier: Option<Verifier>,
    pub report: Report,
}

impl Collector<'_, '_> {
    /// Delivers results up to the first gap, and tells whether all that was asked for was done.
    pub(super) fn collect(&mut self, chunks: &Receiver<Receiver<Piece>>) -> Result<bool, Error> {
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
        let is_stopped = self.verifier.as_ref().is_some_and(|it| it.limits.0.reached().is_some());
        Ok(!(halt.load(Relaxed) || (is_stopped && self.report.uncertified > 0)))
    }

    /// Passes on at most `room` matches, each once its certificate is made or a limit has come first.
    fn deliver(&mut self, mut piece: Piece, room: u64) -> Result<(), Error> {
        let room = usize::try_from(room).unwrap_or(usize::MAX);
        if piece.matches.len() >= room {
            piece.matches.truncate(room);
            piece.unproved.truncate(room);
            piece.graphs = piece.matches.last().map_or(0, |last| last.graphs);
            piece.notes.retain(|(before, ..)| *before < room);
        }
        let claims = Vec::from_iter(piece.unproved.iter().map(|found| &found.claims));
        let proved = self.verifier.as_mut().map_or(Ok(Vec::new()), |it| it.certify(&claims))?;
        let uncertified = Vec::from_iter((0..proved.len()).filter(|&place| !proved[place]));
        for line in uncertified.iter().map(|&place| piece.unproved[place].line) {
            piece.notes.retain(|(_, noted, _)| *noted != line);
            piece.notes.push((0, line, Note::Uncertified));
        }
        piece.notes.drain(..).try_for_each(|(_, line, note)| self.take_note(line, note))?;

        let report = &mut self.report;
        for alike in piece.matches.chunk_by(|a, b| a.class == b.class) {
            if let Some(class) = alike[0].class {
                *report.summary.entry(class).or_default() += alike.len() as u64;
            }
        }
        for (found, shown) in piece.matches.iter().zip(piece.shown) {
            if let Some(class) = found.class {
                *report.by_shown.entry((class, shown)).or_default() += 1;
            }
        }
        let start = |place: usize| piece.matches[..place].last().map_or(0, |last| last.end);
        let mut written = 0;
        for place in uncertified {
            self.output.write_all(&piece.text[written..start(place)])?;
            self.output.write_all(&piece.unproved[place].text)?;
            written = start(place + 1);
        }
        self.output.write_all(&piece.text[written..start(piece.matches.len())])?;
        report.graphs += piece.graphs;
        report.matches += piece.matches.len() as u64;
        self.output.flush()?;
        (self.tell)(Event::Progress(report));
        Ok(())
    }

    fn take_note(&mut self, line: u64, note: Note) -> Result<(), Error> {
        match note {
            Note::Fatal(error) => return Err(error),
            Note::Undefined => self.report.undefined += 1,
            Note::Bad(cause) => {
                self.report.bad += 1;
                (self.tell)(Event::Bad(line, &cause));
            }
            Note::Uncertified => {
                self.report.unfinished += 1;
                self.report.uncertified += 1;
                (self.tell)(Event::Uncertified(line));
            }
            Note::Unfinished => {
                self.report.unfinished += 1;
                (self.tell)(Event::Unfinished(line));
            }
        }
        Ok(())
    }
}
