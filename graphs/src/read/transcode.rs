//! Any input as a stream of graph6 lines.

use std::io::{self, Cursor, ErrorKind, Read};

use super::packing::Source;
use super::{Format, Graphs};
use crate::graph6::Decoder;
use crate::{Error, Graph};

type Recognised<'a> = Box<dyn FnOnce(Format, Option<&Graph>) + Send + 'a>;

struct Transcoder<'a> {
    graphs: Graphs<'a>,
    /// Taken by the first read.
    recognised: Option<Recognised<'a>>,
    /// The latest graph's line, or the whole of an input that is graph6 already.
    pending: Source<'a>,
}

impl<'a> Graphs<'a> {
    /// The graphs as lines that a [`Decoder`] reads. graph6 and sparse6 pass through unchecked.
    /// The first read calls `recognised`, with the first graph unless the lines pass through.
    /// A fault is an [`io::Error`] that holds an [`Error`].
    pub fn into_graph6(
        self,
        recognised: impl FnOnce(Format, Option<&Graph>) + Send + 'a,
    ) -> impl Read + Send + 'a {
        Transcoder {
            graphs: self,
            recognised: Some(Box::new(recognised)),
            pending: Box::new(io::empty()),
        }
    }
}

impl Transcoder<'_> {
    /// Finds more to read, and says whether there was any.
    fn refill(&mut self) -> Result<bool, Error> {
        let recognised = self.recognised.take();
        let text = if recognised.is_some() { self.graphs.take_graph6()? } else { None };
        let graph = self.graphs.next().transpose()?;
        if let Some((recognised, format)) = recognised.zip(Graphs::format(&self.graphs)) {
            recognised(format, graph.as_ref());
        }
        if let Some(text) = text {
            self.pending = text;
            return Ok(true);
        }
        let Some(graph) = graph else { return Ok(false) };
        let refusal = || self.graphs.error("a hypergraph needs `mbd solve`");
        let mut line = Vec::new();
        Decoder::holding(&graph).ok_or_else(refusal)?.encode(&mut line);
        line.push(b'\n');
        self.pending = Box::new(Cursor::new(line));
        Ok(true)
    }
}

impl Read for Transcoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.pending.read(buffer)?;
            let invalid = |cause| io::Error::new(ErrorKind::InvalidData, cause);
            if count > 0 || buffer.is_empty() || !self.refill().map_err(invalid)? {
                return Ok(count);
            }
        }
    }
}
