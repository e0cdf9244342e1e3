//! Finding the cuts that Breaker can still complete.
//!
//! A minimal cut is a cycle through the faces that winds round the origin, and so crosses the ray
//! east from it an odd number of times. Each is found once, from its outermost crossing: as a path
//! from the north side of that edge to the south, which crosses the ray's inner edges an even number
//! of times and its outer ones never.

use super::grid::{Crossing, GRID, Id};
use super::state::State;

/// The cost of Maker's edges, and of those out of reach.
const BLOCKED: u8 = u8::MAX / 2;

/// Finds cycles by their cost: the number of their edges that Breaker lacks.
#[derive(Default)]
pub(super) struct Cycles {
    costs: Vec<u8>,
    /// For each outermost crossing, the least cost to its south side from each face, with an even and
    /// with an odd number of crossings.
    distances: Vec<Vec<[u8; 2]>>,
    /// The faces to go on from, at the present distance and at the next.
    fronts: [Vec<(Id, bool)>; 2],
    visited: Vec<bool>,
    path: Vec<Id>,
}

/// A walk from one outermost crossing.
struct Walk<'a, F> {
    costs: &'a [u8],
    distances: &'a [[u8; 2]],
    faces: &'a [[Crossing; 4]],
    visited: &'a mut [bool],
    path: &'a mut Vec<Id>,
    outermost: u16,
    end: Id,
    found: &'a mut F,
}

fn cost(costs: &[u8], crossing: Crossing, outermost: u16) -> u8 {
    let cost = costs.get(usize::from(crossing.edge)).copied();
    cost.filter(|_| crossing.ray < outermost).unwrap_or(BLOCKED)
}

impl Cycles {
    /// Prepares for the cycles that cost at most `budget`. Returns a cost that none is below.
    pub fn survey<const W: usize>(&mut self, state: &State<W>, budget: u32) -> u32 {
        let longest = (budget + state.his.len()) as usize;
        let (rings, grid) = ((longest / 2).saturating_sub(1), &*GRID);
        let faces = 2 * rings * (rings + 1);
        self.costs.clear();
        self.costs.resize(4 * rings * rings, 1);
        // At the end of the game, edges that no hand may hold are as good as Maker's.
        let barred = state.barred.iter().map(|&(id, _)| id);
        let safe = barred.filter(|&id| budget == state.unnamed() && state.hand_for(id).is_none());
        let hers = safe.fold(state.hers, |hers, id| hers | [id].into_iter().collect());
        for (edges, cost) in [(hers, BLOCKED), (state.his, 0)] {
            let near = edges.iter().map(usize::from).filter(|&id| id < 4 * rings * rings);
            near.for_each(|id| self.costs[id] = cost);
        }
        self.visited.resize(faces, false);
        self.distances.resize(rings, Vec::new());
        let mut least = u8::MAX;
        for (distances, &(end, first)) in self.distances.iter_mut().zip(&grid.ray) {
            distances.clear();
            distances.resize(faces, [BLOCKED; 2]);
            let (costs, fronts) = (&self.costs, &mut self.fronts);
            let nearest = costs[usize::from(first.edge)];
            distances[usize::from(end)][0] = nearest;
            fronts.iter_mut().for_each(Vec::clear);
            fronts[0].push((end, false));
            for here in nearest..=budget as u8 {
                while let Some((face, odd)) = fronts[0].pop() {
                    for crossing in grid.faces[usize::from(face)] {
                        let (cost, odd) =
                            (cost(costs, crossing, first.ray), odd ^ (crossing.ray > 0));
                        if u32::from(here + cost) <= budget
                            && let there =
                                &mut distances[usize::from(crossing.face)][usize::from(odd)]
                            && here + cost < *there
                        {
                            *there = here + cost;
                            fronts[usize::from(cost > 0)].push((crossing.face, odd));
                        }
                    }
                }
                fronts.swap(0, 1);
            }
            least = least.min(distances[usize::from(first.face)][0]);
        }
        least.into()
    }

    /// Gives `found` the edges of each cycle that costs at most `bound`, for as long as it returns
    /// true. Returns whether it always did.
    pub fn each(&mut self, bound: u32, mut found: impl FnMut(&[Id]) -> bool) -> bool {
        let Self { costs, visited, path, .. } = self;
        self.distances.iter().zip(&GRID.ray).all(|(distances, &(end, first))| {
            let (faces, outermost, found) = (&GRID.faces, first.ray, &mut found);
            let mut walk = Walk { costs, distances, faces, visited, path, outermost, end, found };
            u32::from(distances[usize::from(first.face)][0]) > bound
                || walk.cross(first, false, bound as u8)
        })
    }
}

impl<F: FnMut(&[Id]) -> bool> Walk<'_, F> {
    /// Steps into a face from which the end is within `spare`.
    fn cross(&mut self, Crossing { edge, face, .. }: Crossing, odd: bool, spare: u8) -> bool {
        self.path.push(edge);
        self.visited[usize::from(face)] = true;
        let more = if face == self.end {
            odd || (self.found)(self.path)
        } else {
            self.faces[usize::from(face)].iter().all(|&next| {
                let (odd, there) = (odd ^ (next.ray > 0), usize::from(next.face));
                match spare.checked_sub(cost(self.costs, next, self.outermost)) {
                    Some(spare)
                        if self.distances[there][usize::from(odd)] <= spare
                            && !self.visited[there] =>
                    {
                        self.cross(next, odd, spare)
                    }
                    _ => true,
                }
            })
        };
        self.visited[usize::from(face)] = false;
        self.path.pop();
        more
    }
}
