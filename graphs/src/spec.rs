//! The name of one graph.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::parse::parse;
use crate::term::Term;
use crate::{Error, Graph};

/// The name of one graph, such as `ladder:13`. It is displayed in a normal form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec(pub(crate) Term<u64>);

impl Spec {
    /// The outermost family: `copies` for `copies(2,ladder:5)`.
    #[must_use]
    pub fn family(&self) -> &str {
        self.0.family.name()
    }

    /// Every number, in the order of writing: `[2, 5]` for `copies(2,ladder:5)`.
    #[must_use]
    pub fn params(&self) -> Vec<u64> {
        self.0.all_numbers()
    }

    /// The graph, with its family's own marks.
    ///
    /// # Errors
    /// If the graph is undefined or too large. For a family, parsing has ruled that out.
    pub fn build(&self) -> Result<Graph, Error> {
        self.0.order().map(|_| self.0.build())
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let ranges = parse(text)?;
        if ranges.all_numbers().iter().any(|range| range.last != Some(range.first)) {
            return Err(Error::Range(ranges.to_string()));
        }
        let term = ranges.map(&mut |range| range.first);
        term.order()?;
        Ok(Self(term))
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Hash for Spec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}
