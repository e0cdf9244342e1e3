//! Breaker's wins, in a form that carries over to other positions.
//!
//! An enclosure says: if he has the `held` edges and Maker has none of the `zone`, he wins in time.
//! Nothing else about the position matters, since an extra edge never hurts him and he never looks
//! outside the zone. So one enclosure refutes every move of hers that misses its zone.

use std::sync::Arc;

use super::edges::Edges;
use super::grid::Id;

#[derive(Clone)]
pub(super) struct Enclosure<const W: usize> {
    pub held: Edges<W>,
    /// The held edges are left out.
    pub zone: Edges<W>,
    /// Kept only while a certificate is being made.
    pub reason: Option<Arc<Reason>>,
}

pub(crate) enum Reason {
    Cut(Box<[Id]>),
    Take(Box<[Id]>, Arc<Reason>),
    Any(Box<[Arc<Reason>]>),
    Turned(u8, Arc<Reason>),
}

impl<const W: usize> Enclosure<W> {
    pub fn cut(held: Edges<W>, keep: bool) -> Self {
        let reason = keep.then(|| Arc::new(Reason::Cut(held.iter().collect())));
        Self { held, zone: Edges::NONE, reason }
    }

    /// A turn of Breaker's earlier, in which he claims `edges`.
    pub fn before_taking(self, edges: Edges<W>) -> Self {
        let reason = self.reason.map(|then| Arc::new(Reason::Take(edges.iter().collect(), then)));
        Self { held: self.held - edges, zone: self.zone | edges, reason }
    }

    /// An edge of Maker's earlier. No edge that she can claim may lie in all the zones.
    pub fn any(answers: &[Self]) -> Self {
        let held = Self::held_by(answers);
        let zone = answers.iter().fold(Edges::NONE, |all, answer| all | answer.zone) - held;
        let reasons: Option<_> = answers.iter().map(|answer| answer.reason.clone()).collect();
        Self { held, zone, reason: reasons.map(|reasons| Arc::new(Reason::Any(reasons))) }
    }

    pub fn held_by(answers: &[Self]) -> Edges<W> {
        answers.iter().fold(Edges::NONE, |all, answer| all | answer.held)
    }

    /// The edges that spoil all of `answers`, if there are any answers.
    pub fn spoilers<'a>(answers: impl Iterator<Item = &'a Self>) -> Option<Edges<W>> {
        answers.map(|answer| answer.zone).reduce(|common, zone| common & zone)
    }

    pub fn turned(&self, symmetry: u8) -> Self {
        let reason = self.reason.clone().map(|reason| Arc::new(Reason::Turned(symmetry, reason)));
        Self { held: self.held.turned(symmetry), zone: self.zone.turned(symmetry), reason }
    }
}
