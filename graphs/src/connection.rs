//! Connection games, such as Hex: Maker wins by claiming a path between two borders.

use mbd_core::{Bits, MAX_SETS};

use crate::{Graph, MAX_ORDER};

type Cells = Bits<{ MAX_ORDER / 64 }>;

/// The minimal sets of free vertices that, with Staller's, join `start` to `end` in `board`.
/// `None` as soon as there are more than [`MAX_SETS`].
pub(crate) fn minimal_paths(board: &Graph, [start, end]: [&[usize]; 2]) -> Option<Vec<Vec<usize>>> {
    let around = (0..board.order()).map(|vertex| Cells::of(board.neighbours(vertex))).collect();
    let mut search = Search { around, end: Cells::of(end), path: Vec::new(), found: Vec::new() };
    let (hers, mut start) = (Cells::of(board.staller()), Cells::of(start));
    // Her vertices are contracted: the neighbours of each become neighbours of each other.
    for stone in hers {
        let near = search.around[stone];
        if start.has(stone) && search.end.has(stone) {
            return Some(vec![Vec::new()]);
        }
        for list in search.around.iter_mut().chain([&mut start, &mut search.end]) {
            *list |= near.when(list.has(stone));
        }
    }
    let free = Cells::from_iter(0..board.order()) - hers - Cells::of(board.dominator());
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
        let beyond = open - next;
        for vertex in next & open {
            self.path.push(vertex);
            if self.end.has(vertex) {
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
        let mut rim = Cells::one(vertex);
        while !rim.is_empty() && !rim.meets(self.end) {
            rim = rim.fold(Cells::EMPTY, |all, v| all | self.around[v]) & open;
            open -= rim;
        }
        rim.meets(self.end)
    }
}
