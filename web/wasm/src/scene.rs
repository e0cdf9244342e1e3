//! What can be said of a game in progress without a search.

use mbd_drawing::{Notation, Panel, Vertex};
use mbd_engine::{Player, State, Turn, Value};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::setup::{Match, Setup};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    name: String,
    counts: String,
    is_hypergraph: bool,
    names: Names,
    vertices: Vec<Look>,
    history: Vec<Move>,
    mover: Player,
    width: usize,
    may_pass: bool,
    owes_pass: bool,
    /// Who has won and how, once the game is over.
    ending: Option<String>,
}

#[derive(Serialize)]
struct Names {
    dominator: &'static str,
    staller: &'static str,
}

/// How one vertex looks.
#[derive(Serialize)]
pub struct Look {
    owner: Option<Player>,
    dominated: bool,
    note: String,
    bold: bool,
}

impl Look {
    pub fn all(panel: Panel) -> Vec<Self> {
        let look = |Vertex { status, note, bold }| {
            let (owner, dominated) = (status.owner, status.dominated);
            Self { owner, dominated, note, bold }
        };
        panel.vertices.into_iter().map(look).collect()
    }
}

#[derive(Serialize)]
pub struct Move {
    player: Player,
    vertices: Turn,
    text: String,
}

impl Move {
    pub fn history(notation: &Notation, state: &State) -> Vec<Self> {
        let turns = state.history().iter().cloned();
        turns
            .map(|(player, turn)| Self { player, text: notation.turn(&turn), vertices: turn })
            .collect()
    }
}

pub fn pose(setup: Setup) -> Result<Scene> {
    let Match { problem, notation, state } = setup.play()?;
    let [dominator, staller] = [Player::Dominator, Player::Staller].map(|who| notation.name(who));
    let ending = state.winner().map(|winner| {
        let won = winner == state.rules().minimiser();
        let value = if won { Value::Finite(state.spent()) } else { Value::Infinite };
        let unpaid = state.owes_pass() && state.position().sets().is_empty();
        let why = unpaid.then(|| format!(", since {dominator} finished without passing"));
        notation.verdict(value.into()) + &why.unwrap_or_default()
    });
    Ok(Scene {
        counts: problem.graph.counts(),
        is_hypergraph: problem.graph.hyperedges().is_some(),
        name: problem.name,
        names: Names { dominator, staller },
        vertices: Look::all(Panel::of_state(&notation, &state, &[])),
        history: Move::history(&notation, &state),
        mover: state.mover(),
        width: state.width(),
        may_pass: state.may_pass(),
        owes_pass: state.owes_pass(),
        ending,
    })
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
