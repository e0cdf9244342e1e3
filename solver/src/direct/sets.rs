//! Lists of sets, the smallest first, and the moves on them.

use mbd_core::{Bits, Player};

/// In a short list, only the supersets of so many of the smallest new sets are looked for. A superset
/// that stays costs time, and changes no value.
const MOST_SUBSETS: usize = 16;
/// The same in a long list.
const MOST_IN_LONG: usize = 2048;
/// The sets of the longest short list.
const SHORT: usize = 96;
/// A long list is searched for supersets in blocks of so many sets.
const BLOCK: usize = 256;

/// A number or a mask for each vertex.
pub(super) struct PerVertex<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> PerVertex<T, W> {
    #[inline]
    pub fn new(value: T) -> Self {
        Self([[value; 64]; W])
    }
}

impl<T, const W: usize> std::ops::Index<usize> for PerVertex<T, W> {
    type Output = T;

    #[inline]
    fn index(&self, vertex: usize) -> &T {
        &self.0[vertex / 64 % W][vertex % 64]
    }
}

impl<T, const W: usize> std::ops::IndexMut<usize> for PerVertex<T, W> {
    #[inline]
    fn index_mut(&mut self, vertex: usize) -> &mut T {
        &mut self.0[vertex / 64 % W][vertex % 64]
    }
}

pub(super) fn span<const W: usize>(sets: &[Bits<W>]) -> Bits<W> {
    sets.iter().fold(Bits::EMPTY, |all, &set| all | set)
}

/// The sets as a list, without repeats and without most supersets.
pub(super) fn ordered<const W: usize>(sets: impl Iterator<Item = Bits<W>>) -> Vec<Bits<W>> {
    let mut all: Vec<_> = sets.collect();
    all.sort_unstable_by_key(|&set| (set.len(), set.0));
    all.dedup();
    let mut kept: Vec<Bits<W>> = Vec::new();
    for block in all.chunk_by(|a, b| a.len() == b.len()).flat_map(|sets| sets.chunks(BLOCK)) {
        let smaller = within_reach(&kept, (block[0].len() as u16).saturating_sub(1));
        let minimal = without_supersets(block, smaller);
        kept.extend(minimal);
    }
    kept
}

/// The sets of a block that contain none of the first sets of the list `subsets`.
fn without_supersets<'a, const W: usize>(
    block: &'a [Bits<W>],
    subsets: &[Bits<W>],
) -> impl Iterator<Item = Bits<W>> + use<'a, W> {
    const WORDS: usize = BLOCK / 64;
    let mut holders = PerVertex::<Bits<WORDS>, W>::new(Bits::EMPTY);
    for (index, set) in block.iter().enumerate() {
        set.for_each(|vertex| holders[vertex].0[index / 64 % WORDS] |= 1 << (index % 64));
    }
    let subsets = within_reach(subsets, block.last().map_or(0, |set| set.len() as u16));
    let supersets = subsets.iter().take(MOST_IN_LONG).fold(Bits::EMPTY, |found, subset| {
        found | subset.fold(Bits([u64::MAX; WORDS]), |all, vertex| all & holders[vertex])
    });
    block.iter().enumerate().filter(move |(index, _)| !supersets.has(*index)).map(|(_, &set)| set)
}

/// The sets that Staller can fill with so many vertices.
#[inline]
pub(super) fn within_reach<const W: usize>(sets: &[Bits<W>], vertices: u16) -> &[Bits<W>] {
    &sets[..sets.partition_point(|set| set.len() <= vertices.into())]
}

/// Writes the list after a move.
#[inline]
pub(super) fn play<const W: usize>(
    sets: &[Bits<W>],
    mover: Player,
    vertex: usize,
    after: &mut Vec<Bits<W>>,
) {
    after.clear();
    if mover == Player::Staller && sets.len() > SHORT {
        return shrink_long(sets, vertex, after);
    }
    after.extend_from_slice(sets);
    let length = match mover {
        Player::Dominator => keep(after, |set| !set.has(vertex)),
        Player::Staller => shrink(after, vertex),
    };
    after.truncate(length);
}

/// Moves the wanted sets to the front, with no branch to mispredict, and returns their number.
#[inline]
fn keep<const W: usize>(sets: &mut [Bits<W>], wanted: impl Fn(Bits<W>) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..sets.len() {
        let set = sets[index];
        sets[kept] = set;
        kept += usize::from(wanted(set));
    }
    kept
}

/// Takes a vertex out of every set, and returns how many are left once their supersets have gone.
#[inline]
fn shrink<const W: usize>(sets: &mut [Bits<W>], vertex: usize) -> usize {
    let (mut shrunk, mut count) = ([Bits::EMPTY; MOST_SUBSETS], 0);
    // A set that shrinks changes places with the first of its old size, which keeps the order.
    let (mut size, mut first) = (0, 0);
    for index in 0..sets.len() {
        let set = sets[index];
        if set.len() != size {
            (size, first) = (set.len(), index);
        }
        if set.has(vertex) {
            sets[index] = sets[first];
            sets[first] = set - Bits::one(vertex);
            if count < MOST_SUBSETS {
                shrunk[count] = sets[first];
                count += 1;
            }
            first += 1;
        }
    }
    keep(sets, |set| {
        shrunk[..count].iter().fold(true, |fine, &new| fine & (!set.contains(new) | (set == new)))
    })
}

/// Writes a long list after Staller's move. Where sets overlap much, most of them become supersets,
/// and it is their going that shows twins and dominated moves.
fn shrink_long<const W: usize>(sets: &[Bits<W>], vertex: usize, after: &mut Vec<Bits<W>>) {
    let (mut shrunk, others): (Vec<Bits<W>>, Vec<Bits<W>>) =
        sets.iter().partition(|set| set.has(vertex));
    shrunk.iter_mut().for_each(|set| *set -= Bits::one(vertex));
    let mut waiting = shrunk.iter().copied().peekable();
    for set in others.chunks(BLOCK).flat_map(|block| without_supersets(block, &shrunk)) {
        while let Some(new) = waiting.next_if(|new| new.len() <= set.len()) {
            after.push(new);
        }
        after.push(set);
    }
    after.extend(waiting);
}
