//! A layout for any connected graph: stress majorisation, which makes the distances on the page
//! resemble those in the graph. It uses no chance, so a graph always looks the same.

use itertools::Itertools;
use mbd_graphs::distances;

use super::points::closest;
use super::svg::{Point, distance};

const ROUNDS: usize = 200;
/// A small graph with few cycles is placed from up to so many starts, until no edges cross.
const STARTS: u32 = 8;
const SMALL: usize = 100;
/// The least distance between two vertices.
pub const ROOM: f64 = 0.8;
/// The golden angle, whose multiples spread evenly round a circle.
const GOLDEN: f64 = 2.399_963;

pub fn place(around: &[Vec<usize>]) -> Vec<Point> {
    if around.len() == 1 {
        return vec![(0.0, 0.0)];
    }
    let arcs = around.iter().enumerate().flat_map(|(a, list)| list.iter().map(move |&b| (a, b)));
    let edges = Vec::from_iter(arcs.filter(|(a, b)| a < b));
    let is_sparse = around.len() <= SMALL && edges.len() <= around.len() + 1;
    let mut tries = (1..=STARTS).take_while(|_| is_sparse).map(|shake| settle(around, shake));
    tries.find(|points| !has_crossing(points, &edges)).unwrap_or_else(|| settle(around, 1))
}

fn has_crossing(points: &[Point], edges: &[(usize, usize)]) -> bool {
    let side = |p: Point, q: Point, r: Point| (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0);
    let parts = |[p, q]: [Point; 2], [r, s]: [Point; 2]| side(p, q, r) * side(p, q, s) < 0.0;
    let segments = edges.iter().map(|&(a, b)| [points[a], points[b]]);
    segments.tuple_combinations().any(|(one, other)| parts(one, other) && parts(other, one))
}

/// The layout from one start, which a greater `shake` disturbs more.
fn settle(around: &[Vec<usize>], shake: u32) -> Vec<Point> {
    let (order, shake) = (around.len(), f64::from(shake));
    let from = |root| distances(around, root).into_iter().flatten().map(f64::from).collect();
    let apart: Vec<Vec<f64>> = (0..order).map(from).collect();

    // Start with the distances to three remote vertices, shaken so that twins can part.
    let remotest = |from: &[usize]| {
        let nearest = |vertex: usize| from.iter().map(|&v| apart[v][vertex] as u32).min();
        (0..order).max_by_key(|&vertex| nearest(vertex)).unwrap_or(0)
    };
    let west = remotest(&[0]);
    let east = remotest(&[west]);
    let north = remotest(&[west, east]);
    let start = |v: usize| {
        let (sin, cos) = (GOLDEN * shake * v as f64).sin_cos();
        let (dx, dy) = (0.3 * shake * cos, 0.3 * shake * sin);
        ((apart[west][v] - apart[east][v]) / 2.0 + dx, apart[north][v] / 2.0 + dy)
    };
    let mut points: Vec<Point> = (0..order).map(start).collect();
    for vertex in (0..ROUNDS).flat_map(|_| 0..order) {
        let (here, mut sum, mut weights) = (points[vertex], (0.0, 0.0), 0.0);
        for (&there, &wanted) in points.iter().zip(&apart[vertex]).filter(|(_, d)| **d > 0.0) {
            let (weight, stretch) = (wanted.powi(-2), wanted / distance(here, there).max(1e-9));
            sum.0 += weight * (there.0 + stretch * (here.0 - there.0));
            sum.1 += weight * (there.1 + stretch * (here.1 - there.1));
            weights += weight;
        }
        points[vertex] = (sum.0 / weights, sum.1 / weights);
    }

    let scale = (ROOM / closest(&points)).clamp(1.0, 12.0);
    points.into_iter().map(|(x, y)| (x * scale, y * scale)).collect()
}
