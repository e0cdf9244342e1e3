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

    /// The table's entry holds two lower bounds on the turns that Maker survives: a proven one, and
    /// a hunt's guess.
    pub(super) fn recall(&self, key: (u128, u8), clock: Clock) -> Option<Escape> {
        if let Some(book) = self.search.book.filter(|_| !self.search.hunt) {
            return book.recall(key, clock.rounds);
        }
        match self.search.table.get(key.0).lower.map(|turns| u32::from(turns) >= clock.rounds) {
            [true, _] => Some(Escape::flow(false)),
            [_, guessed] => (guessed && self.search.hunt).then(Escape::guess),
        }
    }

    pub(super) fn remember(
        &self,
        key: (u128, u8),
        clock: Clock,
        escape: Escape,
        work: u64,
    ) -> Escape {
        if let Some(book) = self.search.book.filter(|_| !self.search.hunt) {
            return book.remember(key, &self.state, clock, escape);
        }
        let mut entry = Entry::UNKNOWN;
        entry.lower[usize::from(escape.guessed)] = clock.rounds as u8;
        self.search.table.tighten(key.0, entry, work);
        escape
    }
}
