//! The name of one graph.

use std::fmt;
use std::str::FromStr;

use crate::files::Files;
use crate::parse::parse;
use crate::term::Term;
use crate::{Error, Graph, error};

/// The name of one graph, such as `ladder:13`. It is displayed in a normal form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec(pub(crate) Term<u64>);

impl Spec {
    /// The outermost family: `copies` for `copies(2,ladder:5)`.
    pub fn family(&self) -> &str {
        self.0.family.name()
    }

    /// Every number, in the order of writing: `[2, 5]` for `copies(2,ladder:5)`.
    pub fn params(&self) -> Vec<u64> {
        self.0.all_numbers()
    }

    /// The graph, with its family's own marks.
    ///
    /// # Errors
    /// If the graph is undefined or too large. For a family, parsing has ruled that out.
    pub fn build(&self) -> Result<Graph, Error> {
        self.0.order().and_then(|_| self.0.build())
    }

    /// Whether some part of the graph came from a file or from standard input.
    pub fn reads_file(&self) -> bool {
        !self.0.files().is_empty()
    }

    /// Parses a name, and takes the graphs of its paths from `files`.
    ///
    /// # Errors
    /// If the text names no single graph, or a file is bad.
    pub fn parse_in(text: &str, files: &mut Files) -> Result<Self, Error> {
        let ranges = parse(text, files)?;
        if ranges.all_numbers().iter().any(|range| !range.is_single()) {
            return Err(error::is_range(ranges));
        }
        let term = ranges.map(&mut |range| range.first);
        term.order()?;
        Ok(Self(term))
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_in(text, &mut Files::default())
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
