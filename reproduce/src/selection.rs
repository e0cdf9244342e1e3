//! Which claims the user has named.

use crate::Error;

pub(crate) struct Selection<'a>(&'a [String]);

impl<'a> Selection<'a> {
    /// Checks that each of `ids` names some of the `known` claims.
    pub fn new(ids: &'a [String], known: &[String]) -> Result<Self, Error> {
        match ids.iter().find(|id| !known.iter().any(|claim| names(id, claim))) {
            Some(id) => Err(Error::UnknownClaim { id: id.clone(), known: known.join(", ") }),
            None => Ok(Self(ids)),
        }
    }

    pub fn contains(&self, claim: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|id| names(id, claim))
    }
}

/// Whether `id` is the claim's own, or its paper's.
fn names(id: &str, claim: &str) -> bool {
    id.eq_ignore_ascii_case(claim)
        || claim.split_once(':').is_some_and(|(paper, _)| id.eq_ignore_ascii_case(paper))
}
