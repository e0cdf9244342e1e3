//! What can be said of a game in progress without a search.

use mbd_drawing::{Notation, Panel, Status, Vertex};
use mbd_engine::{Player, State, Turn};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::setup::{Match, Setup};

/// How each vertex looks.
pub fn looks(panel: &Panel) -> Json {
    let look = |Vertex { status, note, bold }: &Vertex| {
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
