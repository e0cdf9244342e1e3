//! A game's values so far, in words for the page or as a figure to save.

use mbd_drawing::{Figure, Notation, Panel, Vertex};
use mbd_engine::{Bounds, Count, Explanation, MAX_TURNS, Turn, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::findings::{Analysis, Budget, Findings, analyse};
use crate::scene::{cut_off, history, looks};
use crate::setup::{Match, Setup};

/// Only `search` takes a budget, and only `figure` notes. The vertices are those picked for a turn.
#[derive(Deserialize)]
pub struct Request {
    setup: Setup,
    findings: Option<Findings>,
    budget: Option<Budget>,
    #[serde(default)]
    vertices: Turn,
    #[serde(default)]
    notes: Notes,
}

/// What is written in the vertices.
#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Notes {
    Values,
    Line,
    #[default]
    None,
}

fn picture(panel: Panel) -> Json {
    json!({ "caption": panel.caption, "vertices": looks(&panel) })
}

fn verdict(notation: &Notation, bounds: Bounds) -> Json {
    let is_open = bounds.exact().is_none() && notation.rules().count != Count::None;
    let value = match (bounds.lower, bounds.upper) {
        (lower, Value::Finite(upper)) if is_open => format!("{lower}–{upper}"),
        (Value::Finite(lower @ 1..), _) if is_open => format!("≥ {lower}"),
        _ => notation.short_value(bounds),
    };
    let winner = bounds.winner(notation.rules());
    json!({ "value": value, "words": notation.verdict(bounds), "winner": winner })
}

pub fn search(Request { setup, findings, budget, .. }: Request) -> Result<Json> {
    let game = setup.play()?;
    let Analysis { starts, advice, explanation, task, findings } =
        analyse(&game, findings.unwrap_or_default(), budget)?;
    let notation = &game.notation;
    Ok(json!({
        "starts": starts.map(|bounds| verdict(notation, bounds)),
        "now": verdict(notation, advice.bounds),
        "turn": advice.or_guess(&game.state),
        "isBest": advice.best.is_some(),
        "line": history(notation, &explanation.end).split_off(game.state.history().len()),
        "withValues": picture(with_values(notation, &explanation)),
        "withLine": picture(Panel::of_line(notation, &explanation)),
        "task": task,
        "findings": findings,
    }))
}

fn with_values(notation: &Notation, Explanation { start, openings, .. }: &Explanation) -> Panel {
    let mut panel = Panel::of_state(notation, start, openings.as_deref().unwrap_or_default());
    if openings.is_none() {
        panel.caption.push(format!("There are over {MAX_TURNS} turns: too many to value."));
    } else if notation.rules().count == Count::None && start.winner().is_none() {
        // On the page, a player's initial means that the vertex is claimed.
        let mover = notation.name(start.mover());
        for Vertex { note, .. } in &mut panel.vertices {
            if note.starts_with(char::is_alphabetic) {
                *note = if mover.starts_with(note.as_str()) { 'W' } else { 'L' }.into();
            }
        }
        panel.caption.push(format!("With W {mover} wins, and with L loses."));
    }
    panel
}

/// What is known of the game, with only the turns that hold the `picked` vertices.
fn explain(game: &Match, findings: Option<Findings>, picked: &[usize]) -> Result<Explanation> {
    let mut explanation = analyse(game, findings.unwrap_or_default(), None)?.explanation;
    if let Some(openings) = &mut explanation.openings {
        openings.retain(|opening| picked.iter().all(|vertex| opening.turn.contains(vertex)));
    }
    Ok(explanation)
}

/// The values of the turns that hold the vertices.
pub fn narrow(Request { setup, findings, vertices, .. }: Request) -> Result<Json> {
    let game = setup.play()?;
    Ok(picture(with_values(&game.notation, &explain(&game, findings, &vertices)?)))
}

/// The board as the page shows it, where `vertices` are picked.
pub fn figure(Request { setup, findings, notes, vertices, .. }: Request) -> Result<Json> {
    let game = setup.play()?;
    let explanation = explain(&game, findings, &vertices)?;
    let notation = &game.notation;
    let mut panel = match notes {
        Notes::Values => with_values(notation, &explanation),
        Notes::Line => Panel::of_line(notation, &explanation),
        Notes::None => Panel::of_state(notation, &game.state, &[]),
    };
    let rings = [(vertices, "Picked for this turn"), (cut_off(notation, &game.state), "Cut off")];
    for (ringed, why) in rings.into_iter().filter(|(ringed, _)| !ringed.is_empty()) {
        for &vertex in &ringed {
            panel.vertices[vertex].ringed = true;
        }
        panel.caption.push(format!("{why}, and ringed: {}.", notation.labels(&ringed).join(", ")));
    }
    // Once there are moves, the value is that of the game which has them.
    let headline = match (notation.line(&game.state).as_str(), notes) {
        (_, Notes::None) => format!("{}.", notation.title(game.problem.first)),
        ("", _) => notation.headline(&explanation),
        (line, _) => {
            let title = notation.title(game.problem.first);
            format!("{title}, after {line}: {}.", notation.verdict(explanation.bounds))
        }
    };
    panel.caption.insert(0, headline);
    let figure = Figure::new(notation, vec![panel]);
    Ok(json!({ "svg": figure.svg(), "tex": figure.tikz() }))
}
