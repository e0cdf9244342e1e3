//! Which edge Maker tries first. Nothing here can change a value.

use super::flow::Flow;
use super::grid::{Id, leaving, step};
use super::state::{Owner, State};

/// Her edges across the least cut, the likeliest first: those that lead out into open country.
pub(super) fn across_cut(state: &State, flow: &Flow) -> Vec<Id> {
    let bounds = flow.source_bounds();
    let is_open = |vertex, direction| {
        state.owner(leaving(vertex, direction)) != Owner::Breaker
            && !flow.is_inside(step(vertex, direction))
    };
    let exits = |vertex| (0..4).map(|direction| i32::from(is_open(vertex, direction))).sum::<i32>();
    let mut scored = Vec::with_capacity(32);
    for near in flow.inside() {
        for direction in (0..4).filter(|&direction| is_open(near, direction)) {
            let (id, far) = (leaving(near, direction), step(near, direction));
            let beyond: i32 =
                (0..4).filter(|&way| is_open(far, way)).map(|way| exits(step(far, way))).sum();
            let score = 8 * exits(far)
                + beyond
                + 8 * i32::from(!bounds.holds(far))
                + 4 * i32::from(is_open(far, direction))
                + 3 * i32::from(state.hand_for(id).is_none());
            scored.push((-score, id));
        }
    }
    scored.sort_unstable();
    scored.into_iter().map(|(_, id)| id).collect()
}
