//! The fewest edges that Breaker still needs for a cut: a maximum flow from the origin to infinity.
//!
//! The flow only has to leave the box round all the edges that matter. From each edge that leaves the
//! box a straight ray of free edges runs to infinity, and no two rays share an edge.

use super::grid::{Id, ORIGIN, SIDE, VERTICES, ends, leaving, step};
use super::state::{Owner, State};

const UNLIMITED: i16 = 10_000;

/// A box of vertices: the least and the greatest of each coordinate.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub [[usize; 2]; 2]);

impl Bounds {
    fn around(vertices: impl Iterator<Item = usize>) -> Self {
        Self(vertices.fold([[SIDE / 2; 2]; 2], |[x, y], vertex| {
            let (a, b) = (vertex / SIDE, vertex % SIDE);
            [[x[0].min(a), x[1].max(a)], [y[0].min(b), y[1].max(b)]]
        }))
    }

    #[inline]
    pub fn holds(self, vertex: usize) -> bool {
        let ([x, y], a, b) = (self.0, vertex / SIDE, vertex % SIDE);
        (a.wrapping_sub(x[0]) <= x[1] - x[0]) & (b.wrapping_sub(y[0]) <= y[1] - y[0])
    }

    fn vertices(self) -> impl Iterator<Item = usize> {
        let [x, y] = self.0;
        (x[0]..=x[1]).flat_map(move |a| (y[0]..=y[1]).map(move |b| a * SIDE + b))
    }
}

pub(super) struct Flow {
    room: Box<[[i16; 4]; VERTICES]>,
    /// The pass in which each vertex was last reached.
    reached: Box<[u64; VERTICES]>,
    pass: u64,
    pub bounds: Bounds,
    /// The vertices that edges without a limit join to the origin.
    pub sources: Vec<usize>,
    queue: Vec<usize>,
}

impl Flow {
    pub fn new() -> Self {
        let bounds = Bounds::around(std::iter::empty());
        Self {
            room: Box::new([[0; 4]; VERTICES]),
            reached: Box::new([0; VERTICES]),
            pass: 0,
            bounds,
            sources: Vec::new(),
            queue: Vec::new(),
        }
    }

    /// The flow's value, or any number above `enough`. If it is the `end` of the game, edges that no
    /// hand may hold are as good as Maker's.
    pub fn value(&mut self, state: &State, enough: u32, end: bool) -> u32 {
        let safe = state.barred.iter().map(|&(id, _)| id);
        let safe = safe
            .filter(|&id| end && state.owner(id) == Owner::Nobody && state.hand_for(id).is_none());
        let hers = state.makers.iter().copied().chain(safe);
        self.bounds =
            Bounds::around(hers.clone().chain(state.breakers.iter().copied()).flat_map(ends));
        let [x, y] = self.bounds.0;
        (x[0]..=x[1]).for_each(|a| self.room[a * SIDE + y[0]..=a * SIDE + y[1]].fill([1; 4]));
        hers.for_each(|id| self.set_room(id, UNLIMITED));
        state.breakers.iter().for_each(|&id| self.set_room(id, 0));
        self.find_sources();
        let mut value = 0;
        loop {
            // Within a pass a vertex is entered once, so a pass that finds nothing has seen all.
            let before = value;
            self.pass += 1;
            self.sources.iter().for_each(|&source| self.reached[source] = self.pass);
            for index in 0..self.sources.len() {
                let source = self.sources[index];
                value += (0..4).filter(|&direction| self.push(source, direction)).count() as u32;
            }
            if value == before || value > enough {
                return value;
            }
        }
    }

    fn set_room(&mut self, id: Id, room: i16) {
        let ([a, b], direction) = (ends(id), usize::from(id % 2));
        (self.room[a][direction], self.room[b][direction + 2]) = (room, room);
    }

    fn find_sources(&mut self) {
        // The pass after the last may have been used to mark the outside of a cut.
        self.pass += 2;
        self.sources.clear();
        self.sources.push(ORIGIN);
        self.reached[ORIGIN] = self.pass;
        let mut index = 0;
        while let Some(&vertex) = self.sources.get(index) {
            for direction in (0..4).filter(|&direction| self.room[vertex][direction] == UNLIMITED) {
                let next = step(vertex, direction);
                if std::mem::replace(&mut self.reached[next], self.pass) != self.pass {
                    self.sources.push(next);
                }
            }
            index += 1;
        }
    }

    /// Sends one unit along an edge and on out of the box, straight on where it can.
    #[inline]
    fn push(&mut self, vertex: usize, direction: usize) -> bool {
        let next = step(vertex, direction);
        let through = self.room[vertex % VERTICES][direction % 4] > 0
            && (!self.bounds.holds(next)
                || (self.reached[next] != self.pass && self.push_on(next, direction)));
        if through {
            self.room[vertex % VERTICES][direction % 4] -= 1;
            self.room[next][(direction + 2) % 4] += i16::from(self.bounds.holds(next));
        }
        through
    }

    fn push_on(&mut self, vertex: usize, direction: usize) -> bool {
        self.reached[vertex % VERTICES] = self.pass;
        [0, 1, 3].into_iter().any(|turn| self.push(vertex, (direction + turn) % 4))
    }

    /// Whether a vertex is on the origin's side of the least cut, after a whole flow.
    pub fn is_inside(&self, vertex: usize) -> bool {
        self.reached[vertex] == self.pass
    }

    pub fn inside(&self) -> impl Iterator<Item = usize> {
        self.bounds.vertices().filter(|&vertex| self.is_inside(vertex))
    }

    pub fn source_bounds(&self) -> Bounds {
        Bounds::around(self.sources.iter().copied())
    }

    /// That cut, with Breaker's edges in it. It leaves out the edges into pockets that it encloses.
    pub fn cut(&mut self) -> Vec<Id> {
        let (inside, outside, mut cut) = (self.pass, self.pass + 1, Vec::new());
        self.queue.clear();
        for vertex in self.bounds.vertices() {
            for direction in (0..4).filter(|&direction| !self.bounds.holds(step(vertex, direction)))
            {
                if self.reached[vertex] == inside {
                    cut.push(leaving(vertex, direction));
                } else if std::mem::replace(&mut self.reached[vertex], outside) != outside {
                    self.queue.push(vertex);
                }
            }
        }
        while let Some(vertex) = self.queue.pop() {
            for direction in (0..4).filter(|&direction| self.bounds.holds(step(vertex, direction)))
            {
                let next = step(vertex, direction);
                if self.reached[next] == inside {
                    cut.push(leaving(vertex, direction));
                } else if std::mem::replace(&mut self.reached[next], outside) != outside {
                    self.queue.push(next);
                }
            }
        }
        cut.sort_unstable();
        cut
    }
}
