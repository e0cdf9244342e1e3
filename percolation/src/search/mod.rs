//! The search of the unrestricted game: can Breaker win within so many rounds?
//!
//! His turns are never listed. Each only leaves a hand of unnamed edges, and an edge is named, or
//! ruled out, when it turns out to matter: when Maker wants it, or when his answers to her different
//! moves need more unnamed edges together than he has. Her moves are not listed either: she tries only
//! edges that lie in the zone of every answer found so far. `docs/percolation-certificates.md` proves
//! each step, and the search's result is such a proof.

mod cache;
mod choose;
mod cuts;
mod cycles;
mod discrepancy;
mod edges;
mod enclosure;
mod frame;
mod grid;
mod lookup;
mod offer;
mod proof;
mod sharing;
mod state;
mod team;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_storage::Table;

use self::cache::EnclosureCache;
use self::cuts::{Change, Cuts, List};
use self::discrepancy::Discrepancies;
use self::edges::Edges;
use self::enclosure::Enclosure;
use self::frame::Share;
use self::grid::{Id, longest_cut};
use self::proof::Escape;
pub(crate) use self::proof::{EscapeLog, Proof};
use self::state::State;
use self::team::Team;
use crate::{Control, Game, MAX_ROUNDS};

/// The most edges that Breaker may claim in all the rounds of a search.
const MOST_EDGES: u32 = longest_cut(64);

/// With fewer rounds to go than this, searching costs less than the table does.
const TABLE_FROM: u32 = 2;

/// The nodes between two reports of progress, and between two looks at the other threads.
const REPORT_EVERY: u64 = 1024;
const CONFER_EVERY: u64 = 32;

/// The most rounds that can be searched.
pub(crate) fn horizon(game: Game) -> u32 {
    MAX_ROUNDS.min(MOST_EDGES / game.breaker)
}

/// Who succeeds, and why.
enum Verdict<const W: usize> {
    Enclosed(Enclosure<W>),
    Escaped(Escape),
}

/// Breaker's turns to come, and the edges that Maker has yet to claim in this round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Depth {
    rounds: u32,
    left: u32,
}

/// What the threads share.
pub(crate) struct Search<'a> {
    pub game: Game,
    pub table: &'a Table,
    pub control: &'a Control,
    /// The bytes for each thread's enclosures.
    pub memory: usize,
    pub keep: Keep<'a>,
}

/// What is kept for a certificate.
#[derive(Clone, Copy)]
pub(crate) enum Keep<'a> {
    Nothing,
    /// The reasons for Breaker's wins.
    Enclosures,
    /// Maker's escapes, in a log that takes the table's place.
    Escapes(&'a EscapeLog),
}

struct Worker<'a, const W: usize> {
    search: &'a Search<'a>,
    /// None if it is the only thread.
    share: Option<Share<'a, W>>,
    state: State<W>,
    cuts: Cuts<W>,
    caches: Vec<EnclosureCache<W>>,
    /// While this is set, an escape may be only a guess.
    discrepancies: Option<Discrepancies>,
    /// Whether Breaker has answered another move than Maker's last.
    likely: bool,
    /// The nodes of the present task, with those of the parts that other threads did.
    nodes: u64,
    /// The nodes that this thread has expanded, and those of earlier searches on the same game.
    expanded: u64,
    earlier: u64,
    /// The node count at which the present try is given up; 0 once the whole task is.
    limit: u64,
}

/// What each thread does for one search, given its index. The first to come leads, and gets the
/// proof unless the search is stopped. The others may come at any time, and help until it is over.
pub(crate) type Role<'a> = Box<dyn Fn(usize) -> Option<Proof> + Send + Sync + 'a>;

