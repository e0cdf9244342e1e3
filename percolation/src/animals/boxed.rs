//! Box-connected shapes. By the last step of Definition 2.6, one of two or more edges is the union
//! of two smaller ones whose boxes meet.

use std::hash::Hash;

use ahash::AHashSet;
use itertools::{Itertools, iproduct};

use super::normalise;
use crate::Edge;
use crate::shapes::Rect;

const SINGLE: [Edge; 2] =
    [Edge { x: 0, y: 0, vertical: false }, Edge { x: 0, y: 0, vertical: true }];

/// Every box-connected shape of this size, up to translation.
pub(super) fn shapes(edges: usize) -> Vec<Vec<Edge>> {
    let rect = |shape: &Vec<Edge>| Rect::around(shape).expect("no shape is empty");
    unions(edges, SINGLE.map(|edge| vec![edge]), rect, |first, second, (x, y)| {
        let moved = second.iter().map(|&edge| Edge { x: edge.x + x, y: edge.y + y, ..edge });
        let mut union: Vec<_> = first.iter().copied().chain(moved).collect();
        normalise(&mut union);
        union.windows(2).all(|pair| pair[0] != pair[1]).then_some(union)
    })
}

/// Boxes with a corner at the origin, among which is the bounding box of each such shape: a union's
/// box depends on its parts' boxes alone. There may be more, as the parts may here share edges.
pub(super) fn bounding_boxes(edges: usize) -> Vec<Rect> {
    let join = |first: &Rect, second: &Rect, (x, y)| {
        let Rect { min, max } =
            first.join(Rect { min: (x, y), max: (second.max.0 + x, second.max.1 + y) });
        Some(Rect { min: (0, 0), max: (max.0 - min.0, max.1 - min.1) })
    };
    unions(edges, SINGLE.map(Rect::from), |&rect| rect, join)
}

/// What `join` makes of two smaller things, under each shift of the second that lets the boxes meet.
fn unions<T: Hash + Ord>(
    edges: usize,
    single: [T; 2],
    rect: impl Fn(&T) -> Rect,
    join: impl Fn(&T, &T, (i32, i32)) -> Option<T>,
) -> Vec<T> {
    let mut by_size = vec![Vec::new(), Vec::from(single)];
    for size in 2..=edges {
        let mut found = AHashSet::new();
        for part in 1..=size / 2 {
            for (first, second) in iproduct!(&by_size[part], &by_size[size - part]) {
                let (a, b) = (rect(first), rect(second));
                let shifts = iproduct!(
                    a.min.0 - b.max.0..=a.max.0 - b.min.0,
                    a.min.1 - b.max.1..=a.max.1 - b.min.1
                );
                found.extend(shifts.filter_map(|shift| join(first, second, shift)));
            }
        }
        by_size.push(found.into_iter().collect());
    }
    by_size.swap_remove(edges).into_iter().sorted_unstable().collect()
}
