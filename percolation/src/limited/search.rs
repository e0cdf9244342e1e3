//! Whether Maker survives a number of rounds: a search that learns, from each option that fails,
//! which others fail in the same way.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_storage::{Entry, Table};

use super::flow_grid::{Flow, FlowGrid};
use super::position::{Edges, Position, has, misses, scatter, union};
use super::turns;
use crate::{Control, Edge, Game, Kind};

/// How many of Maker's turns are held and sorted at a time.
const BATCH: usize = 2048;
/// Shorter searches are repeated, for their zones: the table holds none.
const LEAST_STORED_ROUNDS: u32 = 3;

/// Why a search has no answer.
#[derive(Debug)]
pub(super) enum Halt {
    Stopped,
    Contradiction,
}

pub(super) struct Verdict {
    pub survives: bool,
    /// The unclaimed edges that the winner relies on. The verdict stands if the loser is given
    /// any others: for Breaker, those in reach; for Maker, those within her territory.
    pub zone: Edges,
    /// The mover's turn, if the mover wins and the verdict is not from the table.
    pub turn: Edges,
}

impl Verdict {
    /// The verdict before a turn of its winner.
    pub fn before(survives: bool, zone: &[Edge], turn: &[Edge]) -> Self {
        Self { survives, zone: union(zone, turn), turn: turn.to_vec() }
    }
}

pub(super) type Outcome = Result<Verdict, Halt>;

/// One thread's search.
pub(super) struct Search<'a> {
    pub game: Game,
    table: &'a Table,
    control: &'a Control,
    /// Set when another thread has the answer.
    answered: &'a AtomicBool,
    /// Breaks ties, so that threads part ways.
    seed: u64,
    nodes: Cell<u64>,
}

impl<'a> Search<'a> {
    pub fn new(
        game: Game,
        table: &'a Table,
        control: &'a Control,
        answered: &'a AtomicBool,
        seed: u64,
    ) -> Self {
        Self { game, table, control, answered, seed, nodes: Cell::new(0) }
    }

    /// With Maker to move. The table bounds how many turns Breaker needs.
    pub fn maker(&self, position: &Position, rounds: u32) -> Outcome {
        // In the limited game an edge adds at most two exits, and Breaker wins by taking them all.
        let Game { kind, maker, breaker, .. } = self.game;
        let gain = 2 * (position.bank + maker * (rounds - 1));
        if kind == Kind::Limited
            && let Some(spare) = (breaker * rounds).checked_sub(gain)
            && FlowGrid::new(kind, position).exits().len() <= spare as usize
        {
            return Ok(Verdict::before(false, &[], &[]));
        }
        if rounds < LEAST_STORED_ROUNDS {
            return self.best_turn(position, rounds);
        }
        let key = position.key(self.game);
        let mut entry = self.table.get(key);
        let survives = rounds < entry.lower[0].into();
        if survives || rounds >= entry.upper[0].into() {
            let zone = FlowGrid::new(self.game.kind, position).live();
            return Ok(Verdict::before(survives, &zone, &[]));
        }
        let before = self.nodes.get();
        let verdict = self.best_turn(position, rounds)?;
        entry = Entry::UNKNOWN;
        if verdict.survives {
            entry.lower[0] = rounds as u8 + 1;
        } else {
            entry.upper[0] = rounds as u8;
        }
        entry = self.table.tighten(key, entry, self.nodes.get() - before);
        if entry.lower[0] > entry.upper[0] { Err(Halt::Contradiction) } else { Ok(verdict) }
    }

    /// With Maker to move, and without asking the table about this position.
    pub fn best_turn(&self, position: &Position, rounds: u32) -> Outcome {
        self.every_turn(position, rounds, &mut |after, board, cut| {
            self.best_take(after, board, cut, rounds)
        })
    }

    /// With Breaker to move, where he needs more than one turn for the smallest cut.
    pub fn best_take(&self, at: &Position, board: &FlowGrid, cut: &[Edge], rounds: u32) -> Outcome {
        self.every_take(at, board, cut, &mut |next| self.maker(next, rounds - 1))
    }

    /// Tries Maker's turns until she survives one. `reply` judges those that the flow leaves open.
    pub fn every_turn(
        &self,
        position: &Position,
        rounds: u32,
        reply: &mut dyn FnMut(&Position, &FlowGrid, &[Edge]) -> Outcome,
    ) -> Outcome {
        let Game { kind, breaker, .. } = self.game;
        let mut traps = ahash::AHashMap::<_, Vec<(u32, Edges)>>::new();
        let mut judge = |batch: &mut Vec<Edges>| {
            if batch.len() > 1 {
                batch.sort_by_cached_key(|turn| Reverse(self.promise(position, turn)));
            }
            for turn in batch.drain(..) {
                self.poll()?;
                let after = position.spend(&turn);
                let known = traps.entry(after.outline(kind)).or_default();
                // The same territory gives Breaker the same reach and Maker the same turns. If she
                // has no more banked, and nothing that his win relied on, he wins in the same way.
                if known.iter().any(|(bank, zone)| after.bank <= *bank && misses(zone, &turn)) {
                    continue;
                }
                self.count();
                let mut board = FlowGrid::new(kind, &after);
                let (bank, verdict) = match board.flow(breaker * rounds) {
                    // If she passes from now on, his reach stays, and holds no cut so small.
                    Flow::Paths(paths) => return Ok(Some(Verdict::before(true, &paths, &turn))),
                    Flow::Cut(cut) if cut.len() <= breaker as usize => {
                        known.push((u32::MAX, cut));
                        continue;
                    }
                    Flow::Cut(cut) => (after.bank, reply(&after, &board, &cut)?),
                };
                if verdict.survives {
                    return Ok(Some(Verdict::before(true, &verdict.zone, &turn)));
                }
                known.push((bank, verdict.zone));
            }
            Ok(None)
        };
        let board = FlowGrid::new(kind, position);
        let size = if rounds == 1 { 1 } else { BATCH };
        let mut batch = Vec::new();
        let walk = turns::each(kind, position, &board, &mut |turn| {
            batch.extend(turn.map(<[Edge]>::to_vec));
            let found =
                if batch.len() == size { judge(&mut batch) } else { self.poll().map(|()| None) };
            found.transpose().map_or(Continue(()), Break)
        });
        if let Some(end) = walk.break_value().or_else(|| judge(&mut batch).transpose()) {
            return end;
        }
        let mut zone = board.live();
        let used = |edge| traps.values().flatten().any(|(_, zone)| has(zone, edge));
        zone.retain(|&edge| board.surrounds(edge) && used(edge));
        Ok(Verdict { survives: false, zone, turn: Vec::new() })
    }

