//! Why the position on the board has its value. This runs to its end, so the page stops it by ending
//! the worker.

use mbd_drawing::{Notation, Panel};
use mbd_engine::{
    Control, Engine, Explanation, Limits, Mark, Player, Position, Rules, State, Value,
};
use mbd_prose::reasons::finding::Oracle;
use mbd_prose::reasons::{admit, find, pictures, text};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::findings::with_engine;
use crate::scene::looks;
use crate::setup::{Match, Setup};

/// The size of the solver's table.
const MEGABYTES: usize = 64;

#[derive(Deserialize)]
pub struct Request {
    setup: Setup,
    depth: usize,
}

pub fn reasons(Request { setup, depth }: Request) -> Result<Json> {
    let (notation, start) = begun_afresh(setup.play()?)?;
    admit(start.position(), start.rules())?;
    let all = with_engine(MEGABYTES, |engine| -> Result<_> {
        let bounds = engine.advise(&start, &Control::within(Limits::default()))?.bounds;
        let explanation =
            Explanation { start: start.clone(), end: start.clone(), bounds, openings: None };
        let reasons = find(&mut Solver(engine, start.rules()), &notation, &explanation, depth);
        Ok([(explanation, reasons)])
    })?;
    let step = |panel: &Panel| json!({ "caption": panel.caption, "vertices": looks(panel) });
    let steps = Vec::from_iter(pictures::steps(&notation, &start, &all[0].1).iter().map(step));
    Ok(json!({ "steps": steps, "terms": text::terms(&notation, &all) }))
}

/// The game that starts where this one stands. Reasons name sets and count turns from a game's start,
/// so the turns so far become marks.
fn begun_afresh(Match { mut problem, notation, state }: Match) -> Result<(Notation, State)> {
    for (player, turn) in state.history() {
        let mark = if *player == Player::Dominator { Mark::Dominator } else { Mark::Staller };
        for &vertex in turn {
            problem.graph.mark(mark, &notation.graph().labels()[vertex])?;
        }
    }
    (problem.variant.rules, problem.first) = (state.rules(), state.mover());
    let Match { notation, state, .. } = Match::of(problem)?;
    Ok((notation, state))
}

struct Solver<'a>(&'a Engine, Rules);

impl Oracle for Solver<'_> {
    fn solve(&mut self, position: Position, mover: Player) -> Option<(Value, Vec<usize>)> {
        let state = State::new(position, self.1, mover);
        let advice = self.0.advise(&state, &Control::within(Limits::default())).ok()?;
        advice.bounds.exact().zip(advice.best)
    }

    fn is_stopped(&self) -> bool {
        false
    }
}
