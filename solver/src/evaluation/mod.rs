//! What the rules and the transposition table say of a position, without searching it.

mod moves;
mod probe;
mod static_bounds;

use mbd_core::{Count, Player, Rules};
use mbd_storage::{Entry, Table};
use xxhash_rust::xxh3::xxh3_128;

pub(crate) use self::moves::Move;
use crate::hypergraph::relabel::Relabeller;
use crate::hypergraph::{Hypergraph, State};
use crate::pruning::sum::RangePair;
use crate::pruning::{Rule, Switches};
use crate::range::{INF, Range};
use crate::turn::Turn;

/// A position after the rules have simplified it. The original's value is `offset` more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<const W: usize> {
    pub state: State<W>,
    pub turn: Turn,
    pub key: u128,
    /// It has several parts, and the sum rule applies.
    pub is_sum: bool,
    pub offset: u8,
    pub range: Range,
}

impl<const W: usize> Node<W> {
    /// A game that is decided.
    pub fn over(value: u8) -> Self {
        Self { range: Range::exactly(value), ..Self::raw(State::EMPTY, Turn::STALLER) }
    }

    /// A position as it stands, with nothing known of it.
    pub fn raw(state: State<W>, turn: Turn) -> Self {
        Self { state, turn, key: 0, is_sum: false, offset: 0, range: Range::UNKNOWN }
    }

    /// The bounds for the original position.
    pub fn total(&self) -> Range {
        self.range.plus(self.offset)
    }

    /// The same node, reached after `moves` more are counted.
    pub fn after(self, moves: u8) -> Self {
        Self { offset: self.offset + moves, ..self }
    }
}

#[derive(Clone, Copy)]
struct CachedPart<const W: usize> {
    part: State<W>,
    key: [u64; 2],
    bounds: RangePair,
}

/// One thread's view of a board under a choice of rules.
pub(crate) struct Evaluator<'a, const W: usize> {
    pub board: &'a Hypergraph<W>,
    pub rules: Rules,
    pub salt: u128,
    /// The clock for budgets: positions relabelled, and nodes expanded.
    pub work: u64,
    #[cfg(feature = "faults")]
    pub fault: Option<crate::Fault>,
    switches: Switches,
    table: &'a Table,
    stopped: &'a dyn Fn() -> bool,
    relabeller: Box<Relabeller<W>>,
    /// The part whose labels the relabeller holds, and its key.
    relabelled: (State<W>, u128),
    /// The keys and static bounds of recent parts, so that a part is not relabelled whenever it is met.
    cache: Vec<CachedPart<W>>,
}

/// What is added to every part's key, to keep the counts and biases apart.
pub(crate) fn salt(count: Count, bias: [u8; 2]) -> u128 {
    match (count, bias) {
        (Count::Dominator, [1, 1]) => 0,
        (_, [his, hers]) => xxh3_128(&[count as u8, his, hers]),
    }
}

impl<'a, const W: usize> Evaluator<'a, W> {
    pub fn new(
        board: &'a Hypergraph<W>,
        rules: Rules,
        switches: Switches,
        table: &'a Table,
        stopped: &'a dyn Fn() -> bool,
    ) -> Self {
        let empty = CachedPart { part: State::EMPTY, key: [0; 2], bounds: RangePair::UNKNOWN };
        Self {
            board,
            rules,
            salt: salt(rules.count, [rules.bias.dominator.get(), rules.bias.staller.get()]),
            work: 0,
            #[cfg(feature = "faults")]
            fault: None,
            switches: switches.valid_in(rules),
            table,
            stopped,
            relabeller: Relabeller::new(),
            relabelled: (State::EMPTY, 0),
            cache: vec![empty; 1 << (board.start.free.len() / 2).clamp(4, 14)],
        }
    }

    pub fn uses(&self, rule: Rule) -> bool {
        self.switches.has(rule)
    }

    /// No finite value is above this. The other player takes a vertex between any two counted turns,
    /// and each of Dominator's hits a new set.
    pub fn longest_game(&self, state: State<W>) -> i32 {
        let (sets, vertices) = (state.open.len(), state.free.len());
        let turns = match self.rules.count {
            Count::None => 0,
            _ if !self.uses(Rule::NoSkip) => vertices,
            Count::Dominator => sets.min(vertices.div_ceil(2)),
            Count::Staller => vertices.div_ceil(2),
        };
        turns.min(usize::from(INF) - 1) as i32
    }

    /// Adds proven bounds for a node's own position.
    pub fn tighten(&self, node: &mut Node<W>, range: Range) {
        node.range = node.range.meet(range);
        if i32::from(node.range.lower) > self.longest_game(node.state) {
            node.range.lower = INF;
        }
    }

    /// The key of a connected part, and its bounds in the game without a pass owed.
    pub fn part(&mut self, part: State<W>) -> (u128, RangePair) {
        let words = part.open.0.iter().chain(&part.free.0);
        let hash = words.fold(0u64, |hash, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        });
        let index = (hash >> 40) as usize & (self.cache.len() - 1);
        if self.cache[index].part != part {
            self.work += 1;
            let key = self.relabel(part).0;
            let key = [key as u64, (key >> 64) as u64];
            self.cache[index] = CachedPart { part, key, bounds: self.static_bounds(part) };
        }
        let CachedPart { key, bounds, .. } = self.cache[index];
        let key = u128::from(key[0]) | u128::from(key[1]) << 64;
        if (bounds.d.is_exact() && bounds.s.is_exact()) || !self.uses(Rule::NoSkip) {
            return (key, bounds);
        }
        (key, bounds.meet(self.stored(key)))
    }

    /// The key of a connected part, and its vertices in the order of their new labels.
    pub fn relabel(&mut self, part: State<W>) -> (u128, impl Iterator<Item = u8>) {
        if self.relabelled.0 != part {
            self.relabelled = (part, self.relabeller.key_unless(self.board, part, self.stopped));
        }
        let key = self.relabelled.1.wrapping_add(self.salt);
        #[cfg(feature = "faults")]
        let key = crate::fault::key(self.fault, key);
        (key, self.relabeller.order().take(part.free.len()))
    }

    /// What the table holds under a key.
    pub fn stored(&self, key: u128) -> RangePair {
        let Entry { lower, upper } = self.table.get(key);
        let [d, s] = [0, 1].map(|side| Range { lower: lower[side], upper: upper[side] });
        let known = RangePair { d, s };
        if self.uses(Rule::NoSkip) { known.ordered(self.rules.count) } else { known }
    }

    pub fn store(&self, key: u128, mover: Player, range: Range, work: u64) {
        let mut entry = Entry::UNKNOWN;
        (entry.lower[mover as usize], entry.upper[mover as usize]) = (range.lower, range.upper);
        self.table.tighten(key, entry, work);
    }
}
