//! Sets of points, for all the ways to lay out a graph.

use std::f64::consts::PI;

use itertools::Itertools;

use crate::boards;
use crate::svg::{Point, distance};

/// The least distance between two of the points, which is infinite if there are no two.
pub fn closest(points: &[Point]) -> f64 {
    points.iter().tuple_combinations().map(|(&a, &b)| distance(a, b)).fold(f64::INFINITY, f64::min)
}

pub fn fold(points: &[Point], pick: fn(f64, f64) -> f64) -> Point {
    points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
}

/// The spokes go clockwise from the top, and the rings inwards.
pub fn on_ring((spoke, ring): (usize, usize), (spokes, rings): (usize, usize)) -> Point {
    let innermost = (0.5 / (PI / spokes as f64).sin()).max(1.25);
    let radius = innermost + (rings - 1 - ring) as f64;
    boards::on_circle(radius, spoke, spokes)
}
