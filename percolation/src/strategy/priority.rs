//! Strategy 4.5: claim Maker's boundary, good edges first, then bad ones, then awful ones.

use itertools::Itertools;

use super::Breaker;
use super::referee::{ORIGIN, Position, Vertex};
use crate::Edge;
use crate::shapes::{Grade, boundary, grade, star};

fn graded(position: &Position) -> Vec<(Grade, Edge)> {
    let has = |vertex| position.reached().contains(&vertex);
    position.frontier().into_iter().map(|edge| (grade(edge, has), edge)).collect()
}

pub(super) struct Priority;

impl Breaker for Priority {
    fn reply(&self, position: &Position, rng: &mut fastrand::Rng) -> Vec<Edge> {
        let mut free = graded(position);
        rng.shuffle(&mut free);
        free.sort_by_key(|entry| entry.0);
        free.iter().take(position.game().breaker as usize).map(|entry| entry.1).collect()
    }

    fn replies(&self, position: &Position) -> Vec<Vec<Edge>> {
        let mut free = graded(position);
        free.sort_unstable();
        let count = free.len().min(position.game().breaker as usize);
        let Some(&(last, _)) = free[..count].last() else { return vec![Vec::new()] };
        let sure = free.partition_point(|entry| entry.0 < last);
        let tied = free.iter().filter(|entry| entry.0 == last);
        let whole = |chosen| free[..sure].iter().chain(chosen).map(|entry| entry.1).collect();
        tied.combinations(count - sure).map(whole).collect()
    }

    /// Every claimed edge touches Maker's component, so its vertices and free edges say all, and
    /// neither the rules nor the grades change under a symmetry or a translation.
    fn key(&self, position: &Position) -> Option<Vec<i32>> {
        let vertices = position.reached().iter().map(|&(x, y)| (2 * x, 2 * y));
        let middles = position.frontier().into_iter().map(Edge::ends);
        let points: Vec<_> = vertices.chain(middles.map(|[a, b]| (a.0 + b.0, a.1 + b.1))).collect();
        let image = |symmetry: u8| {
            let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
            let turn = |&(x, y): &Vertex| match symmetry & 4 {
                0 => (x * sign(1), y * sign(2)),
                _ => (y * sign(2), x * sign(1)),
            };
            let mut image: Vec<_> = points.iter().map(turn).map(|(x, y)| (x << 12) + y).collect();
            image.sort_unstable();
            // The shift is even in both coordinates, so that vertices and edges stay distinct.
            let shift = image[0] - (image[0] & 1) - ((image[0] + (1 << 11)) & (1 << 12));
            image.iter_mut().for_each(|point| *point -= shift);
            image
        };
        (0..8).map(image).min()
    }
}

/// The quantities of the paper's section 4, after a round of the limited game.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    /// Maker's edges.
    pub edges: usize,
    /// v: how far her boundary falls short of twice her edges plus 4.
    pub slack: i64,
    /// v before the round.
    pub slack_before: i64,
    /// w: the free awful edges.
    pub awful: usize,
    /// The free good edges.
    pub good: usize,
    /// How many of her edges in the round were awful when she claimed them.
    pub awful_claimed: usize,
    /// Whether Breaker claimed only good edges in the round.
    pub only_good: bool,
}

impl Measures {
    /// Measures the latest round.
    pub fn of(position: &Position) -> Self {
        let round = position.rounds().last().cloned().unwrap_or_default();
        let edges: Vec<_> = position.maker_edges().collect();
        let earlier = edges.len() - round.maker.len();
        let slack = |edges: &[Edge]| {
            let size = if edges.is_empty() { star(ORIGIN).len() } else { boundary(edges).len() };
            2 * edges.len() as i64 + 4 - size as i64
        };
        let grade_after = |count: usize, edge| {
            grade(edge, |v| v == ORIGIN || edges[..count].iter().any(|e| e.ends().contains(&v)))
        };
        let was_awful = |&i: &usize| grade_after(i, edges[i]) == Grade::Awful;
        let free = graded(position);
        let count = |grade| free.iter().filter(|entry| entry.0 == grade).count();
        Self {
            edges: edges.len(),
            slack: slack(&edges),
            slack_before: slack(&edges[..earlier]),
            awful: count(Grade::Awful),
            good: count(Grade::Good),
            awful_claimed: (earlier..edges.len()).filter(was_awful).count(),
            only_good: round.breaker.iter().all(|&e| grade_after(edges.len(), e) == Grade::Good),
        }
    }
}
