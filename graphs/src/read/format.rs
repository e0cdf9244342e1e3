//! The file formats, with their names and extensions.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Declares each format with what a sentence calls it, and its names, which are its extensions too.
macro_rules! formats {
    ($($format:ident($title:literal, $names:expr),)*) => {
        /// How a file writes its graphs. `docs/graphs.md` describes each format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $title] $format,)*
        }

        const FORMATS: &[(Format, &str, &[&str])] = &[$((Format::$format, $title, &$names),)*];
    };
}

formats! {
    Graph6("graph6", ["graph6", "sparse6", "g6", "s6", "d6"]),
    EdgeList("an edge list", ["edgelist", "edges", "el", "ncol"]),
    Csv("CSV", ["csv", "tsv"]),
    AdjacencyList("an adjacency list", ["adjlist", "adj", "lst"]),
    Multiline("a multiline adjacency list", ["multiline", "multiline_adjlist"]),
    Matrix("an adjacency matrix", ["matrix", "mat"]),
    MatrixMarket("Matrix Market", ["mtx", "matrixmarket"]),
    Dimacs("DIMACS", ["dimacs", "pace", "hgr", "col", "clq", "gr"]),
    Metis("METIS", ["metis", "graph"]),
    HMetis("an hMETIS hypergraph", ["hmetis"]),
    GraphMl("GraphML", ["graphml"]),
    Gexf("GEXF", ["gexf"]),
    Gxl("GXL", ["gxl"]),
    Gml("GML", ["gml"]),
    Dot("DOT", ["dot", "gv"]),
    Pajek("Pajek", ["pajek", "net"]),
    Tgf("TGF", ["tgf"]),
    Lgl("LGL", ["lgl"]),
    Json("JSON", ["json"]),
    Printed("a printed expression", ["printed", "python", "sage", "mathematica"]),
    Algebra("Magma, Maple or GRAPE", ["algebra", "magma", "maple", "grape"]),
    Listg("listg's output", ["listg", "showg", "dreadnaut", "dre", "hcp"]),
    Plantri("plantri's ascii", ["plantri"]),
    PlanarCode("planar_code", ["planar_code", "pc", "plc"]),
    Positional("a positional game", ["pg"]),
}

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|entry| entry.0)
    }

    /// The names to offer to a user, with commas between them. Extensions are accepted too.
    #[must_use]
    pub fn names() -> String {
        Self::all().map(|format| format.to_string()).collect::<Vec<_>>().join(", ")
    }

    /// What a sentence calls it, such as `an edge list`.
    #[must_use]
    pub fn title(self) -> &'static str {
        FORMATS[self as usize].1
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.to_ascii_lowercase();
        let found = FORMATS.iter().find(|(_, _, names)| names.contains(&lower.as_str()));
        let cause = || format!("unknown format `{name}`; the formats are {}", Self::names());
        found.map(|entry| entry.0).ok_or_else(|| Error::Invalid(cause()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS[*self as usize].2[0])
    }
}
