//! Who has claimed each vertex, and which are dominated.

use mbd_engine::{Game, Graph, Player, State};

/// What has happened to a vertex.
#[derive(Clone, Copy, Default)]
pub struct Status {
    /// Who has claimed it.
    pub owner: Option<Player>,
    /// Whether it needs no more dominating.
    pub dominated: bool,
}

/// The status of each vertex of `graph`, after the turns of `state`.
pub fn statuses(graph: &Graph, game: Game, state: &State) -> Vec<Status> {
    let mut all = vec![Status::default(); graph.order()];
    let before = [(Player::Dominator, graph.dominator()), (Player::Staller, graph.staller())];
    let played = state.history().iter().map(|(player, turn)| (*player, turn.as_slice()));
    for (player, vertices) in before.into_iter().chain(played) {
        vertices.iter().for_each(|&vertex| all[vertex].owner = Some(player));
    }
    if graph.hyperedges().is_none() {
        for vertex in 0..graph.order() {
            let itself = game.is_closed().then_some(&vertex);
            let mut around = graph.neighbours(vertex).iter().chain(itself);
            all[vertex].dominated = graph.dominated().contains(&vertex)
                || around.any(|&near| all[near].owner == Some(Player::Dominator));
        }
    }
    all
}
