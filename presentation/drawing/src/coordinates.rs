//! A user's own coordinates, in any unit, brought to the scale of a layout.

use itertools::Itertools;

use crate::points::{closest, fold};
use crate::stress::ROOM;
use crate::svg::{Point, distance};

const ROUNDS: usize = 100;

/// The drawing with y downwards and room for every vertex. `None` if two vertices coincide, or one
/// is so remote that the others would be a speck.
pub fn place(given: &[Point]) -> Option<Vec<Point>> {
    let greatest =
        given.iter().map(|(x, y)| x.abs().max(y.abs())).fold(f64::MIN_POSITIVE, f64::max);
    let mut points = given.iter().map(|(x, y)| (x / greatest, -y / greatest)).collect_vec();
    let least = Some(closest(&points)).filter(|least| least.is_normal())?;
    let nearest = |&a: &Point| {
        points.iter().map(|&b| distance(a, b)).filter(|&gap| gap > 0.0).fold(f64::MAX, f64::min)
    };
    let usual = points.iter().map(nearest).sorted_by(f64::total_cmp).nth(points.len() / 2)?;
    // A few close pairs are pushed apart, where scaling for them would make the picture huge.
    let scale = (ROOM / least).clamp(1.0 / usual, 2.0 / usual);
    let low = fold(&points, f64::min);
    points.iter_mut().for_each(|p| *p = (scale * (p.0 - low.0), scale * (p.1 - low.1)));
    for (a, b) in (0..ROUNDS).flat_map(|_| (0..given.len()).tuple_combinations()) {
        let (p, q) = (points[a], points[b]);
        let push = (ROOM / distance(p, q).max(1e-12) - 1.0) / 2.0;
        if push > 1e-9 {
            let step = (push * (q.0 - p.0), push * (q.1 - p.1));
            (points[a], points[b]) = ((p.0 - step.0, p.1 - step.1), (q.0 + step.0, q.1 + step.1));
        }
    }
    let (low, high) = (fold(&points, f64::min), fold(&points, f64::max));
    let fits =
        closest(&points) > 0.9 * ROOM && distance(low, high) < 2.0 * points.len() as f64 + 20.0;
    fits.then(|| points.iter().map(|p| (p.0 - low.0, p.1 - low.1)).collect())
}
