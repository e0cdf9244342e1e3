//! A game's values so far, in words for the page or as a figure to save.

use mbd_drawing::{Figure, Notation, Panel};
use mbd_engine::{Bounds, Count, Explanation, MAX_TURNS, Player, Turn, Value};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::findings::{Analysis, Budget, Findings, analyse};
use crate::scene::{Look, Move};
use crate::setup::Setup;

#[derive(Deserialize)]
pub struct Search {
    setup: Setup,
    findings: Option<Findings>,
    budget: Option<Budget>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    starts: [Verdict; 2],
    now: Verdict,
    /// A best turn if `is_best`, and otherwise a plausible one.
    turn: Turn,
    is_best: bool,
    /// The rest of a game with best play.
    line: Vec<Move>,
    with_values: Picture,
    with_line: Picture,
    task: Option<String>,
    findings: Findings,
}

#[derive(Serialize)]
pub struct Picture {
    caption: Vec<String>,
    vertices: Vec<Look>,
}

impl From<Panel> for Picture {
    fn from(panel: Panel) -> Self {
        Self { caption: panel.caption.clone(), vertices: Look::all(panel) }
    }
}

#[derive(Serialize)]
struct Verdict {
    /// The value, or its bounds.
    value: String,
    words: String,
    winner: Option<Player>,
}

impl Verdict {
    fn new(notation: &Notation, bounds: Bounds) -> Self {
        let is_open = bounds.exact().is_none() && notation.variant().rules.count != Count::None;
        let value = match (bounds.lower, bounds.upper) {
            (lower, Value::Finite(upper)) if is_open => format!("{lower}–{upper}"),
            (Value::Finite(lower @ 1..), _) if is_open => format!("≥ {lower}"),
            _ => notation.short_value(bounds),
        };
        let winner = bounds.winner(notation.variant().rules);
        Self { value, words: notation.verdict(bounds), winner }
    }
}

pub fn search(Search { setup, findings, budget }: Search) -> Result<Report> {
    let game = setup.play()?;
    let Analysis { starts, advice, explanation, task, findings } =
        analyse(&game, findings.unwrap_or_default(), budget)?;
    let notation = &game.notation;
    Ok(Report {
        starts: starts.map(|bounds| Verdict::new(notation, bounds)),
        now: Verdict::new(notation, advice.bounds),
        turn: advice.or_guess(&game.state),
        is_best: advice.best.is_some(),
        line: Move::history(notation, &explanation.end).split_off(game.state.history().len()),
        with_values: with_values(notation, &explanation).into(),
        with_line: Panel::of_line(notation, &explanation).into(),
        task,
        findings,
    })
}

fn with_values(notation: &Notation, Explanation { start, openings, .. }: &Explanation) -> Panel {
    let mut panel = Panel::of_state(notation, start, openings.as_deref().unwrap_or_default());
    if openings.is_none() {
        panel.caption.push(format!("There are over {MAX_TURNS} turns: too many to value."));
    }
    panel
}

#[derive(Deserialize)]
pub struct Begun {
    setup: Setup,
    findings: Option<Findings>,
    vertices: Turn,
}

/// The values of the turns that hold the vertices.
pub fn narrow(Begun { setup, findings, vertices }: Begun) -> Result<Picture> {
    let game = setup.play()?;
    let mut explanation = analyse(&game, findings.unwrap_or_default(), None)?.explanation;
    if let Some(openings) = &mut explanation.openings {
        openings.retain(|opening| vertices.iter().all(|vertex| opening.turn.contains(vertex)));
    }
    Ok(with_values(&game.notation, &explanation).into())
}

#[derive(Deserialize)]
pub struct Wanted {
    setup: Setup,
    findings: Option<Findings>,
    notes: Notes,
}

/// What is written in the vertices.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Notes {
    Values,
    Line,
    None,
}

#[derive(Serialize)]
pub struct Files {
    svg: String,
    tex: String,
}

pub fn figure(Wanted { setup, findings, notes }: Wanted) -> Result<Files> {
    let game = setup.play()?;
    let explanation = analyse(&game, findings.unwrap_or_default(), None)?.explanation;
    let notation = &game.notation;
    let mut panel = match notes {
        Notes::Values => with_values(notation, &explanation),
        Notes::Line => Panel::of_line(notation, &explanation),
        Notes::None => Panel::of_state(notation, &game.state, &[]),
    };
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
    Ok(Files { svg: figure.svg(), tex: figure.tikz() })
}
