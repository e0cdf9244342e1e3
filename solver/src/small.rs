//! A search for boards so small that a table would cost more than it saves.
//!
//! It is depth-bounded minimax with three of the pruning rules: forced moves, dominated moves and
//! the potential. Its last move is not searched: with one move left, Dominator needs a vertex that
//! lies in every set, and two such vertices if Staller moves first.

use mbd_core::{Count, Player, Popcount, Rules, Skip, Value};

const MAX: usize = 12;
const HALF: usize = MAX / 2;
/// More moves than any game on such a board lasts.
const UNLIMITED: u32 = MAX as u32;
/// The weight of an empty set. A set of `size` vertices weighs `ONE >> size`.
const ONE: u32 = 1 << MAX;

/// Solves unbiased games on small boards in about a microsecond each, on the calling thread.
///
/// ```
/// use mbd_core::{Count, Player, Value};
/// use mbd_solver::SmallSolver;
///
/// let mut solver = SmallSolver::new();
/// solver.load(&[0b011, 0b111, 0b110]); // the path on three vertices
/// assert_eq!(solver.value(Count::Dominator, Player::Dominator), Value::Finite(1));
/// assert_eq!(solver.value(Count::Staller, Player::Staller), Value::Finite(2));
/// ```
#[derive(Clone, Debug)]
pub struct SmallSolver {
    members: [u16; 16],
    holders: [u16; 16],
    /// The vertices that lie in all of any choice from the low half of the sets, and from the high.
    common: [[u16; 1 << HALF]; 2],
    start: SmallState,
    nodes: u64,
}

/// The sets that are left, and the free vertices.
#[derive(Clone, Copy, Debug)]
struct SmallState {
    open: u16,
    free: u16,
}

fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize % 16)?;
        set &= set - 1;
        Some(bit)
    })
}

impl Default for SmallSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl SmallSolver {
    /// The most vertices, and the most sets, that a board may have.
    pub const MAX_ORDER: usize = MAX;

    /// A solver that holds the empty board.
    pub fn new() -> Self {
        Self {
            members: [0; 16],
            holders: [0; 16],
            common: [[u16::MAX; 1 << HALF]; 2],
            start: SmallState { open: 0, free: 0 },
            nodes: 0,
        }
    }

    /// Whether its values hold under these rules.
    pub fn handles(rules: Rules) -> bool {
        rules.is_unbiased() && rules.skip != Skip::Must
    }

    /// Takes a new board: a bit mask of vertices for each set.
    ///
    /// # Panics
    /// If the board is past [`Self::MAX_ORDER`].
    pub fn load(&mut self, sets: &[u16]) {
        let free = sets.iter().fold(0, |all, set| all | set);
        assert!(sets.len() <= MAX && free >> MAX == 0, "the board is too large for a SmallSolver");
        self.members = [0; 16];
        self.members[..sets.len()].copy_from_slice(sets);
        self.holders = [0; 16];
        for (index, set) in sets.iter().enumerate() {
            for (vertex, holders) in self.holders.iter_mut().enumerate() {
                *holders |= u16::from(set & 1 << vertex != 0) << index;
            }
        }
        for (common, members) in self.common.iter_mut().zip(self.members.chunks(HALF)) {
            for (index, &set) in members.iter().enumerate() {
                let (without, with) = common.split_at_mut(1 << index);
                without.iter().zip(with).for_each(|(old, new)| *new = old & set);
            }
        }
        (self.start, self.nodes) = (SmallState { open: (1 << sets.len()) - 1, free }, 0);
    }

    /// The positions expanded since the board was loaded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The board's value.
    pub fn value(&mut self, count: Count, first: Player) -> Value {
        self.value_at(self.start, count, first)
    }

    /// An optimal first move, unless the game is over.
    pub fn best_move(&mut self, count: Count, first: Player) -> Option<usize> {
        let state = self.start;
        if state.open == 0 || self.has_empty_set(state) {
            return None;
        }
        let counted = matches!(
            (count, first),
            (Count::Dominator, Player::Dominator) | (Count::Staller, Player::Staller)
        );
        let wanted = match self.value(count, first) {
            Value::Finite(moves) => Value::Finite(moves - u32::from(counted)),
            Value::Infinite => Value::Infinite,
        };
        self.moves(state).find(|&vertex| {
            self.value_at(self.play(state, first, vertex), count, first.opponent()) == wanted
        })
    }

    /// The fewest vertices that hit every set: for a graph, its domination number.
    pub fn fewest(&mut self) -> Value {
        if self.has_empty_set(self.start) {
            return Value::Infinite;
        }
        Value::Finite(
            (0..UNLIMITED).find(|&moves| self.covers(self.start, moves)).unwrap_or(UNLIMITED),
        )
    }

    fn covers(&self, state: SmallState, moves: u32) -> bool {
        let Some(set) = bits(state.open).next() else { return true };
        match moves {
            0 => false,
            1 => self.common(state) != 0,
            _ => bits(self.members[set])
                .any(|v| self.covers(self.play(state, Player::Dominator, v), moves - 1)),
        }
    }

