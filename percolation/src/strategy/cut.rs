//! The fewest free edges that cut the origin off, by augmenting paths.

use std::collections::VecDeque;

use super::referee::{ORIGIN, Position, Vertex, steps, widened};
use crate::Edge;

/// A minimum cut, found inside the box of the claimed edges and its boundary. Nothing is lost by
/// that: each edge out of the box starts a free ray of its own, which any cut must pay for.
pub(super) fn minimum_cut(position: &Position) -> Vec<Edge> {
    let field = position.field();
    let grid = widened(field, 1);
    let height = grid.max.1 - grid.min.1 + 1;
    let index = |(x, y): Vertex| ((x - grid.min.0) * height + y - grid.min.1) as usize;
    let capacity = |(edge, _)| match position.is_makers(edge) {
        true => i32::MAX / 2,
        false => i32::from(position.is_free(edge)),
    };
    // What each vertex can still send in each direction, filled in when it is first met.
    let mut room: Vec<Option<[i32; 4]>> = vec![None; index(grid.max) + 1];
    loop {
        let mut entered = vec![None; room.len()];
        entered[index(ORIGIN)] = Some(0);
        let (mut queue, mut inside, mut exit) = (VecDeque::from([ORIGIN]), Vec::new(), None);
        while let Some(vertex) = queue.pop_front() {
            let left = *room[index(vertex)].get_or_insert_with(|| steps(vertex).map(capacity));
            if !field.contains(vertex) {
                exit = Some(vertex);
                break;
            }
            inside.push(vertex);
            for (way, (_, next)) in steps(vertex).into_iter().enumerate() {
                if left[way] > 0 && entered[index(next)].is_none() {
                    entered[index(next)] = Some(way);
                    queue.push_back(next);
                }
            }
        }
        let Some(mut vertex) = exit else {
            let leaves = |&(edge, next): &(Edge, Vertex)| {
                entered[index(next)].is_none() && position.is_free(edge)
            };
            return inside.into_iter().flat_map(steps).filter(leaves).map(|step| step.0).collect();
        };
        while let Some(way) = entered[index(vertex)].filter(|_| vertex != ORIGIN) {
            let back = (way + 2) % 4;
            let before = steps(vertex)[back].1;
            for (at, way, change) in [(vertex, back, 1), (before, way, -1)] {
                room[index(at)].as_mut().expect("the path's vertices were met")[way] += change;
            }
            vertex = before;
        }
    }
}
