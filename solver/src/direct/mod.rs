//! The direct search: depth-bounded minimax on a plain list of sets, with relevance zones.
//!
//! The main search spends microseconds on a position so as to recognise it again under other names,
//! and to cut it. That pays on long thin boards. Where the game is short and nothing repeats, this
//! search does better, and it takes any number of sets.
//!
//! It asks whether the minimiser wins with at most so many more vertices. Every answer comes with a
//! *zone*, the vertices that its proof needs:
//!
//! - If Staller wins, she still does when all the sets that leave the zone are deleted.
//! - If Dominator wins, he still does when every vertex outside the zone is hers.
//!
//! So when a move has failed, every move outside the zone of its refutation fails too: Dominator's
//! would leave all the sets that she needs, and Staller's would take nothing that he needs. By
//! weakening, the same proof refutes it. Under Staller's count he may win by the clock alone, and then
//! the zone is everything. So who wins at all is a question of its own, asked with no clock.

mod choice;
mod facts;
mod leaves;
mod lemmas;
mod pairing;
mod part;
mod proof;
mod root;
mod search;
mod sets;
mod shares;
mod symmetry;
mod table;
mod threads;

use mbd_core::{Bits, Player, Position, Rules};

pub(crate) use self::choice::{LEAST_ORDER, suits};
use self::facts::Costliness;
pub(crate) use self::lemmas::{Goal, Written};
pub(crate) use self::part::Part;
pub(crate) use self::root::Aim;
pub(crate) use self::shares::Share;
#[cfg(test)]
pub(crate) use self::symmetry::Orbits;
pub(crate) use self::table::Table;
use self::threads::Path;
use crate::pruning::Switches;
use crate::pruning::walk::Walk;
use crate::search::ThreadState;
use crate::turn::Turn;

/// More vertices than any game has.
const UNLIMITED: u16 = 1000;

/// Who gets the answer that he or she wants, and the zone of the proof.
#[derive(Clone, Copy, Debug)]
struct Verdict<const W: usize> {
    winner: Player,
    zone: Bits<W>,
}

/// Whose move it is, and the vertices that the minimiser may still claim.
#[derive(Clone, Copy, Debug)]
struct Clock {
    turn: Turn,
    vertices: u16,
}

/// The vertices that lie in a set.
pub(crate) fn used_vertices(position: &Position) -> Bits<4> {
    position.sets().iter().flatten().copied().collect()
}

/// What all the threads of a direct search have in common.
pub(crate) struct Setting<'a> {
    pub board: Part,
    /// No pass may be owed.
    pub rules: Rules,
    pub switches: Switches,
    /// Staller tries only her heaviest moves. Her wins are then true, and his are not. The keys of such a
    /// search are its own.
    pub is_narrow: bool,
    pub table: &'a Table,
    /// The main table, which keeps the [`facts`].
    pub facts: &'a mbd_storage::Table,
}

/// One thread's share of a direct search.
pub(crate) struct Direct<'a, const W: usize> {
    board: &'a Part,
    rules: Rules,
    switches: Switches,
    is_narrow: bool,
    table: &'a Table,
    facts: &'a mbd_storage::Table,
    thread: ThreadState<'a>,
    /// The board's sets, the smallest first, as every list of sets is kept.
    start: Vec<Bits<W>>,
    /// Lists that are not in use.
    spare: Vec<Vec<Bits<W>>>,
    /// For each number of vertices on the clock, Dominator's last good move.
    killers: [u8; 256],
    nodes: u64,
    /// The nodes, with more for those that have many sets.
    effort: u64,
    /// The search gives up at this effort.
    limit: u64,
    /// The nodes, with those that costly verdicts took when they were first found.
    work: u64,
    /// Where the last search for a pairing ended.
    walk: Walk,
    costliness: Costliness,
    path: Path<W>,
    descent: shares::Descent,
}

impl<'a, const W: usize> Direct<'a, W> {
    pub fn new(setting: &'a Setting<'a>, thread: ThreadState<'a>) -> Self {
        let Setting { ref board, rules, switches, is_narrow, table, facts } = *setting;
        Self {
            board,
            rules,
            switches: switches.valid_in(rules),
            table,
            facts,
            is_narrow,
            work: 0,
            walk: Walk::new(Vec::new()),
            costliness: Costliness::new(),
            descent: shares::Descent::default(),
            thread,
            start: board.list(),
            spare: Vec::new(),
            killers: [0; 256],
            nodes: 0,
            effort: 0,
            limit: u64::MAX,
            path: Path::new(),
        }
    }
}

impl<const W: usize> Drop for Direct<'_, W> {
    fn drop(&mut self) {
        self.thread.count(self.nodes % search::POLL);
    }
}

/// Evaluates an expression with the narrowest [`Direct`] that holds a board.
macro_rules! with_direct {
    ($setting:expr, $thread:expr, |$direct:ident| $body:expr) => {
        match $setting.board.names.len() {
            0..=64 => with_direct!(@ 1, (&$setting, $thread), $direct, $body),
            65..=128 => with_direct!(@ 2, (&$setting, $thread), $direct, $body),
            _ => with_direct!(@ 4, (&$setting, $thread), $direct, $body),
        }
    };
    (@ $words:literal, $arguments:tt, $direct:ident, $body:expr) => {{
        let $direct = &mut $crate::direct::Direct::<$words>::new $arguments;
        $body
    }};
}
pub(crate) use with_direct;
