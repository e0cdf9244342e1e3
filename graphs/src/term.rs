//! The tree behind a graph's name. Its numbers are values in a spec, and ranges in a pattern.
//! One of a strip's is `n`.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use mbd_core::MAX_SETS;

use crate::families::{FILE, Family, labelled_edges};
use crate::{Error, Graph, MAX_ORDER};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term<N> {
    pub family: &'static Family,
    pub numbers: Vec<N>,
    pub parts: Vec<Self>,
    pub given: Option<Arc<Given>>,
}

/// The graph of a file or a graph6 string, with the text that named it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Given {
    pub name: String,
    pub graph: Graph,
}

impl<N> Term<N> {
    pub fn given(family: &'static Family, given: Arc<Given>) -> Self {
        Self { family, numbers: Vec::new(), parts: Vec::new(), given: Some(given) }
    }

    /// Every file, in the order of writing.
    pub fn files(&self) -> Vec<&Given> {
        let own = self.given.as_deref().filter(|_| *self.family == FILE);
        own.into_iter().chain(self.parts.iter().flat_map(Self::files)).collect()
    }

    pub fn is_hypergraph(&self) -> bool {
        self.family.sets.is_some()
            || self.given.iter().any(|given| given.graph.hyperedges().is_some())
            || self.parts.iter().any(Self::is_hypergraph)
    }
}

impl<N: Copy> Term<N> {
    /// The same tree with every number replaced, in the order of writing.
    pub fn map<M>(&self, replace: &mut impl FnMut(N) -> M) -> Term<M> {
        Term {
            family: self.family,
            numbers: self.numbers.iter().map(|&number| replace(number)).collect(),
            parts: self.parts.iter().map(|part| part.map(replace)).collect(),
            given: self.given.clone(),
        }
    }

    /// Every number, in the order of writing.
    pub fn all_numbers(&self) -> Vec<N> {
        self.numbers.iter().copied().chain(self.parts.iter().flat_map(Self::all_numbers)).collect()
    }

    /// The same tree with these numbers, given in the order of writing.
    pub fn with(&self, numbers: &[u64]) -> Term<u64> {
        let mut numbers = numbers.iter();
        self.map(&mut |_| *numbers.next().expect("there is a value for each number"))
    }
}

impl Term<u64> {
    /// The graph's order, found without building it, but for a part whose edges become vertices.
    /// Fails if it is undefined or too large.
    pub fn order(&self) -> Result<usize, Error> {
        let order = self.order_within(MAX_ORDER)?;
        if self.sets() > MAX_SETS { Err(Error::TooManySets(self.to_string())) } else { Ok(order) }
    }

    /// The number of sets, which is 0 for a graph. The vertices must be within their limit.
    fn sets(&self) -> usize {
        let given = self.given.as_ref().and_then(|given| given.graph.hyperedges());
        let own = self.family.sets.map_or(given.map_or(0, <[_]>::len), |sets| sets(&self.sizes()));
        let once = self.parts.iter().map(Self::sets).fold(own, usize::saturating_add);
        once.saturating_mul(if self.family.name() == "copies" { self.sizes()[0] } else { 1 })
    }

    /// The order, under this limit in the place of [`MAX_ORDER`].
    pub fn order_within(&self, limit: usize) -> Result<usize, Error> {
        let too_large = || Error::TooLarge(self.to_string());
        let parts = self.parts.iter().map(|part| part.order_within(limit));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        parts.extend(self.given.iter().map(|given| given.graph.order()));
        let hypergraphs = self.parts.iter().filter(|part| part.is_hypergraph()).count();
        let is_union = matches!(self.family.name(), "union" | "copies");
        if hypergraphs > 0 && !(is_union && hypergraphs == self.parts.len()) {
            return Err(self.undefined("a hypergraph combines only in a union of hypergraphs"));
        }
        if self.numbers.iter().any(|&number| number > limit as u64) {
            return Err(too_large());
        }
        let mut order =
            (self.family.order)(&self.sizes(), &parts).map_err(|cause| self.undefined(cause))?;
        if self.family.has_edges_as_vertices {
            order += labelled_edges(&self.parts[0].build()?).map_err(|why| self.undefined(why))?;
        }
        if self.family.has_column
            && let Some(Given { graph: column, .. }) = self.parts[0].given.as_deref()
        {
            if self.sizes()[0] < column.least_copies() {
                return Err(self.undefined("the fixed part is joined to a column that it lacks"));
            }
            order += column.fixed_vertices().count();
        }
        if order > limit { Err(too_large()) } else { Ok(order) }
    }

    /// The graph of a term that [`Term::order`] has accepted, or found only too large.
    pub fn build(&self) -> Result<Graph, Error> {
        let mut parts = self.parts.iter().map(Self::build).collect::<Result<Vec<_>, _>>()?;
        parts.extend(self.given.iter().map(|given| given.graph.clone()));
        let graph = (self.family.build)(&self.sizes(), &parts);
        // The parts' ids combine as their labels do.
        let mut ids = Vec::new();
        if parts.iter().any(|part| !part.ids().is_empty()) {
            let parts = Vec::from_iter(parts.iter().map(Graph::under_ids));
            ids = (self.family.build)(&self.sizes(), &parts).labels().to_vec();
        }
        let distinct = graph.labels().iter().collect::<HashSet<_>>().len() == graph.order();
        let graph = graph.with_ids(ids).filter(|_| distinct);
        graph.ok_or_else(|| {
            self.undefined("the dots in a file's labels give two vertices one label")
        })
    }

    fn undefined(&self, cause: &'static str) -> Error {
        Error::Undefined { graph: self.to_string(), cause }
    }

    fn sizes(&self) -> Vec<usize> {
        self.numbers.iter().map(|&number| number as usize).collect()
    }
}

impl<N: fmt::Display> fmt::Display for Term<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(given) = &self.given {
            return f.pad(&given.name);
        }
        let numbers = self.numbers.iter().map(N::to_string);
        let mut arguments: Vec<_> = numbers.chain(self.parts.iter().map(Self::to_string)).collect();
        if self.family.has_column {
            arguments.reverse();
        }
        let written = arguments.iter().enumerate().filter(|(_, text)| !text.is_empty());
        let parted = written.flat_map(|(i, text)| [self.family.before(i), text]);
        let (name, arguments) = (self.family.name(), String::from_iter(parted));
        let bracketed = self.family.has_parts();
        f.pad(&if bracketed {
            format!("{name}({arguments})")
        } else {
            format!("{name}:{arguments}")
        })
    }
}
