//! A position laid out on a grid: Breaker's reach, and the flow from the origin to infinity.

use super::position::{Edges, Position};
use crate::{Edge, Kind};

#[derive(Clone, Copy, Default)]
struct Cell {
    territory: bool,
    /// Joined to the origin by Maker's edges.
    home: bool,
    /// Inside Maker's bounding box. The other cells stand for infinity.
    boxed: bool,
    /// Of the edges that run east and north from here.
    owner: [Owner; 2],
    flow: [i16; 2],
    /// The last search for a path that came here, and the direction in which it did.
    visit: u16,
    direction: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Owner {
    #[default]
    Nobody,
    Maker,
    Breaker,
}

pub(super) enum Flow {
    /// The unclaimed edges in reach that carry a flow of more than the limit.
    Paths(Edges),
    /// The fewest edges in reach that complete a cut.
    Cut(Edges),
}

/// Maker's bounding box and a margin of one, column by column.
pub(super) struct FlowGrid {
    corner: (i32, i32),
    height: usize,
    cells: Vec<Cell>,
    /// The origin's component, as cells and as vertices.
    home: Vec<usize>,
    vertices: Vec<(i32, i32)>,
}

impl FlowGrid {
    pub fn new(kind: Kind, position: &Position) -> Self {
        let rect = position.bounding_box();
        let [width, height] =
            [rect.max.0 - rect.min.0, rect.max.1 - rect.min.1].map(|side| side as usize + 3);
        let mut board = Self {
            corner: (rect.min.0 - 1, rect.min.1 - 1),
            height,
            cells: vec![Cell::default(); width * height],
            home: Vec::with_capacity(position.maker.len() + 1),
            vertices: Vec::with_capacity(position.maker.len() + 1),
        };
        for column in board.cells.chunks_mut(height).take(width - 1).skip(1) {
            for cell in &mut column[1..height - 1] {
                cell.boxed = true;
                cell.territory = kind == Kind::BoxLimited;
            }
        }
        for (edges, owner) in [(&position.maker, Owner::Maker), (&position.breaker, Owner::Breaker)]
        {
            for edge in edges {
                let at = board.index((edge.x, edge.y));
                board.cells[at].owner[usize::from(edge.vertical)] = owner;
            }
        }
        board.settle((0, 0));
        board
    }

    /// Whether Breaker's reach includes the edge.
    pub fn reaches(&self, edge: Edge) -> bool {
        edge.ends().into_iter().any(|end| self.holds(end))
    }

    /// Whether both ends are in the territory.
    pub fn surrounds(&self, edge: Edge) -> bool {
        edge.ends().into_iter().all(|end| self.holds(end))
    }

    /// All the edges in reach, claimed or not.
    pub fn reach(&self) -> Edges {
        self.edges(|from, to, _| from.territory || to.territory)
    }

    /// The unclaimed edges in reach that can matter. One whose ends Maker has both joined to the
    /// origin is in no minimal cut and enlarges no territory, so neither player gains by it.
    pub fn live(&self) -> Edges {
        self.edges(|from, to, axis| is_open(from, to, axis) && !(from.home && to.home))
    }

    /// The unclaimed edges that leave the origin's component.
    pub fn exits(&self) -> Edges {
        self.edges(|from, to, axis| from.home != to.home && from.owner[axis] == Owner::Nobody)
    }

    /// How far the edge leads from the origin's component, by a measure that only orders moves.
    pub fn room(&self, edge: Edge) -> u32 {
        const CROWDING: [u32; 5] = [0, 16, 6, 2, 1];
        let [a, b] = edge.ends();
        let (x, y) = if self.cells[self.index(a)].home { b } else { a };
        let crowding = |&(u, v): &(i32, i32)| {
            CROWDING.get((u.abs_diff(x) + v.abs_diff(y)) as usize).copied().unwrap_or(0)
        };
        64_u32.saturating_sub(self.vertices.iter().map(crowding).sum())
    }

