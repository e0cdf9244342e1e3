//! What the user says of a file where the file itself leaves a doubt.

use std::cell::Cell;

use serde::Deserialize;

use super::{Format, Result, fail};

/// How files are to be read. By default, whatever is in doubt is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The format, if neither a signature nor the extension is to decide it.
    pub format: Option<Format>,
    /// Whether a list of edges opens with a header.
    pub header: Option<bool>,
    /// That the numbers beside the edges are weights, and what they mean.
    pub weights: Option<Weights>,
    /// Whether an arc is taken as an edge.
    pub undirected: bool,
}

/// What a weight of 0 means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weights {
    /// An edge, like any other weight.
    Ignore,
    /// No edge. Its ends are still vertices.
    Nonzero,
}

impl From<Option<Format>> for Reading {
    fn from(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }
}

thread_local! {
    static CURRENT: Cell<Reading> = Cell::default();
}

impl Reading {
    /// Runs a reader. It meets arcs and weights deep in its grammar, and asks for
    /// [`current`](Self::current) there.
    pub(super) fn apply<T>(self, read: impl FnOnce() -> T) -> T {
        CURRENT.set(self);
        read()
    }

    pub(super) fn current() -> Self {
        CURRENT.get()
    }
}

/// Refuses a directed graph, for which `sign` is the evidence, unless arcs are taken as edges.
pub(super) fn directed(line: usize, sign: &str) -> Result<()> {
    if Reading::current().undirected {
        return Ok(());
    }
    let way = "--undirected takes each arc as an edge";
    fail(line, format!("{sign}, and directed graphs are not supported; {way}"))
}

/// Refuses to pass over the attributes of edges if the user wants their weights to decide.
pub(super) fn skip_attributes(line: usize) -> Result<()> {
    if Reading::current().weights == Some(Weights::Nonzero) {
        let cause = "each edge that is declared is an edge, whatever its attributes; for --weights \
                     nonzero, save the graph as a list with a column of weights";
        return fail(line, cause);
    }
    Ok(())
}

/// Whether a pair of vertices with this weight is an edge.
pub(super) fn is_edge(line: usize, weight: &str) -> Result<bool> {
    let is_zero = weight.replace(',', ".").parse() == Ok(0.0)
        || ["false", "no", "na", "nan"].contains(&&*weight.to_lowercase());
    match Reading::current().weights {
        None if is_zero => fail(
            line,
            format!(
                "a weight of `{weight:.40}` may mean an edge or none; remove the weights, or \
                 decide with --weights ignore (an edge) or --weights nonzero (none)"
            ),
        ),
        weights => Ok(!is_zero || weights == Some(Weights::Ignore)),
    }
}