impl<'a> Search<'a> {
    /// Asks whether Breaker wins within `rounds`, unless he would claim more than [`MOST_EDGES`].
    pub fn role(self, rounds: u32, threads: usize) -> Option<Role<'a>> {
        match self.game.breaker * rounds {
            edges if edges <= longest_cut(8) => Some(self.role_with::<8>(rounds, threads)),
            edges if edges <= longest_cut(16) => Some(self.role_with::<16>(rounds, threads)),
            edges if edges <= MOST_EDGES => Some(self.role_with::<64>(rounds, threads)),
            _ => None,
        }
    }

    /// The answer, found on every thread of the current pool.
    pub fn run(self, rounds: u32) -> Option<Proof> {
        let role = self.role(rounds, rayon::current_num_threads())?;
        rayon::broadcast(|context| role(context.index())).into_iter().flatten().next()
    }

    fn role_with<const W: usize>(self, rounds: u32, threads: usize) -> Role<'a> {
        let team = (threads > 1).then(|| Team::<W>::new(threads, self.memory));
        let is_led = AtomicBool::new(false);
        Box::new(move |index| {
            let _membership = team.as_ref().map(Team::join);
            let share = |team| Share { team, index, heard: 0, frames: Vec::new(), current: None };
            let mut worker = Worker::new(&self, rounds, team.as_ref().map(share));
            let verdict = if is_led.swap(true, Relaxed) {
                worker.help(List::default(), None, || false);
                None
            } else {
                worker.decide(rounds)
            };
            self.control.add_nodes(worker.expanded % REPORT_EVERY);
            verdict.map(|verdict| match verdict {
                Verdict::Enclosed(enclosure) => Proof::Enclosed(enclosure.reason),
                Verdict::Escaped(escape) => Proof::Escaped(escape),
            })
        })
    }

    fn first_turn(&self) -> u32 {
        self.game.maker + self.game.boost
    }
}

impl<'a, const W: usize> Worker<'a, W> {
    fn new(search: &'a Search<'a>, rounds: u32, share: Option<Share<'a, W>>) -> Self {
        Self {
            search,
            share,
            state: State::new(),
            cuts: Cuts::default(),
            caches: lookup::caches(search, rounds),
            discrepancies: None,
            likely: false,
            nodes: 0,
            expanded: 0,
            earlier: search.control.nodes(),
            limit: u64::MAX,
        }
    }

