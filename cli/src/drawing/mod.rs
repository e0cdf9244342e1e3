//! Pictures. For a graph, `layout` places the vertices; `figure` draws them for a paper, as SVG or
//! TikZ, and `terminal` with characters. `chart`, `rounds` and `polluted` plot results, and
//! `lattice` draws a percolation game.

pub mod chart;
pub mod figure;
mod latex;
pub mod lattice;
mod layout;
pub mod polluted;
pub mod rounds;
mod stress;
mod svg;
pub mod terminal;
mod tikz;

use mbd_engine::{Game, Player, State};
use mbd_runner::Board;

pub use latex::latex;
pub use layout::Layout;

/// What has happened to a vertex.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub owner: Option<Player>,
    pub dominated: bool,
}

/// The status of each vertex of `board`, after the turns of `state`.
pub fn statuses(board: &Board, state: &State) -> Vec<Status> {
    let graph = &board.graph;
    let mut all = vec![Status::default(); graph.order()];
    let before = [(Player::Dominator, graph.dominator()), (Player::Staller, graph.staller())];
    let played = state.history().iter().map(|(player, turn)| (*player, turn.as_slice()));
    for (player, vertices) in before.into_iter().chain(played) {
        vertices.iter().for_each(|&vertex| all[vertex].owner = Some(player));
    }
    if graph.hyperedges().is_none() {
        for vertex in 0..graph.order() {
            let itself = (board.game == Game::Domination).then_some(&vertex);
            let mut around = graph.neighbours(vertex).iter().chain(itself);
            all[vertex].dominated = graph.dominated().contains(&vertex)
                || around.any(|&near| all[near].owner == Some(Player::Dominator));
        }
    }
    all
}
