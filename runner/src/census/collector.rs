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
                if !self.deliver(piece, most - self.report.matches)? {
                    return Ok(false);
                }
                if self.report.matches == most {
                    return Ok(true);
                }
            }
        }
        Ok(!halt.load(Relaxed))
    }

    /// Certifies matches until `room` of them are proved, and tells of each that was tried whether
    /// it was. Without a certificate, none has to be.
    fn certify(&mut self, piece: &Piece, room: usize) -> Result<Vec<bool>, Error> {
        let Some(verifier) = &mut self.verifier else {
            return Ok(vec![true; room.min(piece.matches.len())]);
        };
        let mut proved = Vec::new();
        loop {
            let wanted = room - proved.iter().filter(|&&proved| proved).count();
            let next = piece.claims[proved.len()..].iter().take(wanted).map(|(_, claims)| claims);
            match Vec::from_iter(next) {
                batch if batch.is_empty() => return Ok(proved),
                batch => proved.extend(verifier.certify(&batch)?),
            }
        }
    }

    /// Passes on at most `room` matches, and tells whether no limit of the run left a gap in them.
    fn deliver(&mut self, mut piece: Piece, room: u64) -> Result<bool, Error> {
        let room = usize::try_from(room).unwrap_or(usize::MAX);
        let mut proved = self.certify(&piece, room)?;
        let is_stopped = self.verifier.as_ref().is_some_and(|it| it.limits.0.reached().is_some());
        let gap = proved.iter().position(|proved| !proved).filter(|_| is_stopped);
        proved.truncate(gap.map_or(usize::MAX, |gap| gap + 1));
        let kept = proved.iter().filter(|&&proved| proved).count();
        let is_cut = gap.is_some() || kept == room;
        if is_cut {
            piece.graphs = piece.matches[..proved.len()].last().map_or(0, |last| last.graphs);
            piece.notes.retain(|(before, ..)| *before < proved.len());
        }
        for ((line, _), _) in piece.claims.iter().zip(&proved).filter(|(_, proved)| !**proved) {
            piece.notes.retain(|(_, noted, _)| noted != line);
            piece.notes.push((0, *line, Note::Unfinished));
        }
        piece.notes.drain(..).try_for_each(|(_, line, note)| self.take_note(line, note))?;

        let (report, mut next) = (&mut self.report, 0);
        for run in proved.chunk_by(|a, b| a == b) {
            let places = next..next + run.len();
            next = places.end;
            if !run[0] {
                continue;
            }
            let matches = &piece.matches[places.clone()];
            for alike in matches.chunk_by(|a, b| a.class == b.class) {
                if let Some(class) = alike[0].class {
                    *report.summary.entry(class).or_default() += alike.len() as u64;
                }
            }
            for (found, shown) in matches.iter().zip(piece.shown.iter_mut().skip(places.start)) {
                if let Some(class) = found.class {
                    *report.by_shown.entry((class, std::mem::take(shown))).or_default() += 1;
                }
            }
            let end = |place: usize| piece.matches[..place].last().map_or(0, |last| last.end);
            self.output.write_all(&piece.text[end(places.start)..end(places.end)])?;
        }
        report.graphs += piece.graphs;
        report.matches += kept as u64;
        self.output.flush()?;
        (self.tell)(Event::Progress(report));
        Ok(gap.is_none())
    }

    fn take_note(&mut self, line: u64, note: Note) -> Result<(), Error> {
        match note {
            Note::Fatal(error) => return Err(error),
            Note::Undefined => self.report.undefined += 1,
            Note::Bad(cause) => {
                self.report.bad += 1;
                (self.tell)(Event::Bad(line, &cause));
            }
            Note::Unfinished => {
                self.report.unfinished += 1;
                (self.tell)(Event::Unfinished(line));
            }
        }
        Ok(())
    }
}
