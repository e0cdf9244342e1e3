//! What a worker remembers, and passes to the others: enclosures on shelves, escapes in the table.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mbd_storage::Entry;

use super::{Clock, Enclosure, Escape, SHARE_FROM, Worker};

/// The nodes from which an enclosure counts as costly.
const COSTLY: u64 = 100;

impl Worker<'_> {
    pub(super) fn shelve(
        &mut self,
        enclosure: Arc<Enclosure>,
        clock: Clock,
        work: u64,
    ) -> Arc<Enclosure> {
        // The images of a costly enclosure are worth their room, as are those of the opening.
        let images = if work >= COSTLY || self.state.breakers.is_empty() { 8 } else { 1 };
        for symmetry in 0..images {
            let image = if symmetry == 0 { enclosure.clone() } else { enclosure.turned(symmetry) };
            let others = self
                .mail
                .iter()
                .enumerate()
                .filter(|&(index, _)| index != self.index && clock.rounds >= SHARE_FROM);
            others.for_each(|(_, mail)| mail.lock().push((clock, image.clone())));
            self.put(clock, image);
        }
        enclosure
    }

    fn put(&mut self, clock: Clock, enclosure: Arc<Enclosure>) {
        let shelf = self.shelf(clock);
        self.shelves[shelf].add(enclosure, self.search.shelf);
    }

    pub(super) fn keep_in_step(&mut self) {
        self.search.control.add_nodes(1024);
        let mail = std::mem::take(&mut *self.mail[self.index].lock());
        mail.into_iter().for_each(|(clock, enclosure)| self.put(clock, enclosure));
        if self.search.control.is_stopped() || self.done.load(Relaxed) {
            self.limit = 0;
        }
    }

    /// The table holds, as a lower bound, the turns that Maker survives. Each hunt keeps its guesses
    /// under keys of its own.
    pub(super) fn recall(&self, key: (u128, u8), clock: Clock) -> Option<Escape> {
        if let Some(book) = self.search.book.filter(|_| self.search.hunt.is_none()) {
            return book.recall(key, clock.rounds);
        }
        let survives = |guessed| {
            u32::from(self.search.table.get(self.stored(key.0, guessed)).lower[0]) >= clock.rounds
        };
        if survives(false) {
            return Some(Escape::flow(false));
        }
        (self.search.hunt.is_some() && survives(true)).then(Escape::guess)
    }

    pub(super) fn remember(
        &self,
        key: (u128, u8),
        clock: Clock,
        escape: Escape,
        work: u64,
    ) -> Escape {
        if let Some(book) = self.search.book.filter(|_| self.search.hunt.is_none()) {
            return book.remember(key, &self.state, clock, escape);
        }
        let entry = Entry { lower: [clock.rounds as u8, 0], ..Entry::UNKNOWN };
        self.search.table.tighten(self.stored(key.0, escape.guessed), entry, work);
        escape
    }

    fn stored(&self, key: u128, guessed: bool) -> u128 {
        self.search.hunt.filter(|_| guessed).map_or(key, |hunt| !key.wrapping_add(hunt.0.into()))
    }
}
