//! Cutting the input into chunks of lines, each of which a worker can decode alone.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use mbd_graphs::graph6::{Decoder, Parsed};

use super::Shard;
use super::worker::{Chunk, Job, Piece};

/// No graph within the solver's limits needs a longer line.
const MAX_LINE: usize = 1 << 20;
/// A line that has not ended after so many bytes ends the input.
const ENDLESS_LINE: usize = 64 << 20;
/// So many lines in a row without a graph end the input, which may be unpacking without end.
const MAX_IDLE: u64 = 500_000;
const BUFFER: usize = 256 << 10;

/// The feed's ends of the channels to the other threads.
pub(super) struct Outlets {
    pub jobs: Sender<Job>,
    /// Where each chunk's results will come. It is bounded, and so limits the work in hand.
    pub order: SyncSender<Receiver<Piece>>,
    /// How many lines make a chunk, as the workers advise.
    pub chunk_lines: Arc<AtomicUsize>,
    /// Set if the input ends without a graph or a bad line for any shard.
    pub is_empty: Arc<AtomicBool>,
}

pub(super) struct Feed {
    to: Outlets,
    shard: Shard,
    chunk: Chunk,
    number: u64,
    /// The line of the latest graph or bad line.
    latest: u64,
    /// The graphs to pass over before this shard's next.
    wait: u64,
    longest: usize,
    decoder: Decoder,
    /// The last graph, if `decoder` has not seen it. An incremental line builds on it.
    previous: Vec<u8>,
}

impl Feed {
    pub(super) fn new(to: Outlets, shard: Shard) -> Self {
        let (chunk, latest, longest, decoder, previous) = Default::default();
        Self { to, shard, chunk, number: 1, latest, wait: shard.index, longest, decoder, previous }
    }

    /// Reads to the end. Gives `None` if it ends early, as when nobody wants any more.
    pub(super) fn run(mut self, input: impl Read) -> Option<()> {
        let mut input = BufReader::with_capacity(BUFFER, input);
        // The line so far, of which no more than the limit is held.
        let (mut begun, mut length) = (Vec::new(), 0);
        loop {
            let bytes = match input.fill_buf() {
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => return self.unreadable(cause),
            };
            for part in bytes.split_inclusive(|&byte| byte == b'\n') {
                length += part.len();
                let ended = part.ends_with(b"\n");
                if length > ENDLESS_LINE {
                    return self.refuse("the line is too long, and has no end in sight".into());
                } else if length <= MAX_LINE && !(ended && begun.is_empty()) {
                    begun.extend_from_slice(part);
                }
                if ended {
                    self.line(if begun.is_empty() { part } else { &begun }, length)?;
                    begun.clear();
                    length = 0;
                }
            }
            let used = bytes.len();
            input.consume(used);
            // The next read may block, so nothing is held back.
            self.send()?;
        }
        self.line(&begun, length)?;
        self.to.is_empty.store(self.latest == 0, Relaxed);
        self.send()
    }

    fn line(&mut self, line: &[u8], length: usize) -> Option<()> {
        let line = line.trim_ascii_end();
        if length > MAX_LINE {
            (self.decoder, self.previous) = Default::default();
            self.take(Err(format!("the line is too long: the limit is {MAX_LINE} bytes")))?;
        } else if matches!(line.first(), Some(b':' | b'?'..=b'~')) {
            line.clone_into(&mut self.previous);
            self.take(Ok(line))?;
        } else if !line.is_empty() {
            // A header, a comment, an incremental line or a fault: the decoder knows which.
            if !self.previous.is_empty() && self.decoder.decode(&self.previous).is_err() {
                self.decoder = Decoder::default();
            }
            self.previous.clear();
            match self.decoder.decode(line) {
                Ok(Parsed::Skipped) => {}
                Ok(Parsed::Graph) => {
                    let mut whole = Vec::new();
                    self.decoder.encode(&mut whole);
                    self.take(Ok(&whole))?;
                }
                Err(cause) => self.take(Err(cause.to_string()))?,
            }
        }
        if self.number - self.latest > MAX_IDLE {
            self.refuse(format!("{MAX_IDLE} lines have held no graph, so the rest is not read"));
            return None;
        }
        self.number += 1;
        Some(())
    }

    /// Keeps a graph, or a bad line in place of one, if it belongs to this shard.
    fn take(&mut self, line: Result<&[u8], String>) -> Option<()> {
        self.latest = self.number;
        if self.wait > 0 {
            self.wait -= 1;
            return Some(());
        }
        self.wait = self.shard.of - 1;
        let line = match line {
            Ok(line) => line,
            Err(cause) => return self.refuse(cause),
        };
        if line.len() > self.longest {
            // Larger graphs may be far slower, and should not all fall to one worker.
            self.longest = line.len();
            self.send()?;
            self.to.chunk_lines.store(1, Relaxed);
        }
        self.chunk.bytes.extend_from_slice(line);
        self.chunk.lines.push((self.number, self.chunk.bytes.len()));
        if self.chunk.lines.len() >= self.to.chunk_lines.load(Relaxed) {
            self.send()
        } else {
            Some(())
        }
    }

    /// Ends the input. One that is translated from another format knows the line at fault.
    fn unreadable(&mut self, cause: io::Error) -> Option<()> {
        match cause.downcast() {
            Ok(mbd_graphs::Error::File { line, cause, .. }) => {
                self.number = line.map_or(self.number, |line| line as u64);
                self.refuse(cause)
            }
            Ok(cause) => self.refuse(cause.to_string()),
            Err(cause) => self.refuse(format!("cannot be read: {cause}")),
        }
    }

    fn refuse(&mut self, cause: String) -> Option<()> {
        self.chunk.fault = Some((self.number, cause));
        self.send()
    }

    fn send(&mut self) -> Option<()> {
        if self.chunk.lines.is_empty() && self.chunk.fault.is_none() {
            return Some(());
        }
        let (results, pieces) = mpsc::channel();
        self.to.order.send(pieces).ok()?;
        self.to.jobs.send((std::mem::take(&mut self.chunk), results)).ok()
    }
}
