//! The search of the unrestricted game: can Breaker win within so many rounds?
//!
//! His turns are never listed. Each only leaves a hand of unnamed edges, and an edge is named, or
//! ruled out, when it turns out to matter: when Maker wants it, or when his answers to her different
//! moves need more unnamed edges together than he has. Her moves are not listed either: she tries only
//! edges that lie in the zone of every answer found so far. `docs/percolation-certificates.md` proves
//! each step, and the search's result is such a proof.

mod enclosure;
mod flow;
mod grid;
mod hunt;
mod memory;
mod order;
mod proof;
mod state;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_storage::Table;
use parking_lot::Mutex;

use self::enclosure::{Enclosure, Shelf, union};
use self::flow::Flow;
use self::grid::{FACTS, Id, is_in_reach};
pub(crate) use self::hunt::Hunt;
pub(crate) use self::proof::Book;
use self::proof::Escape;
use self::state::{Owner, State};
use crate::{Control, Game};

/// With fewer rounds to go than this, searching costs less than the table does.
const TABLE_FROM: u32 = 2;
/// With fewer than this, it costs less than ordering the edges by current does.
const CURRENT_FROM: u32 = 2;
/// With at least this many to go, threads share their enclosures, and go different ways.
const SHARE_FROM: u32 = 3;

/// The nodes for a try at winning in no rounds. Each round makes it four times as many.
const QUICK_TRY: u64 = 30;

/// Who succeeds, and why.
pub(crate) enum Verdict {
    Enclosed(Arc<Enclosure>),
    Escaped(Escape),
}

/// The edges that Maker has yet to claim in this round, and Breaker's turns to come.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Clock {
    left: u32,
    rounds: u32,
}

/// What the threads share.
pub(crate) struct Search<'a> {
    pub game: Game,
    pub table: &'a Table,
    pub control: &'a Control,
    /// The most enclosures that a thread keeps for one point of the game.
    pub shelf: usize,
    /// If this is set, an escape may be only a guess.
    pub hunt: Option<Hunt>,
    /// Where escapes are kept, in place of the table, while a certificate is being made.
    pub book: Option<&'a Book>,
}

type Mailbox = Mutex<Vec<(Clock, Arc<Enclosure>)>>;

struct Worker<'a> {
    search: &'a Search<'a>,
    index: usize,
    done: &'a AtomicBool,
    /// For each thread, the enclosures that the others have found.
    mail: &'a [Mailbox],
    state: State,
    flow: Flow,
    shelves: Vec<Shelf>,
    nodes: u64,
    /// The node count at which the present try is given up; 0 once the whole search is.
    limit: u64,
}

impl Search<'_> {
    /// Whether Breaker wins within `rounds`, found on every thread of the current pool. `None` if a
    /// thread's nodes pass `limit`, the search is stopped, or play leaves the part of the lattice that
    /// it can hold.
    pub fn run(&self, rounds: u32, limit: u64) -> Option<Verdict> {
        let (done, left) = (AtomicBool::new(false), self.game.maker + self.game.boost);
        let mail: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        let verdicts = rayon::broadcast(|context| {
            let shelves = (0..(rounds + 1) * (left + 1)).map(|_| Shelf::default()).collect();
            let (index, state, flow) = (context.index(), State::new(), Flow::new());
            let mut worker = Worker {
                search: self,
                index,
                done: &done,
                mail: &mail,
                state,
                flow,
                shelves,
                nodes: 0,
                limit,
            };
            let verdict = worker.node(Clock { left, rounds });
            done.fetch_or(verdict.is_some(), Relaxed);
            self.control.add_nodes(worker.nodes % 1024);
            verdict
        });
        verdicts.into_iter().flatten().next()
    }
}

