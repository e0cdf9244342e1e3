//! Breaker's wins, in a form that carries over to other positions.
//!
//! An enclosure says: if he has the `held` edges and Maker has none of the `zone`, he wins in time.
//! Nothing else about the position matters, since an extra edge never hurts him and he never looks
//! outside the zone. So one enclosure refutes every move of hers that misses its zone.

use std::sync::Arc;

use super::grid::{FACTS, Id};
use super::state::{Owner, Sketch, State};

pub(crate) struct Enclosure {
    /// Both in rising order.
    pub held: Vec<Id>,
    pub zone: Vec<Id>,
    /// Kept only while a certificate is being made.
    pub reason: Option<Reason>,
}

pub(crate) enum Reason {
    Cut,
    Take(Vec<Id>, Arc<Enclosure>),
    Any(Vec<Arc<Enclosure>>),
    Turned(u8, Arc<Enclosure>),
}

pub(super) fn union<'a>(lists: impl IntoIterator<Item = &'a Vec<Id>>) -> Vec<Id> {
    let mut union: Vec<Id> = lists.into_iter().flatten().copied().collect();
    union.sort();
    union.dedup();
    union
}

impl Enclosure {
    pub fn cut(held: Vec<Id>, keep: bool) -> Arc<Self> {
        Arc::new(Self { held, zone: Vec::new(), reason: keep.then_some(Reason::Cut) })
    }

    /// A turn of Breaker's earlier, in which he claims `edges`.
    pub fn take(edges: Vec<Id>, then: Arc<Self>, keep: bool) -> Arc<Self> {
        let held = then.held.iter().copied().filter(|id| !edges.contains(id)).collect();
        Arc::new(Self {
            held,
            zone: union([&then.zone, &edges]),
            reason: keep.then_some(Reason::Take(edges, then)),
        })
    }

    /// An edge of Maker's earlier. No edge that she can claim may lie in all the zones.
    pub fn any(answers: Vec<Arc<Self>>, keep: bool) -> Arc<Self> {
        let (held, zone) =
            (union(answers.iter().map(|a| &a.held)), union(answers.iter().map(|a| &a.zone)));
        Arc::new(Self { held, zone, reason: keep.then_some(Reason::Any(answers)) })
    }

    pub fn turned(self: &Arc<Self>, symmetry: u8) -> Arc<Self> {
        let turn = |edges: &[Id]| {
            union([&edges
                .iter()
                .map(|&id| FACTS[usize::from(id)].images[usize::from(symmetry)])
                .collect()])
        };
        let reason = self.reason.as_ref().map(|_| Reason::Turned(symmetry, self.clone()));
        Arc::new(Self { held: turn(&self.held), zone: turn(&self.zone), reason })
    }

    /// A zone must be unclaimed altogether, so that every edge in it is one that Maker could try.
    fn applies(&self, state: &State) -> bool {
        state.affords(&self.held) && self.zone.iter().all(|&id| state.owner(id) == Owner::Nobody)
    }
}

/// The enclosures lately found or used at one point of the game, oldest first.
#[derive(Default)]
pub(super) struct Shelf {
    /// Of all the edges that Maker must not have, and of the held ones.
    sketches: Vec<[Sketch; 2]>,
    enclosures: Vec<Arc<Enclosure>>,
}

impl Shelf {
    pub fn add(&mut self, enclosure: Arc<Enclosure>, capacity: usize) {
        if self.enclosures.len() >= capacity {
            self.sketches.drain(..capacity / 4);
            self.enclosures.drain(..capacity / 4);
        }
        let (mut avoid, held) = (Sketch::of(&enclosure.zone), Sketch::of(&enclosure.held));
        avoid.0.iter_mut().zip(held.0).for_each(|(word, more)| *word |= more);
        self.sketches.push([avoid, held]);
        self.enclosures.push(enclosure);
    }

    /// An enclosure that applies, with as few unnamed edges as any.
    pub fn find(&mut self, state: &State) -> Option<Arc<Enclosure>> {
        let (hers, his) = (Sketch::of(&state.makers).0, Sketch::of(&state.breakers).0);
        let (mut most, mut best) = (state.unnamed(), None);
        for (index, [avoid, held]) in self.sketches.iter().enumerate().rev() {
            if (avoid.0[0] & hers[0] != 0) | ((held.0[0] & !his[0]).count_ones() > most) {
                continue;
            }
            let blocked = avoid.0.iter().zip(hers).fold(0, |any, (avoid, hers)| any | avoid & hers);
            let lacking: u32 =
                held.0.iter().zip(his).map(|(held, his)| (held & !his).count_ones()).sum();
            if blocked == 0 && lacking <= most && self.enclosures[index].applies(state) {
                best = Some(index);
                let Some(fewer) = lacking.checked_sub(1) else { break };
                most = fewer;
            }
        }
        let (index, later) = best.map(|index| (index, index.midpoint(self.sketches.len())))?;
        self.sketches.swap(index, later);
        self.enclosures.swap(index, later);
        Some(self.enclosures[later].clone())
    }
}