    /// Whether the flow exceeds `limit`, with the evidence. Call it once.
    pub fn flow(&mut self, limit: u32) -> Flow {
        let mut stack = Vec::with_capacity(self.cells.len());
        for visit in 1..=limit as u16 + 1 {
            if !self.augment(visit, &mut stack) {
                return Flow::Cut(self.edges(|from, to, axis| {
                    is_open(from, to, axis) && (from.visit == visit) != (to.visit == visit)
                }));
            }
        }
        Flow::Paths(self.edges(|from, to, axis| is_open(from, to, axis) && from.flow[axis] != 0))
    }

    /// Adds a shortest path to the flow, if there is room for one.
    fn augment(&mut self, visit: u16, queue: &mut Vec<usize>) -> bool {
        queue.clone_from(&self.home);
        for &at in &self.home {
            self.cells[at].visit = visit;
        }
        let mut next = 0;
        while let Some(&at) = queue.get(next) {
            next += 1;
            for direction in 0..4 {
                let (to, holder, axis) = self.step(at, direction);
                let cell = &self.cells[holder];
                let in_reach = self.cells[at].territory || self.cells[to].territory;
                let passable = match cell.owner[axis] {
                    Owner::Nobody => !in_reach || cell.flow[axis] != sign(direction),
                    owner => owner == Owner::Maker,
                };
                if !passable || self.cells[to].visit == visit {
                    continue;
                }
                self.cells[to].visit = visit;
                self.cells[to].direction = direction;
                if !self.cells[to].boxed {
                    self.send(to);
                    return true;
                }
                queue.push(to);
            }
        }
        false
    }

    /// Sends one unit along the path by which the search came here.
    fn send(&mut self, mut at: usize) {
        while !self.cells[at].home {
            let direction = self.cells[at].direction;
            let (back, holder, axis) = self.step(at, direction ^ 2);
            self.cells[holder].flow[axis] += sign(direction);
            at = back;
        }
    }

    /// Marks the component of Maker's graph that holds this vertex.
    fn settle(&mut self, (x, y): (i32, i32)) {
        let at = self.index((x, y));
        self.vertices.push((x, y));
        self.cells[at].home = true;
        self.cells[at].territory = true;
        self.home.push(at);
        for (direction, next) in (0..).zip([(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]) {
            let (to, holder, axis) = self.step(at, direction);
            if self.cells[holder].owner[axis] == Owner::Maker && !self.cells[to].home {
                self.settle(next);
            }
        }
    }

    /// The neighbour to the east, north, west or south; and the cell and axis of the edge to it.
    fn step(&self, at: usize, direction: u8) -> (usize, usize, usize) {
        let axis = usize::from(direction & 1);
        let stride = [self.height, 1][axis];
        if direction < 2 { (at + stride, at, axis) } else { (at - stride, at - stride, axis) }
    }

    /// The edges that pass a test of their two ends and their axis.
    fn edges(&self, wanted: impl Fn(&Cell, &Cell, usize) -> bool) -> Edges {
        let mut edges = Vec::with_capacity(16);
        let columns = self.cells.chunks(self.height);
        for (x, (column, east)) in (self.corner.0..).zip(columns.clone().zip(columns.skip(1))) {
            for (y, (pair, east)) in (self.corner.1..).zip(column.windows(2).zip(east)) {
                for (axis, to) in [east, &pair[1]].into_iter().enumerate() {
                    if wanted(&pair[0], to, axis) {
                        edges.push(Edge { x, y, vertical: axis == 1 });
                    }
                }
            }
        }
        edges
    }

    fn holds(&self, (x, y): (i32, i32)) -> bool {
        x >= self.corner.0
            && (0..self.height as i32).contains(&(y - self.corner.1))
            && self.cells.get(self.index((x, y))).is_some_and(|cell| cell.territory)
    }

    fn index(&self, (x, y): (i32, i32)) -> usize {
        (x - self.corner.0) as usize * self.height + (y - self.corner.1) as usize
    }
}

/// Whether the edge is unclaimed and in reach.
fn is_open(from: &Cell, to: &Cell, axis: usize) -> bool {
    from.owner[axis] == Owner::Nobody && (from.territory || to.territory)
}

fn sign(direction: u8) -> i16 {
    if direction < 2 { 1 } else { -1 }
}
