//! The graphs of one input, read as they are asked for.

use std::fs::File;
use std::io;
use std::path::Path;
use std::{mem, vec};

use super::lines::Lines;
use super::packing::{Source, unpack};
use super::plantri::PlanarCode;
use super::recognise::{named, recognise};
use super::{Fault, Format, NO_LINE, Reading, digraph6, fail, read_next};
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
    #[must_use]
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

    pub(super) fn error(&self, cause: &str) -> Error {
        Fault::new(NO_LINE, cause).in_file(&self.name)
    }

    /// Decides the format, and gives the whole text back if that is graph6.
    pub(super) fn take_graph6(&mut self) -> Result<Option<Source<'a>>, Error> {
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
    fn begin(&mut self) -> Result<(), Fault> {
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

    fn advance(&mut self) -> Result<Option<Graph>, Fault> {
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

fn graph6(lines: &mut Lines, decoder: &mut Decoder) -> Result<Option<Graph>, Fault> {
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
