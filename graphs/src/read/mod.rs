//! Graphs from files and standard input. Each format's reader takes one graph from the lines.

mod adjacency;
mod builder;
mod dimacs;
mod edges;
mod fields;
mod format;
mod lines;
mod matrix;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use format::InputFormat;
use lines::Lines;

use crate::graph6::{Decoder, Parsed};
use crate::{Error, Graph};

/// What is wrong with a file.
struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    fn in_file(self, path: &Path) -> Error {
        let file = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        Error::File { file, line: self.line, cause: self.cause }
    }
}

fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { line: Some(line), cause: cause.into() })
}

/// Every graph of a file, or of standard input for `-`, read as it is asked for. Without `format`,
/// the extension decides, and failing that the first line.
///
/// A bad graph6 line gives an error, and the reading goes on. Any other error is the last item.
///
/// # Errors
/// If the file cannot be opened.
pub fn read_all<P: AsRef<Path>>(
    path: P,
    format: Option<InputFormat>,
) -> Result<impl Iterator<Item = Result<Graph, Error>> + Send + use<P>, Error> {
    let path = path.as_ref().to_owned();
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let fault = |error: io::Error| Fault { line: None, cause: error.to_string() };
        Box::new(File::open(&path).map_err(|error| fault(error).in_file(&path))?)
    };
    let format = format.or_else(|| InputFormat::of_path(&path));
    let lines = Lines::new(source, format != Some(InputFormat::Csv));
    let mut reader = Reader { lines, format, decoder: Box::default() };
    Ok(std::iter::from_fn(move || reader.next().map_err(|fault| fault.in_file(&path)).transpose()))
}

/// The only graph of a file.
pub(crate) fn read_one(path: &str, format: Option<InputFormat>) -> Result<Graph, Error> {
    let fault = |cause: &str| Fault { line: None, cause: cause.into() }.in_file(path.as_ref());
    let mut graphs = read_all(path, format)?;
    let graph = graphs.next().ok_or_else(|| fault("there is no graph in it"))??;
    match graphs.next().transpose()? {
        None => Ok(graph),
        Some(_) => Err(fault("it holds several graphs, where one is needed; use `mbd census`")),
    }
}

struct Reader {
    lines: Lines,
    format: Option<InputFormat>,
    decoder: Box<Decoder>,
}

impl Reader {
    fn next(&mut self) -> Result<Option<Graph>, Fault> {
        let graph = self.graph();
        if graph.is_err() && self.format != Some(InputFormat::Graph6) {
            self.lines.close();
        }
        graph
    }

    fn graph(&mut self) -> Result<Option<Graph>, Fault> {
        let lines = &mut self.lines;
        lines.begin_graph();
        let Some(first) = lines.peek()? else { return Ok(None) };
        self.format = self.format.or_else(|| InputFormat::of_line(&first.text));
        match self.format {
            Some(InputFormat::Graph6) => self.graph6(),
            Some(InputFormat::EdgeList) => edges::read(lines, true).map(Some),
            Some(InputFormat::Csv) => table::read(lines).map(Some),
            Some(InputFormat::AdjacencyList) => adjacency::read(lines).map(Some),
            Some(InputFormat::Matrix) => matrix::read(lines).map(Some),
            Some(InputFormat::Dimacs) => dimacs::read(lines).map(Some),
            // Plain pairs mean the same as edges and as adjacency lists.
            None => edges::read(lines, false).map(Some).map_err(|Fault { line, cause }| Fault {
                line,
                cause: format!("{cause} (read as an edge list; --input-format names the format)"),
            }),
        }
    }

    fn graph6(&mut self) -> Result<Option<Graph>, Fault> {
        while let Some(line) = self.lines.next()? {
            match self.decoder.decode(line.text.as_bytes()) {
                Ok(Parsed::Graph) => return Ok(Some(self.decoder.graph())),
                Ok(Parsed::Skipped) => {}
                Err(error) => return fail(line.number, error.to_string()),
            }
        }
        Ok(None)
    }
}
