//! Flows from the origin out of a square box, by augmenting paths.

use super::lattice::{Edge, ORIGIN, VERTICES, point};

/// The capacity of an edge with no limit. No flow here is nearly so great.
pub const UNLIMITED: i32 = i32::MAX;

/// Room to work in, which is kept between flows.
#[derive(Default)]
pub struct Network {
    /// The flow along each edge, towards its greater end.
    flow: Vec<i32>,
    /// The edges whose flow may not be 0.
    used: Vec<usize>,
    /// For each vertex: the last search that reached it, and the vertex and edge that it came by.
    reached: Vec<(u64, u16, u16)>,
    search: u64,
    stack: Vec<usize>,
}

impl Network {
    /// The greatest flow to a vertex with a coordinate beyond `radius`, or `enough` if that is less.
    /// The radius is at most 60.
    pub fn greatest(&mut self, radius: i32, enough: u32, capacity: impl Fn(Edge) -> i32) -> u32 {
        self.flow.resize(2 * VERTICES, 0);
        self.reached.resize(VERTICES, (0, 0, 0));
        self.used.drain(..).for_each(|edge| self.flow[edge] = 0);
        for value in 0..enough {
            let Some(mut vertex) = self.exit(radius, &capacity) else {
                return value;
            };
            while vertex != ORIGIN {
                let (_, from, edge) = self.reached[vertex];
                let (from, edge) = (usize::from(from), usize::from(edge));
                self.flow[edge] += if from < vertex { 1 } else { -1 };
                self.used.push(edge);
                vertex = from;
            }
        }
        enough
    }

    /// A vertex outside the box, to which one more unit can be sent.
    fn exit(&mut self, radius: i32, capacity: impl Fn(Edge) -> i32) -> Option<usize> {
        self.search += 1;
        self.reached[ORIGIN].0 = self.search;
        self.stack.clear();
        self.stack.push(ORIGIN);
        while let Some(v) = self.stack.pop() {
            let (x, y) = point(v);
            if x.abs().max(y.abs()) > radius {
                return Some(v);
            }
            let [east, west] =
                [(v + 128, v), (v - 128, v - 128)].map(|(to, low)| (to, Edge::leaving(low, false)));
            let [north, south] =
                [(v + 1, v), (v - 1, v - 1)].map(|(to, low)| (to, Edge::leaving(low, true)));
            // The last is tried first, and heads for the nearest side.
            let ways = match (x.abs() >= y.abs(), x + y >= 0) {
                (true, _) if x >= 0 => [west, south, north, east],
                (true, _) => [east, north, south, west],
                (false, true) => [south, east, west, north],
                (false, false) => [north, west, east, south],
            };
            for (next, edge) in ways {
                let sent = self.flow[edge.index()] * if v < next { 1 } else { -1 };
                if self.reached[next].0 != self.search && sent < capacity(edge) {
                    self.reached[next] = (self.search, v as u16, edge.index() as u16);
                    self.stack.push(next);
                }
            }
        }
        None
    }
}
