//! Checks the percolation game's lines. Read it beside `docs/percolation-certificates.md`.

mod enclosure;
mod escape;
mod flow;
mod graph;
mod lattice;
mod limited;

use mbd_certificate::limited::Statement;
use mbd_certificate::percolation::{Claim, Enclosure, Escape, Kind, Ref, Step};

use crate::rejection::{Rejection, Result, need};
use enclosure::Enclosed;
use escape::Escaped;
use flow::Network;
use lattice::Symmetry;
use limited::Stated;

/// The statements proved so far. Their proofs are not kept.
#[derive(Default)]
pub struct Percolation {
    enclosures: Vec<Enclosed>,
    escapes: Vec<Escaped>,
    /// The beginning of the next escape's proof.
    pub steps: Vec<Step>,
    traps: Vec<Stated>,
    refuges: Vec<Stated>,
    network: Network,
}

impl Percolation {
    pub fn enclosure(&mut self, line: &Enclosure) -> Result {
        let checked = enclosure::check(&self.enclosures, &mut self.network, line);
        keep(&mut self.enclosures, "enclosure", checked)
    }

    pub fn escape(&mut self, line: &Escape) -> Result {
        let checked = escape::check(&self.escapes, &mut self.network, &self.steps, line);
        keep(&mut self.escapes, "escape", checked)?;
        self.steps.clear();
        Ok(())
    }

    pub fn trap(&mut self, line: &Statement) -> Result {
        let checked = limited::trap(&self.traps, &mut self.network, line);
        keep(&mut self.traps, "trap", checked)
    }

    pub fn refuge(&mut self, line: &Statement) -> Result {
        let checked = limited::refuge(&self.refuges, &mut self.network, line);
        keep(&mut self.refuges, "refuge", checked)
    }

    pub fn claim(&self, claim: &Claim) -> Result {
        need!(!claim.bias.contains(&0), "a side of the bias is 0");
        need!(claim.lower > 0, "`lower` is 0");
        need!(
            claim.escape.is_some() == (claim.lower > 1),
            "`escape` is present if and only if `lower` is more than 1"
        );
        need!(
            claim.enclosure.is_some() == claim.upper.is_some(),
            "`enclosure` is present if and only if `upper` is"
        );
        if claim.game != Kind::Percolation {
            return limited::claim(&self.traps, &self.refuges, claim);
        }
        let [maker, breaker] = claim.bias.map(u64::from);
        let opening = maker + u64::from(claim.boost);
        if let Some(number) = claim.escape {
            let (found, _) = earlier(&self.escapes, "escape", (number, 0))?;
            need!(found.bias == claim.bias, "escape {number} has another bias");
            let claimed = found.maker.first().or(found.breaker.first());
            need!(claimed.is_none(), "escape {number} has claimed edges");
            need!(u64::from(found.left) <= opening, "escape {number} leaves Maker more edges");
            need!(u32::from(found.rounds) >= claim.lower - 1, "escape {number} has fewer rounds");
        }
        if let Some((number, upper)) = claim.enclosure.zip(claim.upper) {
            let (found, _) = earlier(&self.enclosures, "enclosure", (number, 0))?;
            need!(found.held.first().is_none(), "enclosure {number} has held edges");
            need!(found.rounds <= upper.into(), "enclosure {number} has more rounds");
            need!(found.left >= opening, "enclosure {number} leaves Maker fewer edges");
            need!(found.maker >= maker, "enclosure {number} needs a smaller bias for Maker");
            need!(found.breaker <= breaker, "enclosure {number} needs a greater bias for Breaker");
        }
        Ok(())
    }
}

/// Remembers the next statement of its kind, or names it in its rejection.
fn keep<T>(proved: &mut Vec<T>, kind: &str, next: Result<T>) -> Result {
    proved.push(next.map_err(|r| r.within(format!("{kind} {}", proved.len())))?);
    Ok(())
}

/// The statement and the symmetry that a reference names.
fn earlier<'a, T>(
    proved: &'a [T],
    kind: &str,
    (number, symmetry): Ref,
) -> Result<(&'a T, Symmetry)> {
    match usize::try_from(number).ok().and_then(|index| proved.get(index)) {
        Some(found) => Ok((found, Symmetry::new(symmetry)?)),
        None => Err(Rejection::new(format!("{kind} {number} has not been proved yet"))),
    }
}