    /// Tries Breaker's turns until he wins after one, as `reply` judges.
    pub fn every_take(
        &self,
        position: &Position,
        board: &FlowGrid,
        cut: &[Edge],
        reply: &mut dyn FnMut(&Position) -> Outcome,
    ) -> Outcome {
        let mut takes = Takes { search: self, position, board, cut, reply, zones: Vec::new() };
        Ok(takes.extend(&mut Vec::new(), &mut Vec::new())?.unwrap_or_else(|| {
            let zone = union(&takes.zones.concat(), &[]);
            Verdict { survives: true, zone, turn: Vec::new() }
        }))
    }

    /// Orders Maker's turns: by her exits, of which a banked edge can yield two; then by her bank
    /// and the best exit that Breaker must leave her, if there is one.
    fn promise(&self, position: &Position, turn: &[Edge]) -> (u32, Option<(u32, u32)>, u64) {
        let after = position.spend(turn);
        let board = FlowGrid::new(self.game.kind, &after);
        let exits = board.exits();
        let mut rooms: Vec<_> = exits.iter().map(|&edge| board.room(edge)).collect();
        rooms.sort_unstable();
        let left =
            rooms.iter().rev().nth(self.game.breaker as usize).map(|&room| (after.bank, room));
        (exits.len() as u32 + 2 * after.bank, left, turn.last().map_or(0, |&edge| self.luck(edge)))
    }

    fn luck(&self, edge: Edge) -> u64 {
        scatter(self.seed << 16 | u64::from(edge.number()))
    }

    fn poll(&self) -> Result<(), Halt> {
        let stopped = self.control.is_stopped() || self.answered.load(Relaxed);
        if stopped { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn count(&self) {
        self.nodes.set(self.nodes.get() + 1);
        if self.nodes.get().is_multiple_of(REPORT) {
            self.control.add_nodes(REPORT);
        }
    }
}

/// The positions between two reports of progress.
const REPORT: u64 = 1024;

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.control.add_nodes(self.nodes.get() % REPORT);
    }
}

/// The search for a turn of Breaker. Maker survives any turn that misses the zone of a survival
/// found already, by playing as she did there, so he tries only turns that meet all the zones.
struct Takes<'a> {
    search: &'a Search<'a>,
    position: &'a Position,
    board: &'a FlowGrid,
    cut: &'a [Edge],
    reply: &'a mut dyn FnMut(&Position) -> Outcome,
    zones: Vec<Edges>,
}

impl Takes<'_> {
    /// Breaker's win, if he has one that includes `taken`. He has none with an edge of `barred`.
    fn extend(&mut self, taken: &mut Edges, barred: &mut Edges) -> Result<Option<Verdict>, Halt> {
        self.search.poll()?;
        let game = self.search.game;
        if !self.zones.iter().any(|zone| misses(zone, taken)) {
            let turn = self.padded(taken);
            let mut verdict = (self.reply)(&self.position.take(game, &turn))?;
            if !verdict.survives {
                return Ok(Some(Verdict::before(false, &verdict.zone, &turn)));
            }
            verdict.zone.retain(|&edge| self.board.reaches(edge));
            self.zones.push(verdict.zone);
        }
        if taken.len() == game.breaker as usize {
            return Ok(None);
        }
        let unmet: Vec<_> = self.zones.iter().filter(|zone| misses(zone, taken)).collect();
        let mut options =
            unmet.iter().min_by_key(|zone| zone.len()).map_or(Vec::new(), |z| z.to_vec());
        options.retain(|edge| !barred.contains(edge));
        options.sort_by_cached_key(|&edge| Reverse(self.threat(&unmet, edge)));
        let before = barred.len();
        for edge in options {
            taken.push(edge);
            if let Some(win) = self.extend(taken, barred)? {
                return Ok(Some(win));
            }
            taken.pop();
            barred.push(edge);
        }
        barred.truncate(before);
        Ok(None)
    }

    /// A full turn that includes `taken`. A zone that misses it misses `taken` too.
    fn padded(&self, taken: &[Edge]) -> Edges {
        let mut turn = taken.to_vec();
        let spare = self.search.game.breaker as usize - taken.len();
        if spare > 0 {
            let zones: Vec<_> = self.zones.iter().collect();
            let mut others: Edges =
                self.cut.iter().copied().filter(|e| !taken.contains(e)).collect();
            others.sort_by_cached_key(|&edge| Reverse(self.threat(&zones, edge)));
            turn.extend(others.into_iter().take(spare));
        }
        turn
    }

    /// Orders Breaker's edges.
    fn threat(&self, zones: &[&Edges], edge: Edge) -> (usize, bool, u32, u64) {
        let met = zones.iter().filter(|zone| has(zone, edge)).count();
        (met, has(self.cut, edge), self.board.room(edge), self.search.luck(edge))
    }
}
