//! The file formats, with their names and extensions.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How a file writes its graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// graph6, sparse6 and incremental sparse6, in any mixture.
    Graph6,
    /// An edge on each line.
    EdgeList,
    /// An edge on each row of a table, or a matrix.
    Csv,
    /// A vertex and its neighbours on each line.
    AdjacencyList,
    /// networkx's multiline adjacency list.
    Multiline,
    /// An adjacency matrix.
    Matrix,
    /// An adjacency matrix in Matrix Market's form.
    MatrixMarket,
    /// DIMACS and PACE: a `p` line, and then a graph's edges or a hypergraph's sets.
    Dimacs,
    /// METIS: the counts, and then a line of neighbours for each vertex.
    Metis,
    /// hMETIS: the counts, and then a line for each set of a hypergraph.
    HMetis,
    /// GraphML.
    GraphMl,
    /// Gephi's GEXF.
    Gexf,
    /// GXL.
    Gxl,
    /// GML.
    Gml,
    /// Graphviz's DOT.
    Dot,
    /// Pajek's networks.
    Pajek,
    /// The Trivial Graph Format.
    Tgf,
    /// LGL, in which `#` opens a vertex's list.
    Lgl,
    /// Node-link, adjacency and Cytoscape JSON.
    Json,
    /// What Python, SageMath and Mathematica print.
    Printed,
    /// What `listg` writes for Magma, Maple and GRAPE.
    Algebra,
    /// The lists, matrices and counted edges of nauty's `listg`, with dreadnaut's and HCP's forms.
    Listg,
    /// plantri's ascii.
    Plantri,
    /// plantri's binary `planar_code`.
    PlanarCode,
    /// The `.pg` files in which the QBF community writes positional games.
    Positional,
}

/// Each format, what a sentence calls it, and its names, which are its extensions too.
const FORMATS: [(Format, &str, &[&str]); 25] = [
    (Format::Graph6, "graph6", &["graph6", "sparse6", "g6", "s6", "d6"]),
    (Format::EdgeList, "an edge list", &["edgelist", "edges", "el", "ncol"]),
    (Format::Csv, "CSV", &["csv", "tsv"]),
    (Format::AdjacencyList, "an adjacency list", &["adjlist", "adj", "lst"]),
    (Format::Multiline, "a multiline adjacency list", &["multiline", "multiline_adjlist"]),
    (Format::Matrix, "an adjacency matrix", &["matrix", "mat"]),
    (Format::MatrixMarket, "Matrix Market", &["mtx", "matrixmarket"]),
    (Format::Dimacs, "DIMACS", &["dimacs", "pace", "hgr", "col", "clq", "gr"]),
    (Format::Metis, "METIS", &["metis", "graph"]),
    (Format::HMetis, "an hMETIS hypergraph", &["hmetis"]),
    (Format::GraphMl, "GraphML", &["graphml"]),
    (Format::Gexf, "GEXF", &["gexf"]),
    (Format::Gxl, "GXL", &["gxl"]),
    (Format::Gml, "GML", &["gml"]),
    (Format::Dot, "DOT", &["dot", "gv"]),
    (Format::Pajek, "Pajek", &["pajek", "net"]),
    (Format::Tgf, "TGF", &["tgf"]),
    (Format::Lgl, "LGL", &["lgl"]),
    (Format::Json, "JSON", &["json"]),
    (Format::Printed, "a printed expression", &["printed", "python", "sage", "mathematica"]),
    (Format::Algebra, "Magma, Maple or GRAPE", &["algebra", "magma", "maple", "grape"]),
    (Format::Listg, "listg's output", &["listg", "showg", "dreadnaut", "dre", "hcp"]),
    (Format::Plantri, "plantri's ascii", &["plantri"]),
    (Format::PlanarCode, "planar_code", &["planar_code", "pc", "plc"]),
    (Format::Positional, "a positional game", &["pg"]),
];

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
        found
            .map(|entry| entry.0)
            .ok_or_else(|| Error::UnknownFormat { name: name.to_owned(), known: Self::names() })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(FORMATS[*self as usize].2[0])
    }
}
