//! Which edge Maker tries first. Nothing here can change a value.

use super::flow::Flow;
use super::grid::{Id, SIDE, ends, leaving, step};
use super::state::{Owner, State};

/// The frame stands this far outside the claimed edges, and a frame wider than `MOST` is not used.
const MARGIN: usize = 3;
const MOST: usize = 40;
/// The sweeps of over-relaxation that estimate the voltages.
const SWEEPS: usize = 8;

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

/// The same edges by the current through them, when her cluster is held at one volt against a frame
/// a little way out. This is Shannon's rule for the switching game, and it suits both players.
pub(super) fn by_current(state: &State, flow: &Flow, edges: &mut [Id]) {
    let [x, y] = flow
        .bounds
        .0
        .map(|[low, high]| [low.saturating_sub(MARGIN).max(1), (high + MARGIN).min(SIDE - 2)]);
    if x[1] - x[0] >= MOST - 2 || y[1] - y[0] >= MOST - 2 {
        return;
    }
    let place = |vertex: usize| (vertex / SIDE + 1 - x[0]) * MOST + vertex % SIDE + 1 - y[0];
    let mut volts = [0f32; MOST * MOST];
    flow.sources.iter().for_each(|&source| volts[place(source)] = 1.0);
    let mut cells = Vec::with_capacity((x[1] - x[0] + 1) * (y[1] - y[0] + 1));
    for parity in 0..2 {
        for vertex in (x[0]..=x[1])
            .flat_map(|a| (y[0] + (a + parity) % 2..=y[1]).step_by(2).map(move |b| a * SIDE + b))
        {
            // The conductance of a free edge, of hers, and of his.
            let links: [f32; 4] = std::array::from_fn(|way| {
                [1.0, 4.0, 0.0][state.owner(leaving(vertex, way)) as usize]
            });
            let total: f32 = links.iter().sum::<f32>();
            if volts[place(vertex)] == 0.0 && total > 0.0 {
                cells.push((place(vertex), links.map(|link| link / total)));
            }
        }
    }
    for _ in 0..SWEEPS {
        for &(at, [east, north, west, south]) in &cells {
            let mean = east * volts[at + MOST]
                + north * volts[at + 1]
                + west * volts[at - MOST]
                + south * volts[at - 1];
            volts[at] += 1.4 * (mean - volts[at]);
        }
    }
    edges.sort_by_cached_key(|&id| {
        let [a, b] = ends(id).map(|end| volts[place(end)]);
        -((a - b).abs() * 1000.0) as i32
    });
}
