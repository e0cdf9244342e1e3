//! Graphs from bytes: `packing` unpacks them, `recognise` decides their format, and that format's
//! reader takes the graphs from the lines.

/// Returns a [`Fault`] in this line, with a formatted cause, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $line:expr, $($cause:tt)+) => {
        if !$holds {
            return $crate::read::fail($line, format!($($cause)+));
        }
    };
}

mod adjacency;
mod algebra;
mod builder;
mod column;
mod comments;
mod coordinates;
mod digraph6;
mod dimacs;
mod dot;
mod edges;
mod fields;
mod format;
mod gml;
mod graphs;
mod header;
mod json;
mod lines;
mod listg;
mod literal;
mod market;
mod matrix;
mod metis;
mod packing;
mod pajek;
mod plantri;
mod positional;
mod printed;
mod reading;
mod recognise;
mod sections;
mod signature;
mod table;
mod tokens;
mod xml;

pub(crate) use column::read_column;
pub use format::Format;
pub use graphs::Graphs;
use lines::Lines;
use reading::directed;
pub use reading::{Reading, Weights};

use crate::{Error, Graph};

/// How deeply brackets, elements and subgraphs may be nested.
const MAX_NESTING: usize = 64;
/// The most vertices in all the graphs of a file that is read whole.
const MAX_HELD: usize = 1 << 20;
/// Stands for the line of a fault that has none.
const NO_LINE: usize = 0;

type Result<T, E = Fault> = std::result::Result<T, E>;

/// What is wrong with a file.
#[derive(Clone)]
struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    fn in_file(self, file: &str) -> Error {
        let line = Some(self.line).filter(|&line| line != NO_LINE);
        Error::File { file: file.to_owned(), line, cause: self.cause }
    }
}

fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(Fault { line, cause: cause.into() })
}

/// The depth within one more bracket, if that is allowed.
fn deeper(line: usize, depth: usize) -> Result<usize> {
    if depth >= MAX_NESTING {
        return fail(line, format!("the nesting is too deep: the limit is {MAX_NESTING} levels"));
    }
    Ok(depth + 1)
}

/// All the graphs that `next` gives.
fn gather(mut next: impl FnMut() -> Result<Option<Graph>>) -> Result<Vec<Graph>> {
    let (mut graphs, mut held) = (Vec::new(), 0);
    while let Some(graph) = next()? {
        held += graph.order().max(1);
        if held > MAX_HELD {
            let cause = "a file in this format is read whole, and its graphs may have";
            return fail(NO_LINE, format!("{cause} {MAX_HELD} vertices in all; split it"));
        }
        graphs.push(graph);
    }
    Ok(graphs)
}

/// The next graphs of a text in `format`: one, or all if the format is read whole; none at the end.
/// `shape` says what a printed list of lists is.
fn read_next(format: Format, shape: Option<Format>, lines: &mut Lines) -> Result<Vec<Graph>> {
    // In these two, a line that opens with `#` can be a part of the graph.
    let hashes = matches!(format, Format::Lgl | Format::Csv);
    if lines.content(0)?.is_none() && !(hashes && lines.raw(0)?.is_some()) {
        return Ok(Vec::new());
    }
    let has_attributes = match format {
        Format::GraphMl | Format::Gexf | Format::Gxl | Format::Gml | Format::Dot => true,
        Format::Dimacs | Format::Metis | Format::Multiline => true,
        Format::Json | Format::Printed => {
            let text = lines.joined()?;
            ["weight", "Weight", "\"value\""].iter().any(|key| text.contains(key))
        }
        _ => false,
    };
    if has_attributes {
        reading::skip_attributes(NO_LINE)?;
    }
    let graph = match format {
        Format::GraphMl | Format::Gexf | Format::Gxl => return xml::read(&lines.text()?),
        Format::Gml => return gml::read(&lines.text()?),
        Format::Dot => return dot::read(&lines.text()?),
        Format::Json => return printed::read_json(&lines.text()?),
        Format::Printed => return printed::read(&lines.text()?, shape),
        Format::Algebra => return algebra::read(&lines.text()?),
        Format::EdgeList => edges::read(lines),
        Format::Csv => table::read(lines),
        Format::AdjacencyList => adjacency::read(lines),
        Format::Multiline => sections::multiline(lines),
        Format::Tgf => sections::tgf(lines),
        Format::Lgl => sections::lgl(lines),
        Format::Matrix => matrix::read(lines),
        Format::MatrixMarket => market::read(lines),
        Format::Dimacs => dimacs::read(lines),
        Format::Metis => metis::graph(lines),
        Format::HMetis => metis::hypergraph(lines),
        Format::Positional => positional::read(lines),
        Format::Pajek => pajek::read(lines),
        Format::Listg => listg::read(lines),
        Format::Plantri => plantri::ascii(lines),
        Format::Graph6 | Format::PlanarCode => fail(NO_LINE, format!("it is not {format}")),
    };
    Ok(vec![graph?])
}
