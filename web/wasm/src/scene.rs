//! What can be said of a game in progress without a search.

use mbd_drawing::{Notation, Panel, Status, Vertex};
use mbd_engine::{Game, Player, State, Turn};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::setup::{Match, Setup};

/// How each vertex looks.
pub fn looks(panel: &Panel) -> Json {
    let look = |Vertex { status, note, bold, .. }: &Vertex| {
        let Status { owner, dominated } = status;
        json!({ "owner": owner, "dominated": dominated, "note": note, "bold": bold })
    };
    panel.vertices.iter().map(look).collect()
}

pub fn history(notation: &Notation, state: &State) -> Vec<Json> {
    let one = |(player, turn): &(Player, Turn)| {
        let text = notation.turn(turn);
        json!({ "player": player, "vertices": turn, "text": text })
    };
    state.history().iter().map(one).collect()
}

/// Whether Staller has every vertex that could dominate `vertex`, which has these `neighbours`.
pub fn is_enclosed(
    game: Game,
    vertex: usize,
    neighbours: &[usize],
    owner: impl Fn(usize) -> Option<Player>,
) -> bool {
    let mut around = neighbours.iter().copied().chain(game.is_closed().then_some(vertex));
    around.all(|near| owner(near) == Some(Player::Staller))
}

/// The vertices that Dominator needs to dominate, and no longer can.
pub fn cut_off(notation: &Notation, state: &State) -> Vec<usize> {
    let (graph, game, all) = (notation.graph(), notation.variant().game, notation.statuses(state));
    let is_cut_off = |&vertex: &usize| {
        notation.has_domination()
            && !all[vertex].dominated
            && is_enclosed(game, vertex, graph.neighbours(vertex), |near| all[near].owner)
    };
    (0..all.len()).filter(is_cut_off).collect()
}

pub fn pose(setup: Setup) -> Result<Json> {
    let Match { problem, notation, state } = setup.play()?;
    let [dominator, staller] = [Player::Dominator, Player::Staller].map(|who| notation.name(who));
    Ok(json!({
        "name": problem.name,
        "counts": problem.graph.counts(),
        "isHypergraph": problem.graph.hyperedges().is_some(),
        "names": { "dominator": dominator, "staller": staller },
        "vertices": looks(&Panel::of_state(&notation, &state, &[])),
        "history": history(&notation, &state),
        "mover": state.mover(),
        "width": state.width(),
        "mayPass": state.may_pass(),
        "owesPass": state.owes_pass(),
        "cutOff": cut_off(&notation, &state),
        "ending": notation.ending(&state),
    }))
}

#[derive(Deserialize)]
pub struct Picked {
    setup: Setup,
    vertices: Turn,
}

/// Whether the vertices make a turn. Under a bias, fewer than usual do if they end the game.
pub fn is_whole_turn(Picked { setup, vertices }: Picked) -> Result<bool> {
    Ok(setup.play()?.state.after(&vertices).is_ok())
}