impl Worker<'_> {
    fn keeps(&self) -> bool {
        self.search.book.is_some()
    }

    fn shelf(&self, clock: Clock) -> usize {
        let Game { maker, boost, .. } = self.search.game;
        (clock.rounds * (maker + boost + 1) + clock.left) as usize
    }

    /// Decides the position. An enclosure that is returned may count on unnamed edges, but only on as
    /// many as the hands allow.
    fn node(&mut self, clock: Clock) -> Option<Verdict> {
        if clock.left == 0 && clock.rounds > 0 {
            return self.wait(clock);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) {
            self.keep_in_step();
        }
        if self.nodes > self.limit {
            return None;
        }
        let budget = self.state.unnamed() + self.search.game.breaker * clock.rounds;
        let needed = self.flow.value(&self.state, budget, clock.rounds == 0);
        if needed > budget {
            return Some(Verdict::Escaped(Escape::flow(self.keeps())));
        }
        if needed <= self.state.unnamed() {
            let cut = self.flow.cut();
            if self.state.affords(&cut) {
                return Some(Verdict::Enclosed(Enclosure::cut(cut, self.keeps())));
            } else if clock.rounds == 0 {
                if self.search.hunt.is_some() {
                    return Some(Verdict::Escaped(Escape::guess()));
                }
                return self.split_cut(&cut, clock);
            }
        }
        if self.search.hunt.is_some()
            && needed + Hunt::expected_gain(self.search.game, clock) > budget
        {
            return Some(Verdict::Escaped(Escape::guess()));
        }
        let key =
            (clock.rounds >= TABLE_FROM).then(|| self.state.key(self.search.game, clock.left));
        if let Some(escape) = key.and_then(|key| self.recall(key, clock)) {
            return Some(Verdict::Escaped(escape));
        }
        let shelf = self.shelf(clock);
        if let Some(known) = self.shelves[shelf].find(&self.state) {
            return Some(Verdict::Enclosed(known));
        }
        let (mut likely, barred, start) =
            (order::across_cut(&self.state, &self.flow), self.state.barred.len(), self.nodes);
        if clock.rounds >= CURRENT_FROM {
            order::by_current(&self.state, &self.flow, &mut likely);
        }
        let verdict = self.choose(&likely, clock);
        self.state.unbar_down_to(barred);
        Some(match (verdict?, key) {
            (Verdict::Enclosed(enclosure), _) => {
                Verdict::Enclosed(self.shelve(enclosure, clock, self.nodes - start))
            }
            (Verdict::Escaped(escape), Some(key)) => {
                Verdict::Escaped(self.remember(key, clock, escape, self.nodes - start))
            }
            (escaped, None) => escaped,
        })
    }

    /// Breaker's turn, which only leaves a hand.
    fn wait(&mut self, clock: Clock) -> Option<Verdict> {
        let Game { maker, breaker, .. } = self.search.game;
        self.state.hands.push(breaker);
        let verdict = self.node(Clock {
            left: if clock.rounds > 1 { maker } else { 0 },
            rounds: clock.rounds - 1,
        });
        self.state.hands.pop();
        Some(match verdict? {
            Verdict::Escaped(escape) => Verdict::Escaped(escape.after_wait()),
            Verdict::Enclosed(then) => {
                // This turn takes the edges of the highest levels, so that the rest fit the earlier hands.
                let mut edges: Vec<_> = then
                    .held
                    .iter()
                    .copied()
                    .filter(|&id| self.state.owner(id) == Owner::Nobody)
                    .collect();
                edges.sort_unstable_by_key(|&id| {
                    std::cmp::Reverse((self.state.level(id), FACTS[usize::from(id)].rank))
                });
                edges.truncate(breaker as usize);
                Verdict::Enclosed(Enclosure::take(edges, then, self.keeps()))
            }
        })
    }

    /// At the end of the game, the least cut is short enough, but has too many edges of high levels.
    fn split_cut(&mut self, cut: &[Id], clock: Clock) -> Option<Verdict> {
        let open = cut.iter().copied().filter(|&id| self.state.owner(id) == Owner::Nobody);
        let id = open.max_by_key(|&id| self.state.level(id))?;
        let taken = match self.name(id, clock)? {
            Verdict::Escaped(escape) => escape,
            enclosed => return Some(enclosed),
        };
        let barred = self.state.barred.len();
        self.state.bar(id);
        let verdict = self.node(clock);
        self.state.unbar_down_to(barred);
        Some(match verdict? {
            Verdict::Escaped(escape) => Verdict::Escaped(escape.after_split(id, taken)),
            enclosed => enclosed,
        })
    }

    /// Decides the case in which an edge is one of the unnamed.
    fn name(&mut self, id: Id, clock: Clock) -> Option<Verdict> {
        let hand = self.state.hand_for(id).filter(|_| is_in_reach(id))?;
        self.state.hands[hand] -= 1;
        self.state.claim(Owner::Breaker, id);
        let verdict = self.node(clock);
        self.state.release(Owner::Breaker);
        self.state.hands[hand] += 1;
        verdict
    }

    /// Maker's next edge. Leaves barred the edges whose other case she has survived.
    fn choose(&mut self, likely: &[Id], clock: Clock) -> Option<Verdict> {
        let mut answers: Vec<Arc<Enclosure>> = Vec::new();
        let mut splits = Vec::new();
        let escape = loop {
            let Some(id) = self.unanswered(likely, &answers, clock) else {
                return Some(Verdict::Enclosed(Enclosure::any(answers, self.keeps())));
            };
            if !is_in_reach(id) {
                return None;
            }
            if self.search.hunt.is_some_and(|hunt| splits.len() >= hunt.tries()) {
                break Escape::guess();
            }
            let is_open = self.state.hand_for(id).is_some();
            // Her best edge is most often his best too, so that case comes first, except for threads
            // that are to go another way.
            let other_way =
                clock.rounds >= SHARE_FROM && self.index >> (self.state.makers.len() % 4) & 1 == 1;
            let (doubt, escape) =
                if is_open && splits.is_empty() && answers.is_empty() && !other_way {
                    (Some(id), None)
                } else {
                    self.state.claim(Owner::Maker, id);
                    let verdict =
                        self.soonest(Clock { left: clock.left - 1, ..clock }, !answers.is_empty());
                    self.state.release(Owner::Maker);
                    match verdict? {
                        Verdict::Escaped(escape) => {
                            (is_open.then_some(id), Some(escape.after_move(id)))
                        }
                        Verdict::Enclosed(answer) => {
                            answers.push(answer);
                            (self.overdrawn(likely, &answers), None)
                        }
                    }
                };
            if let Some(id) = doubt {
                let patience = self.search.hunt.map_or(u64::MAX, |hunt| hunt.patience(clock));
                let named = self.within(patience, |worker| worker.name(id, clock));
                let may_guess = self.search.hunt.is_some() && self.nodes <= self.limit;
                match named.or_else(|| may_guess.then(|| Verdict::Escaped(Escape::guess())))? {
                    Verdict::Escaped(escape) => splits.push((id, escape)),
                    enclosed => return Some(enclosed),
                }
                self.state.bar(id);
                let mut held = Vec::new();
                answers.retain(|answer| {
                    let more = union([&held, &answer.held]);
                    self.state.affords(&more).then(|| held = more).is_some()
                });
            }
            if let Some(escape) = escape {
                break escape;
            }
        };
        Some(Verdict::Escaped(
            splits.into_iter().rev().fold(escape, |rest, (id, taken)| rest.after_split(id, taken)),
        ))
    }

    /// As [`Self::node`]. If Breaker is `likely` to win, tries fewer rounds first: a quick win has a
    /// small zone, and so refutes more of her moves.
    fn soonest(&mut self, clock: Clock, likely: bool) -> Option<Verdict> {
        let first = if likely { 1 } else { clock.rounds };
        for rounds in first..clock.rounds {
            let verdict = self.within(QUICK_TRY << (2 * rounds).min(40), |worker| {
                worker.node(Clock { rounds, ..clock })
            });
            if let Some(Verdict::Enclosed(_)) = verdict {
                return verdict;
            }
        }
        self.node(clock)
    }

    /// Gives a try at most so many nodes.
    fn within(
        &mut self,
        nodes: u64,
        attempt: impl FnOnce(&mut Self) -> Option<Verdict>,
    ) -> Option<Verdict> {
        let limit = self.limit;
        self.limit = limit.min(self.nodes.saturating_add(nodes));
        let verdict = attempt(self);
        self.limit = if self.limit == 0 { 0 } else { limit };
        verdict
    }

    /// An edge for Maker that none of the answers refutes.
    fn unanswered(&self, likely: &[Id], answers: &[Arc<Enclosure>], clock: Clock) -> Option<Id> {
        let spoils = |id: &Id| {
            answers.iter().rev().all(|answer| answer.zone.binary_search(id).is_ok())
                && answers.iter().all(|answer| answer.held.binary_search(id).is_err())
        };
        let others = || {
            answers
                .last()?
                .zone
                .iter()
                .copied()
                .filter(spoils)
                .min_by_key(|&id| FACTS[usize::from(id)].rank)
        };
        // Once she seems lost here, each thread refutes a different move, and mails the others.
        let skip = if clock.rounds >= SHARE_FROM && !answers.is_empty() { self.index } else { 0 };
        likely.iter().copied().filter(spoils).take(skip + 1).last().or_else(others)
    }

    /// If the answers together need more unnamed edges than there are, the one to settle first.
    fn overdrawn(&self, likely: &[Id], answers: &[Arc<Enclosure>]) -> Option<Id> {
        let held = union(answers.iter().map(|answer| &answer.held));
        if self.state.affords(&held) {
            return None;
        }
        let users =
            |id: &Id| answers.iter().filter(|answer| answer.held.binary_search(id).is_ok()).count();
        let place = |id: &Id| likely.iter().position(|other| other == id).unwrap_or(usize::MAX);
        let unnamed = held.into_iter().filter(|&id| self.state.owner(id) == Owner::Nobody);
        unnamed.min_by_key(|id| (answers.len() - users(id), place(id)))
    }
}
