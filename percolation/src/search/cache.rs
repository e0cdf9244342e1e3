//! The enclosures that a thread keeps for one point of the game, and finding one that applies.

use mbd_core::Popcount;

use super::enclosure::Enclosure;
use super::state::State;

/// What rules out most enclosures, small enough to be read quickly. It sees only the innermost edges.
#[derive(Clone, Copy)]
struct Signature {
    zone: u64,
    held: u64,
}

/// The enclosures lately found or used, oldest first.
pub(super) struct EnclosureCache<const W: usize> {
    capacity: usize,
    signatures: Vec<Signature>,
    enclosures: Vec<Enclosure<W>>,
}

impl<const W: usize> EnclosureCache<W> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, signatures: Vec::new(), enclosures: Vec::new() }
    }

    pub fn add(&mut self, enclosure: Enclosure<W>) {
        if self.enclosures.len() >= self.capacity {
            self.signatures.drain(..self.capacity / 4);
            self.enclosures.drain(..self.capacity / 4);
        }
        self.signatures
            .push(Signature { zone: enclosure.zone.innermost(), held: enclosure.held.innermost() });
        self.enclosures.push(enclosure);
    }

    /// An enclosure that applies, with as few unnamed edges as any. Its zone is unclaimed altogether,
    /// so that every edge in it is one that Maker could try.
    #[inline(never)]
    pub fn find(&mut self, state: &State<W>) -> Option<Enclosure<W>> {
        let claimed = state.hers | state.his;
        let (hers, his) = (state.hers.innermost(), state.his.innermost());
        let (mut most, mut best) = (state.unnamed(), None);
        for (place, &Signature { zone, held }) in self.signatures.iter().enumerate().rev() {
            if (zone & (hers | his) | held & hers != 0) | ((held & !his).popcount() > most) {
                continue;
            }
            let &Enclosure { held, zone, .. } = &self.enclosures[place];
            let lacking = (held - state.his).len();
            if (zone & claimed | held & state.hers).is_empty()
                && lacking <= most
                && state.affords(held)
            {
                best = Some(place);
                let Some(fewer) = lacking.checked_sub(1) else { break };
                most = fewer;
            }
        }
        let (place, later) = best.map(|place| (place, place.midpoint(self.signatures.len())))?;
        self.signatures.swap(place, later);
        self.enclosures.swap(place, later);
        Some(self.enclosures[later].clone())
    }
}
