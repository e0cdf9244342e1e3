//! The starting position in the search's own form, and the positions that lie within it.

use crate::Position;
use crate::bits::Bits;

/// A position within a [`Board`]: the sets in `open`, each cut down to the vertices in `free`.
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

/// Lists of indices, all padded to one length, so that summing over one has no branch to miss.
pub(crate) struct Lists {
    entries: Vec<[u16; 4]>,
    chunks: usize,
}

/// A number for each vertex or set. Absent ones hold 0, as does the padding's slot.
pub(crate) type Colours = [u32; 512];
const PADDING: u16 = 256;

impl Lists {
    fn new<const W: usize>(rows: &[Bits<W>]) -> Self {
        let chunks = rows.iter().map(|row| row.len().div_ceil(4)).max().unwrap_or(0);
        let mut entries = vec![[PADDING; 4]; chunks * rows.len()];
        for (index, &row) in rows.iter().enumerate() {
            for (place, member) in row.enumerate() {
                entries[index * chunks + place / 4][place % 4] = member as u16;
            }
        }
        Self { entries, chunks }
    }

    /// The wrapping sum of the colours on one list.
    #[inline]
    pub fn sum(&self, index: usize, colours: &Colours) -> u32 {
        let mut sum = 0u32;
        for chunk in &self.entries[index * self.chunks..][..self.chunks] {
            for &entry in chunk {
                sum = sum.wrapping_add(colours[usize::from(entry) % 512]);
            }
        }
        sum
    }
}

/// Which vertex lies in which set, both ways round.
pub(crate) struct Board<const W: usize> {
    members: [Bits<W>; 256],
    holders: [Bits<W>; 256],
    pub member_lists: Lists,
    pub holder_lists: Lists,
    pub start: State<W>,
}

impl<const W: usize> Board<W> {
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
        let member_lists = Lists::new(&members[..64 * W]);
        let holder_lists = Lists::new(&holders[..64 * W]);
        Self { members, holders, member_lists, holder_lists, start }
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
