//! The starting position in the search's own form, and the positions that lie within it.

pub(crate) mod colours;
pub(crate) mod layout;
pub(crate) mod relabel;

use mbd_core::{Bits, Position};

use self::colours::Lists;

/// Whether a position has more sets than a [`Hypergraph`] holds.
pub(crate) fn is_wide(position: &Position) -> bool {
    position.sets().len() > 256
}

/// Whether no set is left, or one is empty.
pub(crate) fn is_over(position: &Position) -> bool {
    position.sets().is_empty() || position.sets().iter().any(Vec::is_empty)
}

/// A position within a [`Hypergraph`]: the sets in `open`, each cut down to the vertices in `free`.
///
/// Moves, parts, peels and cuts all have this form, so a position is two bit masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<const W: usize> {
    pub open: Bits<W>,
    pub free: Bits<W>,
}

impl<const W: usize> State<W> {
    pub const EMPTY: Self = Self { open: Bits::EMPTY, free: Bits::EMPTY };

    /// Takes a part out.
    pub fn without(self, part: Self) -> Self {
        Self { open: self.open - part.open, free: self.free - part.free }
    }
}

/// Which vertex lies in which set, both ways round.
pub(crate) struct Hypergraph<const W: usize> {
    members: [Bits<W>; 256],
    holders: [Bits<W>; 256],
    pub lists: Lists,
    pub start: State<W>,
}

impl<const W: usize> Hypergraph<W> {
    /// The position's vertex numbers and its number of sets must be within `64 * W`.
    pub fn new(position: &Position) -> Self {
        let (mut members, mut holders) = ([Bits::EMPTY; 256], [Bits::EMPTY; 256]);
        for (index, set) in position.sets().iter().enumerate() {
            members[index] = set.iter().copied().collect();
            set.iter().for_each(|&vertex| holders[vertex] |= Bits::one(index));
        }
        let start = State {
            open: (0..position.sets().len()).collect(),
            free: position.free().iter().copied().collect(),
        };
        let lists = Lists::new(&members[..64 * W], &holders[..64 * W]);
        Self { members, holders, lists, start }
    }

    /// The free vertices of a set.
    #[inline]
    pub fn members(&self, state: State<W>, set: usize) -> Bits<W> {
        self.members[set % 256] & state.free
    }

    /// The open sets that hold a vertex.
    #[inline]
    pub fn holders(&self, state: State<W>, vertex: usize) -> Bits<W> {
        self.holders[vertex % 256] & state.open
    }

    /// The free vertices that lie in any of `sets`.
    #[inline]
    pub fn span(&self, state: State<W>, sets: Bits<W>) -> Bits<W> {
        sets.fold(Bits::EMPTY, |span, set| span | self.members[set % 256]) & state.free
    }

    /// The open sets that hold any of `vertices`.
    #[inline]
    pub fn touched(&self, state: State<W>, vertices: Bits<W>) -> Bits<W> {
        vertices.fold(Bits::EMPTY, |sets, vertex| sets | self.holders[vertex % 256]) & state.open
    }

    /// Dominator claims a vertex.
    #[inline]
    pub fn hit(&self, state: State<W>, vertex: usize) -> State<W> {
        State {
            open: state.open - self.holders[vertex % 256],
            free: state.free - Bits::one(vertex),
        }
    }

    /// Staller claims a vertex.
    #[inline]
    pub fn block(&self, state: State<W>, vertex: usize) -> State<W> {
        State { open: state.open, free: state.free - Bits::one(vertex) }
    }

    /// The connected part that holds the first open set.
    #[inline]
    pub fn first_part(&self, state: State<W>) -> State<W> {
        let mut fresh = Bits::one(state.open.first());
        let mut part = State { open: fresh, free: Bits::EMPTY };
        while !fresh.is_empty() {
            let vertices = self.span(state, fresh) - part.free;
            fresh = self.touched(state, vertices) - part.open;
            part = State { open: part.open | fresh, free: part.free | vertices };
        }
        part
    }

    /// The connected parts. Vertices that lie in no set belong to none.
    pub fn parts(&self, mut state: State<W>) -> impl Iterator<Item = State<W>> {
        std::iter::from_fn(move || {
            let part = (!state.open.is_empty()).then(|| self.first_part(state))?;
            state = state.without(part);
            Some(part)
        })
    }
}

/// Evaluates an expression with the narrowest [`Hypergraph`] that holds a position.
macro_rules! with_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position.sets().len().max($position.free().last().map_or(0, |vertex| vertex + 1)) {
            0..=64 => with_board!(1, $position, $board, $body),
            65..=128 => with_board!(2, $position, $board, $body),
            _ => with_board!(4, $position, $board, $body),
        }
    };
    ($words:literal, $position:expr, $board:ident, $body:expr) => {{
        let $board = &$crate::hypergraph::Hypergraph::<$words>::new($position);
        $body
    }};
}
pub(crate) use with_board;
