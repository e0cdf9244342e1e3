//! The file formats, with their names and extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// How a file writes its graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// graph6, sparse6 and incremental sparse6, in any mixture.
    Graph6,
    /// An edge on each line.
    EdgeList,
    /// An edge on each row of a table, or a matrix.
    Csv,
    /// A vertex and its neighbours on each line.
    AdjacencyList,
    /// An adjacency matrix.
    Matrix,
    /// DIMACS and PACE: a `p` line, and then a graph's edges or a hypergraph's sets.
    Dimacs,
}

/// Each format with its extensions.
const EXTENSIONS: [(InputFormat, &[&str]); 6] = [
    (InputFormat::Graph6, &["g6", "s6", "d6", "graph6", "sparse6"]),
    (InputFormat::EdgeList, &["edges", "edgelist", "el"]),
    (InputFormat::Csv, &["csv", "tsv"]),
    (InputFormat::AdjacencyList, &["adjlist", "adj", "lst"]),
    (InputFormat::Matrix, &["mat", "matrix"]),
    (InputFormat::Dimacs, &["col", "clq", "dimacs", "gr", "hgr", "pace"]),
];

impl InputFormat {
    /// The names to offer to a user. Every extension is accepted as a name too.
    pub const NAMES: [&str; 9] =
        ["graph6", "sparse6", "edgelist", "csv", "adjlist", "matrix", "dimacs", "pace", "hgr"];

    /// The format that a path's extension stands for.
    #[must_use]
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }

    /// The format that a file's first line leaves no doubt about.
    pub(super) fn of_line(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let in_graph6 = |c| ('?'..='~').contains(&c);
        match words[..] {
            [word, ..] if word.starts_with(['>', ':', ';', '&']) => Some(Self::Graph6),
            ["c"] | ["c", _, _, ..] | ["p", _, _, _] if !line.contains('{') => Some(Self::Dimacs),
            [word] if word.starts_with(in_graph6) && !word.contains([',', ';']) => {
                Some(Self::Graph6)
            }
            [word, ..] if word.ends_with(':') => Some(Self::AdjacencyList),
            _ => None,
        }
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.to_ascii_lowercase();
        let found = EXTENSIONS.iter().find(|(_, names)| names.contains(&lower.as_str()));
        found.map(|&(format, _)| format).ok_or_else(|| Error::UnknownFormat(name.to_owned()))
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Graph6 => "graph6",
            Self::EdgeList => "edgelist",
            Self::Csv => "csv",
            Self::AdjacencyList => "adjlist",
            Self::Matrix => "matrix",
            Self::Dimacs => "dimacs",
        })
    }
}