    fn value_at(&mut self, state: SmallState, count: Count, mover: Player) -> Value {
        let moves = match count {
            Count::None => self.he_wins(state, mover, UNLIMITED).then_some(0),
            Count::Staller if self.he_wins(state, mover, UNLIMITED) => None,
            Count::Staller => (0..).find(|&moves| self.she_wins(state, mover, moves)),
            // Most small graphs fall to three moves, which costs less to see than who wins.
            Count::Dominator => {
                (0..=3).find(|&moves| self.he_wins(state, mover, moves)).or_else(|| {
                    self.he_wins(state, mover, UNLIMITED)
                        .then(|| (4..).find(|&moves| self.he_wins(state, mover, moves)))?
                })
            }
        };
        moves.map_or(Value::Infinite, Value::Finite)
    }

    /// Whether Dominator wins within `moves` of his own.
    #[inline]
    fn he_wins(&mut self, state: SmallState, mover: Player, moves: u32) -> bool {
        match moves {
            _ if state.open == 0 => true,
            0 => false,
            1 => self.common(state).popcount() > u32::from(mover == Player::Staller),
            _ => self.he_wins_later(state, mover, moves),
        }
    }

    fn he_wins_later(&mut self, state: SmallState, mover: Player, moves: u32) -> bool {
        self.nodes += 1;
        let his = mover == Player::Dominator;
        let left = if moves == UNLIMITED { moves } else { moves - u32::from(his) };
        if his && left == 1 {
            return bits(state.free)
                .any(|v| self.he_wins(self.play(state, mover, v), Player::Staller, 1));
        }
        let (potential, threats) = self.survey(state);
        if threats.popcount() > u32::from(his) || self.has_empty_set(state) {
            return false;
        }
        if moves == UNLIMITED && potential < ONE >> u32::from(!his) {
            return true;
        }
        let after = |solver: &mut Self, v| {
            solver.he_wins(solver.play(state, mover, v), mover.opponent(), left)
        };
        match bits(threats).next() {
            Some(vertex) => after(self, vertex),
            None if his => self.moves(state).any(|vertex| after(self, vertex)),
            None => self.moves(state).all(|vertex| after(self, vertex)),
        }
    }

    /// Whether Staller wins within `moves` of her own.
    fn she_wins(&mut self, state: SmallState, mover: Player, moves: u32) -> bool {
        self.nodes += 1;
        let hers = mover == Player::Staller;
        match bits(state.open).map(|set| (self.members[set] & state.free).popcount()).min() {
            Some(0) => true,
            Some(smallest) if smallest <= moves => {
                let left = moves - u32::from(hers);
                let mut options = self.moves(state);
                let wins = |v| self.she_wins(self.play(state, mover, v), mover.opponent(), left);
                if hers { options.any(wins) } else { options.all(wins) }
            }
            _ => false,
        }
    }

    #[inline]
    fn play(&self, state: SmallState, mover: Player, vertex: usize) -> SmallState {
        let hit = if mover == Player::Dominator { self.holders[vertex % 16] } else { 0 };
        SmallState { open: state.open & !hit, free: state.free & !(1 << vertex) }
    }

    /// The free vertices that lie in every set that is left.
    #[inline]
    fn common(&self, state: SmallState) -> u16 {
        let half = |shift: usize| usize::from(state.open) >> shift & ((1 << HALF) - 1);
        self.common[0][half(0)] & self.common[1][half(HALF)] & state.free
    }

    fn has_empty_set(&self, state: SmallState) -> bool {
        bits(state.open).any(|set| self.members[set] & state.free == 0)
    }

    /// The potential, and the last vertices of the sets that have only one.
    fn survey(&self, state: SmallState) -> (u32, u16) {
        let sets = bits(state.open).map(|set| self.members[set] & state.free);
        sets.fold((0, 0), |(potential, threats), set| {
            let threat = if set.is_power_of_two() { set } else { 0 };
            (potential + (ONE >> set.popcount()), threats | threat)
        })
    }

    /// The moves that no other dominates, the heaviest first.
    fn moves(&self, state: SmallState) -> impl Iterator<Item = usize> + use<> {
        let mut weights = [0u16; 16];
        for set in bits(state.open).map(|set| self.members[set] & state.free) {
            let weight = (ONE >> set.popcount()) as u16;
            for (vertex, sum) in weights.iter_mut().enumerate() {
                *sum += if set & 1 << vertex != 0 { weight } else { 0 };
            }
        }
        // A vertex is outweighed by any that dominates it, unless they are twins.
        let mut rivals = [0u16; 16];
        bits(state.free).for_each(|v| {
            rivals[v] = self.common(SmallState { open: state.open & self.holders[v], ..state })
        });
        let (mut left, mut seen) = (state.free, 0);
        std::iter::from_fn(move || {
            loop {
                let vertex =
                    bits(left).map(|v| u32::from(weights[v]) << 4 | v as u32).max()? as usize % 16;
                let dominated = rivals[vertex] & seen != 0;
                (left, seen) = (left & !(1 << vertex), seen | 1 << vertex);
                if !dominated {
                    return Some(vertex);
                }
            }
        })
    }
}
