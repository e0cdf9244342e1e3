//! What breadth-first search tells: connection, diameter, girth and bipartiteness.

use mbd_engine::Value;

use super::Set;

/// The vertices at distance 0, 1, 2, ... from `root`.
fn spheres(rows: &[Set], root: usize) -> impl Iterator<Item = Set> {
    let mut seen = Set::EMPTY;
    std::iter::successors(Some(Set::one(root)), move |sphere| {
        seen |= *sphere;
        let around = sphere.fold(Set::EMPTY, |around, vertex| around | rows[vertex]);
        Some(around - seen).filter(|next| *next != Set::EMPTY)
    })
}

fn holds_edge(rows: &[Set], set: Set) -> bool {
    set.into_iter().any(|vertex| rows[vertex].meets(set))
}

/// The graph without vertices is not.
pub(crate) fn is_connected(rows: &[Set]) -> bool {
    !rows.is_empty() && spheres(rows, 0).map(|set| set.len()).sum::<usize>() == rows.len()
}

pub(crate) fn diameter(rows: &[Set]) -> Value {
    if !is_connected(rows) {
        return Value::Infinite;
    }
    let eccentricities = (0..rows.len()).map(|root| spheres(rows, root).count() as u32 - 1);
    Value::Finite(eccentricities.max().unwrap_or(0))
}

/// Two shortest paths to one vertex, or to the ends of an edge, enclose a cycle that is no longer
/// than they are. From a root on a shortest cycle, they are that cycle.
pub(crate) fn girth(rows: &[Set]) -> Value {
    let from = |root| {
        let mut inner = Set::EMPTY;
        spheres(rows, root).zip(0..).find_map(|(sphere, radius)| {
            let inner = std::mem::replace(&mut inner, sphere);
            match sphere.into_iter().any(|vertex| (rows[vertex] & inner).len() > 1) {
                true => Some(2 * radius),
                false => holds_edge(rows, sphere).then_some(2 * radius + 1),
            }
        })
    };
    (0..rows.len()).filter_map(from).min().map_or(Value::Infinite, Value::Finite)
}

/// A component has an odd cycle exactly if some sphere holds an edge.
pub(crate) fn is_bipartite(rows: &[Set]) -> bool {
    let mut left = Set::from_iter(0..rows.len());
    while let Some(root) = left.next() {
        for sphere in spheres(rows, root) {
            if holds_edge(rows, sphere) {
                return false;
            }
            left -= sphere;
        }
    }
    true
}
