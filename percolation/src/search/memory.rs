//! What a worker remembers, and passes to the others: enclosures on shelves, escapes in the table.

use std::sync::atomic::Ordering::Relaxed;

use mbd_storage::Entry;

use super::{Clock, Enclosure, Escape, Keep, Search, Shelf, Worker};

/// The nodes from which an enclosure counts as costly.
const COSTLY: u64 = 100;

/// A shelf for each point of the game. Earlier points are reached less often and their enclosures save
/// more, so their shelves are longer.
pub(super) fn shelves<const W: usize>(search: &Search, rounds: u32) -> Vec<Shelf<W>> {
    let per_round = search.first_turn() + 1;
    let in_use = (rounds * search.game.maker + search.game.boost) as usize;
    // A list that grows may take twice the room that it fills.
    let room = search.memory / (2 * size_of::<Enclosure<W>>() * in_use);
    let capacity = |point| 3usize.saturating_pow(point / per_round).saturating_mul(64);
    (0..(rounds + 1) * per_round)
        .map(|point| Shelf::new(capacity(point).min(room).max(16)))
        .collect()
}

impl<const W: usize> Worker<'_, W> {
    fn shelf(&self, clock: Clock) -> usize {
        (clock.rounds * (self.search.first_turn() + 1) + clock.left) as usize
    }

    pub(super) fn look_on_shelf(&mut self, clock: Clock) -> Option<Enclosure<W>> {
        let shelf = self.shelf(clock);
        self.shelves[shelf].find(&self.state)
    }

    pub(super) fn shelve(&mut self, enclosure: &Enclosure<W>, clock: Clock, work: u64) {
        // The images of a costly enclosure are worth their room, as are those of the opening.
        let images = if work >= COSTLY || self.state.his.is_empty() { 8 } else { 1 };
        for symmetry in 0..images {
            let image = if symmetry == 0 { enclosure.clone() } else { enclosure.turned(symmetry) };
            if work >= COSTLY {
                let others = self.mail.iter().enumerate().filter(|&(index, _)| index != self.index);
                others.for_each(|(_, mail)| mail.lock().push((clock, image.clone())));
            }
            self.put(clock, image);
        }
    }

    fn put(&mut self, clock: Clock, enclosure: Enclosure<W>) {
        let shelf = self.shelf(clock);
        self.shelves[shelf].add(enclosure);
    }

    pub(super) fn keep_in_step(&mut self) {
        self.search.control.add_nodes(1024);
        let mail = std::mem::take(&mut *self.mail[self.index].lock());
        mail.into_iter().for_each(|(clock, enclosure)| self.put(clock, enclosure));
        if self.done.load(Relaxed) {
            self.limit = 0;
        }
    }

    /// The table holds, as a lower bound, the turns that Maker survives.
    pub(super) fn recall(&self, key: (u128, u8), clock: Clock) -> Option<Escape> {
        if let Keep::Escapes(book) = self.search.keep {
            return book.recall(key, clock.rounds);
        }
        let survives = |key| u32::from(self.search.table.get(key).lower[0]) >= clock.rounds;
        if survives(key.0) {
            return Some(Escape::flow(false));
        }
        self.hunt.is_some_and(|hunt| survives(hunt.key(key.0))).then(Escape::guess)
    }

    pub(super) fn remember(
        &self,
        key: (u128, u8),
        clock: Clock,
        escape: Escape,
        work: u64,
    ) -> Escape {
        if let Keep::Escapes(book) = self.search.keep {
            return book.remember(key, &self.state, clock, escape);
        }
        let entry = Entry { lower: [clock.rounds as u8, 0], ..Entry::UNKNOWN };
        let key = self.hunt.filter(|_| escape.guessed).map_or(key.0, |hunt| hunt.key(key.0));
        self.search.table.tighten(key, entry, work);
        escape
    }
}
