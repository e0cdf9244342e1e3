//! What a worker remembers, and passes to the others: enclosures in caches, escapes in the table.

use mbd_storage::Entry;

use super::{Depth, Enclosure, EnclosureCache, Escape, Keep, Search, Worker};

/// The nodes from which an enclosure counts as costly.
const COSTLY: u64 = 100;

/// A cache for each point of the game. Earlier points are reached less often and their enclosures save
/// more, so their caches are larger.
pub(super) fn caches<const W: usize>(search: &Search, rounds: u32) -> Vec<EnclosureCache<W>> {
    let per_round = search.first_turn() + 1;
    let in_use = (rounds * search.game.maker + search.game.boost) as usize;
    // A list that grows may take twice the room that it fills.
    let room = search.memory / (2 * size_of::<Enclosure<W>>() * in_use);
    let capacity = |point| 3usize.saturating_pow(point / per_round).saturating_mul(64);
    (0..(rounds + 1) * per_round)
        .map(|point| EnclosureCache::new(capacity(point).min(room).max(16)))
        .collect()
}

impl<const W: usize> Worker<'_, W> {
    fn point(&self, depth: Depth) -> usize {
        (depth.rounds * (self.search.first_turn() + 1) + depth.left) as usize
    }

    pub(super) fn cached(&mut self, depth: Depth) -> Option<Enclosure<W>> {
        let point = self.point(depth);
        self.caches[point].find(&self.state)
    }

    pub(super) fn cache(&mut self, enclosure: &Enclosure<W>, depth: Depth, work: u64) {
        // The images of a costly enclosure are worth their room, as are those of the opening.
        let point = self.point(depth);
        if work >= COSTLY || self.state.his.is_empty() {
            let images: [_; 8] = std::array::from_fn(|symmetry| match symmetry {
                0 => enclosure.clone(),
                _ => enclosure.turned(symmetry as u8),
            });
            if let Some(share) = &self.share {
                share.team.tell(share.index, depth, &images);
            }
            images.into_iter().for_each(|image| self.caches[point].add(image));
        } else {
            self.caches[point].add(enclosure.clone());
        }
    }

    /// Caches the enclosures that other threads have told of.
    pub(super) fn hear(&mut self) {
        let Some(mut share) = self.share.take() else { return };
        share.heard = share.team.hear(share.index, share.heard, |depth, enclosure| {
            let point = self.point(depth);
            self.caches[point].add(enclosure.clone());
        });
        self.share = Some(share);
    }

    /// The table holds, as a lower bound, the turns that Maker survives.
    pub(super) fn recall(&self, key: (u128, u8), depth: Depth) -> Option<Escape> {
        if let Keep::Escapes(log) = self.search.keep {
            return log.recall(key, depth.rounds);
        }
        let survives = |key| u32::from(self.search.table.get(key).lower[0]) >= depth.rounds;
        if survives(key.0) {
            return Some(Escape::flow(false));
        }
        self.discrepancies.is_some_and(|limit| survives(limit.key(key.0))).then(Escape::guess)
    }

    pub(super) fn remember(
        &self,
        key: (u128, u8),
        depth: Depth,
        escape: Escape,
        work: u64,
    ) -> Escape {
        if let Keep::Escapes(log) = self.search.keep {
            return log.remember(key, &self.state, depth, escape);
        }
        let entry = Entry { lower: [depth.rounds as u8, 0], ..Entry::UNKNOWN };
        let key =
            self.discrepancies.filter(|_| escape.guessed).map_or(key.0, |limit| limit.key(key.0));
        self.search.table.tighten(key, entry, work);
        escape
    }
}
