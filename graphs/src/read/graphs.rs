//! The graphs of one input, read as they are asked for.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;
use std::{mem, vec};

use super::lines::Lines;
use super::packing::{Source, unpack};
use super::plantri::PlanarCode;
use super::recognise::{named, recognise};
use super::{Fault, Format, NO_LINE, Reading, Result, digraph6, fail, read_next};
use crate::graph6::{Decoder, Parsed};
use crate::{Error, Graph};

/// The graphs in some bytes, a file or standard input, which may be gzipped.
///
/// The stated format decides, else a signature, else the name's extension, else the content.
/// A bad graph6 line gives an error, and the reading goes on. Any other error is the last item.
///
/// ```
/// use mbd_graphs::{Format, Graphs};
///
/// let mut graphs = Graphs::from_bytes(b"graph { a -- b -- c }", None, None);
/// assert_eq!(graphs.only()?.labels(), ["a", "b", "c"]);
/// assert_eq!(graphs.format(), Some(Format::Dot));
/// # Ok::<(), mbd_graphs::Error>(())
/// ```
pub struct Graphs<'a> {
    name: String,
    reading: Reading,
    format: Option<Format>,
    state: State<'a>,
    /// Read, and not yet asked for.
    ready: vec::IntoIter<Graph>,
}

enum State<'a> {
    Unread(Source<'a>),
    Graph6(Lines<'a>, Box<Decoder>),
    Text(Lines<'a>, Format),
    Planar(PlanarCode<'a>),
    Ended,
}

impl Graphs<'static> {
    /// Opens a file, or standard input for `-`. Nothing is read yet.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path, reading: impl Into<Reading>) -> Result<Self, Error> {
        let (source, name) = open(path)?;
        Ok(Self::new(source, &name, reading.into()))
    }
}

/// The bytes of a file, or of standard input for `-`, and what errors call it.
pub(super) fn open(path: &Path) -> Result<(Source<'static>, String), Error> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), "standard input".to_owned()));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Fault::new(NO_LINE, cause).in_file(&name))?;
    Ok((Box::new(file), name))
}

impl<'a> Graphs<'a> {
    /// The graphs in `bytes`. A file's `name` gives its extension, and stands in errors.
    #[must_use]
    pub fn from_bytes(bytes: &'a [u8], name: Option<&str>, reading: impl Into<Reading>) -> Self {
        Self::new(Box::new(bytes), name.unwrap_or("the input"), reading.into())
    }

    fn new(source: Source<'a>, name: &str, reading: Reading) -> Self {
        let (state, ready) = (State::Unread(source), Vec::new().into_iter());
        Self { name: name.to_owned(), reading, format: None, state, ready }
    }

    /// The format, once a graph has been read.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The one graph.
    ///
    /// # Errors
    /// If the input is bad, or holds no graph or several.
    pub fn only(&mut self) -> Result<Graph, Error> {
        let graph = self.next().ok_or_else(|| self.error("there is no graph in it"))??;
        match self.next().transpose()? {
            None => Ok(graph),
            Some(_) => {
                Err(self.error("it holds several graphs, where one is needed; use `mbd census`"))
            }
        }
    }

    /// The graphs as lines that a [`Decoder`] reads. graph6 and sparse6 pass through unchecked.
    /// The first read calls `recognised`, with the first graph unless the lines pass through.
    /// A fault is an [`io::Error`] that holds an [`Error`].
    pub fn into_graph6(
        self,
        recognised: impl FnOnce(Format, Option<&Graph>) + Send + 'a,
    ) -> impl Read + Send + 'a {
        let (recognised, pending) = (Box::new(recognised), Box::new(io::empty()));
        Transcoder { graphs: self, recognised: Some(recognised), pending }
    }

    fn error(&self, cause: &str) -> Error {
        Fault::new(NO_LINE, cause).in_file(&self.name)
    }

    /// Decides the format, and gives the whole text back if that is graph6.
    fn take_graph6(&mut self) -> Result<Option<Source<'a>>, Error> {
        self.reading.apply(|| self.begin()).map_err(|fault| fault.in_file(&self.name))?;
        if let State::Graph6(lines, _) = &mut self.state
            && self.reading.undirected
            && matches!(lines.peek(), Ok(Some(line)) if digraph6::body(line).is_some())
        {
            return Ok(None);
        }
        match mem::replace(&mut self.state, State::Ended) {
            State::Graph6(lines, _) => return Ok(Some(lines.rewound())),
            other => self.state = other,
        }
        Ok(None)
    }

    /// Decides the format, unless that is done.
    fn begin(&mut self) -> Result<()> {
        let source = match mem::replace(&mut self.state, State::Ended) {
            State::Unread(source) => source,
            begun => {
                self.state = begun;
                return Ok(());
            }
        };
        let (source, planar) = unpack(source)?;
        if planar || named(&self.name) == Some(Format::PlanarCode) {
            self.format = Some(Format::PlanarCode);
            self.state = State::Planar(PlanarCode::new(source));
            return Ok(());
        }
        let mut lines = Lines::new(source);
        let format = recognise(&mut lines, &self.name)?;
        self.format = Some(format);
        self.state = match format {
            Format::Graph6 => State::Graph6(lines, Box::default()),
            _ => State::Text(lines, format),
        };
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Graph>> {
        self.begin()?;
        if let Some(graph) = self.ready.next() {
            return Ok(Some(graph));
        }
        let graphs = match &mut self.state {
            State::Unread(_) | State::Ended => return Ok(None),
            State::Graph6(lines, decoder) => return graph6(lines, decoder),
            State::Planar(code) => code.next().map(Vec::from_iter),
            State::Text(lines, format) => {
                lines.begin_graph();
                let named = named(&self.name);
                let shape = named.filter(|shape| {
                    matches!(shape, Format::EdgeList | Format::AdjacencyList | Format::Matrix)
                });
                read_next(*format, shape, lines).map_err(|mut fault| {
                    if named != Some(*format) {
                        fault.cause += &format!(" (read as {})", format.title());
                    }
                    fault
                })
            }
        };
        self.ready = graphs.inspect_err(|_| self.state = State::Ended)?.into_iter();
        Ok(self.ready.next())
    }
}

impl Iterator for Graphs<'_> {
    type Item = Result<Graph, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reading.apply(|| self.advance()).map_err(|fault| fault.in_file(&self.name)).transpose()
    }
}

fn graph6(lines: &mut Lines, decoder: &mut Decoder) -> Result<Option<Graph>> {
    lines.begin_graph();
    while let Some(line) = lines.next().inspect_err(|_| lines.close())? {
        if let Some(body) = digraph6::body(&line) {
            return digraph6::read(line.number, body).map(Some);
        }
        match decoder.decode(line.text.as_bytes()) {
            Ok(Parsed::Graph) => return Ok(Some(decoder.graph())),
            Ok(Parsed::Skipped) => {}
            Err(error) => return fail(line.number, error.to_string()),
        }
    }
    Ok(None)
}

type Recognised<'a> = Box<dyn FnOnce(Format, Option<&Graph>) + Send + 'a>;

struct Transcoder<'a> {
    graphs: Graphs<'a>,
    /// Taken by the first read.
    recognised: Option<Recognised<'a>>,
    /// The latest graph's line, or the whole of an input that is graph6 already.
    pending: Source<'a>,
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
