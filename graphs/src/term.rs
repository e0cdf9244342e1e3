//! The tree behind a graph's name. Its numbers are values in a spec, and ranges in a pattern.

use std::fmt;

use crate::families::Family;
use crate::{Error, Graph, MAX_ORDER};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term<N> {
    pub family: &'static Family,
    pub numbers: Vec<N>,
    pub parts: Vec<Self>,
}

impl<N: Copy> Term<N> {
    /// The same tree with every number replaced, in the order of writing.
    pub fn map<M>(&self, replace: &mut impl FnMut(N) -> M) -> Term<M> {
        Term {
            family: self.family,
            numbers: self.numbers.iter().map(|&number| replace(number)).collect(),
            parts: self.parts.iter().map(|part| part.map(replace)).collect(),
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
    /// The graph's order, found without building it. Fails if it is undefined or too large.
    pub fn order(&self) -> Result<usize, Error> {
        let too_large = || Error::TooLarge(self.to_string());
        let parts = self.parts.iter().map(Self::order).collect::<Result<Vec<_>, _>>()?;
        if self.numbers.iter().any(|&number| number > MAX_ORDER as u64) {
            return Err(too_large());
        }
        let order = (self.family.order)(&self.sizes(), &parts)
            .map_err(|cause| Error::Undefined { graph: self.to_string(), cause })?;
        if order > MAX_ORDER { Err(too_large()) } else { Ok(order) }
    }

    /// The graph of a term that [`Term::order`] has accepted.
    pub fn build(&self) -> Graph {
        let parts: Vec<Graph> = self.parts.iter().map(Self::build).collect();
        (self.family.build)(&self.sizes(), &parts)
    }

    fn sizes(&self) -> Vec<usize> {
        self.numbers.iter().map(|&number| number as usize).collect()
    }
}

impl<N: fmt::Display> fmt::Display for Term<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.numbers.iter().map(N::to_string);
        let arguments: Vec<_> = numbers.chain(self.parts.iter().map(Self::to_string)).collect();
        let (name, arguments) = (self.family.name(), arguments.join(self.family.separator));
        let bracketed = self.family.has_parts();
        f.pad(&if bracketed {
            format!("{name}({arguments})")
        } else {
            format!("{name}:{arguments}")
        })
    }
}
