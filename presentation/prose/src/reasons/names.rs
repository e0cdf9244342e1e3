//! The sets of a game, by the graph's own labels.

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::State;

/// The name of each set of `start`: `N[v]`, `N(v)` in the total game, or a hypergraph's `{a, b}`.
pub fn of_sets(notation: &Notation, start: &State) -> Vec<String> {
    let graph = notation.graph();
    if let Some(sets) = graph.hyperedges() {
        let is_open = |set: &&Vec<usize>| !set.iter().any(|v| graph.dominator().contains(v));
        return sets.iter().filter(is_open).map(|set| braced(notation, set)).collect();
    }
    let [left, right] = if notation.variant().game.is_closed() { ['[', ']'] } else { ['(', ')'] };
    (graph.labels().iter().zip(notation.statuses(start)))
        .filter(|(_, status)| !status.dominated)
        .map(|(label, _)| format!("N{left}{label}{right}"))
        .collect()
}

/// Such as `{u1, v1}`.
pub fn braced(notation: &Notation, vertices: &[usize]) -> String {
    format!("{{{}}}", notation.labels(vertices).iter().join(", "))
}
