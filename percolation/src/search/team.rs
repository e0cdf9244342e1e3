//! What the threads of one search share: the moves on offer, those being tried, and new enclosures.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::{Mutex, RwLock};

use super::offer::{KINDS, Offer, Stage};
use super::{Depth, Enclosure};

/// What it costs to pass a move to another thread and to wait for its end, in nodes.
const HANDOVER: u64 = 300;
/// A kind of offer starts with this record.
const FIRST_NEEDED: u64 = 700;
const FIRST_ALL: u64 = 1000;
const BUSY_PLACES: usize = 1 << 12;

/// The nodes that passed while the offers of one kind stood: all, and those before one was needed.
#[derive(Default)]
struct Record {
    needed: AtomicU64,
    all: AtomicU64,
}

/// The latest enclosures, each with its thread, and how many there have been.
struct News<const W: usize> {
    latest: VecDeque<(usize, Depth, Enclosure<W>)>,
    count: usize,
}

pub(super) struct Team<const W: usize> {
    offers: Mutex<Vec<Arc<Offer<W>>>>,
    /// Counts the changes that may give an idle thread work.
    changes: AtomicU64,
    records: Box<[Record]>,
    least_worth: f32,
    /// The outlines of the moves that are being tried, or 0.
    busy: Box<[AtomicU64]>,
    news: RwLock<News<W>>,
    most_news: usize,
    over: AtomicBool,
}

/// Ends the search when a thread leaves it, even by a panic, so that none waits for ever.
pub(super) struct Membership<'a>(&'a AtomicBool);

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<const W: usize> Team<W> {
    /// A team of threads that have `memory` bytes each.
    pub fn new(threads: usize, memory: usize) -> Self {
        Self {
            offers: Mutex::default(),
            changes: AtomicU64::new(0),
            records: (0..KINDS).map(|_| Record::default()).collect(),
            // Many threads would use up the good offers, and then waste their time on the rest.
            least_worth: 0.8 - 0.9 / threads as f32,
            busy: (0..BUSY_PLACES).map(|_| AtomicU64::new(0)).collect(),
            news: RwLock::new(News { latest: VecDeque::new(), count: 0 }),
            most_news: (memory / (4 * size_of::<Enclosure<W>>())).clamp(16, 1 << 14),
            over: AtomicBool::new(false),
        }
    }

    pub fn join(&self) -> Membership<'_> {
        Membership(&self.over)
    }

    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    pub fn changes(&self) -> u64 {
        self.changes.load(Relaxed)
    }

    pub fn note_change(&self) {
        self.changes.fetch_add(1, Relaxed);
    }

    fn place(&self, outline: u64) -> &AtomicU64 {
        &self.busy[(outline >> 1) as usize % BUSY_PLACES]
    }

    pub fn is_busy(&self, outline: u64) -> bool {
        self.place(outline).load(Relaxed) == outline
    }

    /// Marks a move as busy, unless its place is taken.
    pub fn occupy(&self, outline: u64) -> bool {
        self.place(outline).compare_exchange(0, outline, Relaxed, Relaxed).is_ok()
    }

    pub fn vacate(&self, outline: u64) {
        self.place(outline).store(0, Relaxed);
    }

    pub fn post(&self, offer: Arc<Offer<W>>) {
        let mut offers = self.offers.lock();
        offers.retain(|offer| offer.stage() == Stage::Open);
        offers.push(offer);
        drop(offers);
        self.note_change();
    }

    /// Notes that an offer stood for so many nodes, and whether it was needed then.
    pub fn record(&self, offer: &Offer<W>, nodes: u64, needed: bool) {
        let record = &self.records[offer.kind];
        record.needed.fetch_add(if needed { nodes } else { 0 }, Relaxed);
        record.all.fetch_add(nodes + HANDOVER, Relaxed);
    }

    /// The share of the work on an offer that is likely to be of use.
    fn worth(&self, offer: &Offer<W>) -> f32 {
        let share = |part: &Offer<W>| {
            let Record { needed, all } = &self.records[part.kind];
            (needed.load(Relaxed) + FIRST_NEEDED) as f32 / (all.load(Relaxed) + FIRST_ALL) as f32
        };
        offer.lineage().filter(|part| !part.needed.load(Relaxed)).map(share).product()
    }

    /// Takes the offer of most worth among those that `suit`, if it has enough.
    pub fn take(&self, suit: impl Fn(&Offer<W>) -> bool) -> Option<Arc<Offer<W>>> {
        let offers = self.offers.lock();
        let open = offers.iter().filter(|offer| offer.stage() == Stage::Open && suit(offer));
        let (worth, best) =
            open.map(|offer| (self.worth(offer), offer)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (worth >= self.least_worth && best.start()).then(|| Arc::clone(best))
    }

    pub fn tell(&self, author: usize, depth: Depth, enclosures: &[Enclosure<W>]) {
        let mut news = self.news.write();
        let stale = (news.latest.len() + enclosures.len()).saturating_sub(self.most_news);
        news.latest.drain(..stale);
        news.latest.extend(enclosures.iter().map(|enclosure| (author, depth, enclosure.clone())));
        news.count += enclosures.len();
    }

    /// Gives `learn` the others' enclosures after the first `heard`, and returns the new count.
    pub fn hear(
        &self,
        reader: usize,
        heard: usize,
        mut learn: impl FnMut(Depth, &Enclosure<W>),
    ) -> usize {
        let news = self.news.read();
        let fresh = news.latest.range(news.latest.len().saturating_sub(news.count - heard)..);
        fresh.filter(|item| item.0 != reader).for_each(|(_, depth, found)| learn(*depth, found));
        news.count
    }
}