    /// Gives a try at most so many nodes.
    fn within<T>(&mut self, nodes: u64, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.nodes.saturating_add(nodes));
        let result = attempt(self);
        self.limit = if self.limit == 0 { 0 } else { limit };
        result
    }

    /// Breaker's unnamed edges, and all those that are still to come.
    fn budget(&self, depth: Depth) -> u32 {
        self.state.unnamed() + self.search.game.breaker * depth.rounds
    }

    /// How short a list of cuts may get. Longer lists order the edges better, which pays with many rounds
    /// to go, and only once the game has proved hard.
    fn least_cuts(&self, depth: Depth) -> usize {
        (1 << (2 * depth.rounds)).min(1 + (self.earlier + self.expanded) / 200).min(500) as usize
    }

    /// Decides the position, or returns `None` at the limit of nodes. An enclosure that is returned
    /// may count on unnamed edges, but only on as many as the hands allow.
    fn node(&mut self, from: (List, Change), depth: Depth) -> Option<Verdict<W>> {
        if depth.left == 0 && depth.rounds > 0 {
            return self.wait(from, depth);
        }
        self.nodes += 1;
        self.expanded += 1;
        if self.expanded.is_multiple_of(REPORT_EVERY) {
            self.search.control.add_nodes(REPORT_EVERY);
            self.earlier = self.search.control.nodes() - self.expanded;
        }
        if self.share.is_some() && self.expanded.is_multiple_of(CONFER_EVERY) {
            self.confer();
        }
        if self.nodes > self.limit || self.search.control.is_stopped() {
            return None;
        }
        let list = self.cuts.after(from, &self.state, self.budget(depth), self.least_cuts(depth));
        if list.is_empty() {
            let keep = matches!(self.search.keep, Keep::Escapes(_));
            return Some(Verdict::Escaped(Escape::flow(keep)));
        }
        let cheap = self.cuts.costing(list, self.state.unnamed());
        let held = cheap.filter(|&(_, cut)| self.state.affords(cut)).min_by_key(|&(cost, _)| cost);
        if let Some((_, cut)) = held {
            let keep = matches!(self.search.keep, Keep::Enclosures);
            return Some(Verdict::Enclosed(Enclosure::cut(cut, keep)));
        }
        if depth.rounds == 0 {
            return self.split_cut(list, depth);
        }
        if let Some(known) = self.cached(depth) {
            return Some(Verdict::Enclosed(known));
        }
        let key =
            (depth.rounds >= TABLE_FROM).then(|| self.state.key(self.search.game, depth.left));
        if let Some(escape) = key.and_then(|key| self.recall(key, depth)) {
            return Some(Verdict::Escaped(escape));
        }
        let (barred, start) = (self.state.barred.len(), self.nodes);
        let discrepancies = self.discrepancies;
        let verdict = self.framed(depth, |worker| worker.choose(list, depth));
        self.discrepancies = discrepancies;
        self.state.unbar_down_to(barred);
        Some(match (verdict?, key) {
            (Verdict::Enclosed(enclosure), _) => {
                self.cache(&enclosure, depth, self.nodes - start);
                Verdict::Enclosed(enclosure)
            }
            (Verdict::Escaped(escape), Some(key)) => {
                Verdict::Escaped(self.remember(key, depth, escape, self.nodes - start))
            }
            (escaped, None) => escaped,
        })
    }

    /// Breaker's turn, which only leaves a hand.
    fn wait(&mut self, from: (List, Change), depth: Depth) -> Option<Verdict<W>> {
        let Game { maker, breaker, .. } = self.search.game;
        let next =
            Depth { left: if depth.rounds > 1 { maker } else { 0 }, rounds: depth.rounds - 1 };
        self.state.hands.push(breaker);
        let discrepancies = self.discrepancies;
        self.discrepancies = discrepancies.map(Discrepancies::next_round);
        let verdict = self.node(from, next);
        self.discrepancies = discrepancies;
        self.state.hands.pop();
        Some(match verdict? {
            Verdict::Escaped(escape) => Verdict::Escaped(escape.after_wait()),
            Verdict::Enclosed(then) => {
                // This turn takes the edges of the highest levels, so that the rest fit the earlier hands.
                let mut edges = then.held - self.state.his;
                for _ in breaker..edges.len() {
                    edges.flip(edges.iter().min_by_key(|&id| self.state.level(id))?);
                }
                Verdict::Enclosed(then.before_taking(edges))
            }
        })
    }

    /// At the end of the game some cuts are short enough, but those listed have too many edges of
    /// high levels. Splits on such edges until no cut is left that the hands could hold.
    fn split_cut(&mut self, list: List, depth: Depth) -> Option<Verdict<W>> {
        let (barred, mut splits) = (self.state.barred.len(), Vec::new());
        let verdict = loop {
            let is_open = |id| self.state.hand_for(id).is_some();
            let lacked = self.cuts.costing(list, u32::MAX).map(|(_, cut)| cut - self.state.his);
            let open = { lacked }.find(|edges| edges.iter().all(is_open));
            let highest = |edges: Edges<W>| edges.iter().max_by_key(|&id| self.state.level(id));
            let Some(id) = open.and_then(highest) else {
                break self.node((list.emptied(), Change::Nothing), depth);
            };
            match self.name(list, id, depth) {
                Some(Verdict::Escaped(escape)) => splits.push((id, escape)),
                other => break other,
            }
            self.state.bar(id);
        };
        self.state.unbar_down_to(barred);
        Some(match verdict? {
            Verdict::Escaped(escape) => Verdict::Escaped(escape.after_splits(splits)),
            enclosed => enclosed,
        })
    }

    /// Decides the case in which an edge is one of the unnamed.
    fn name(&mut self, list: List, id: Id, depth: Depth) -> Option<Verdict<W>> {
        let hand = self.state.hand_for(id).expect("only open edges are named");
        self.state.hands[hand] -= 1;
        self.state.his.flip(id);
        let verdict = self.node((list, Change::His(id)), depth);
        self.state.his.flip(id);
        self.state.hands[hand] += 1;
        verdict
    }
}
