//! Connection games, such as Hex: Maker wins by claiming a path between two borders.

use mbd_core::MAX_SETS;

use crate::{Graph, MAX_ORDER};

/// Vertex v is bit v mod 64 of word ⌊v/64⌋.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cells([u64; MAX_ORDER / 64]);

impl Cells {
    fn of(vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut cells = Self::default();
        vertices.into_iter().for_each(|v| cells.0[v / 64] |= 1 << (v % 64));
        cells
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    fn meets(self, other: Self) -> bool {
        self.and(other) != Self::default()
    }

    fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (i, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(64 * i + bit)
        })
    }
}

/// The minimal sets of free vertices that, with Staller's, join `start` to `end` in `board`.
/// `None` as soon as there are more than [`MAX_SETS`].
pub(crate) fn minimal_paths(board: &Graph, [start, end]: [&[usize]; 2]) -> Option<Vec<Vec<usize>>> {
    let cells = |list: &[usize]| Cells::of(list.iter().copied());
    let around = (0..board.order()).map(|vertex| cells(board.neighbours(vertex))).collect();
    let mut search = Search { around, end: cells(end), path: Vec::new(), found: Vec::new() };
    let (hers, mut start) = (cells(board.staller()), cells(start));
    // Her vertices are contracted: the neighbours of each become neighbours of each other.
    for stone in hers.iter() {
        let (near, stone) = (search.around[stone], Cells::of([stone]));
        if start.meets(stone) && search.end.meets(stone) {
            return Some(vec![Vec::new()]);
        }
        for list in search.around.iter_mut().chain([&mut start, &mut search.end]) {
            if list.meets(stone) {
                *list = list.or(near);
            }
        }
    }
    let free = Cells::of(0..board.order()).without(hers).without(cells(board.dominator()));
    search.extend(start, free)?;
    Some(search.found)
}

/// A minimal path has no chord, and touches each border only with its end.
struct Search {
    around: Vec<Cells>,
    end: Cells,
    path: Vec<usize>,
    found: Vec<Vec<usize>>,
}

impl Search {
    /// Finds the ways to finish the path with one vertex of `next`, and then others that are `open`.
    fn extend(&mut self, next: Cells, open: Cells) -> Option<()> {
        let beyond = open.without(next);
        for vertex in next.and(open).iter() {
            self.path.push(vertex);
            if self.end.meets(Cells::of([vertex])) {
                (self.found.len() < MAX_SETS).then(|| self.found.push(self.path.clone()))?;
            } else if self.leads_to_end(vertex, beyond) {
                self.extend(self.around[vertex], beyond)?;
            }
            self.path.pop();
        }
        Some(())
    }

    /// Dead ends are never entered, so the work is in proportion to the paths that are found.
    fn leads_to_end(&self, vertex: usize, mut open: Cells) -> bool {
        let mut rim = Cells::of([vertex]);
        while rim != Cells::default() && !rim.meets(self.end) {
            rim = rim.iter().fold(Cells::default(), |all, v| all.or(self.around[v])).and(open);
            open = open.without(rim);
        }
        rim.meets(self.end)
    }
}
