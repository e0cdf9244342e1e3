//! A long analysis, in slices of time. A worker hears nothing while it computes, so each slice ends at
//! a deadline, and hands its findings to the page. The next one goes on from those, and from the table.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use mbd_engine::{Advice, Bounds, Control, Engine, Explanation, Limits, Player, State, Turn};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::setup::Match;

/// So many glances take as long as one slice.
const GLANCES: u32 = 6;

thread_local! {
    /// The engine, and the megabytes that it has.
    static ENGINE: RefCell<Option<(Engine, usize)>> = const { RefCell::new(None) };
}

/// What is known of some states of one graph under one set of rules, by the turns that lead to each.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings(BTreeMap<String, Finding>);

#[derive(Clone, Serialize, Deserialize)]
struct Finding {
    bounds: Bounds,
    best: Option<Turn>,
    is_final: bool,
}

/// What one slice may use.
#[derive(Clone, Copy, Deserialize)]
pub struct Budget {
    milliseconds: u64,
    /// WebAssembly allocates the whole table at once, so the page starts with a small one.
    megabytes: usize,
}

/// Everything that the page shows of a game's values.
pub struct Analysis {
    /// The value before play, with Dominator first and with Staller first.
    pub starts: [Bounds; 2],
    pub advice: Advice,
    pub explanation: Explanation,
    /// The first search that is unfinished.
    pub task: Option<String>,
    /// Of the states that were asked about, and no others.
    pub findings: Findings,
}

/// Goes on from `known`. Without a budget, nothing is searched.
pub fn analyse(game: &Match, known: Findings, budget: Option<Budget>) -> Result<Analysis> {
    let mut slice = Slice { known, asked: Findings::default(), budget, limits: None, task: None };
    let start = |first| -> Result<_> {
        let state = State::new(game.problem.position()?, game.problem.variant.rules, first);
        Ok((state, format!("the value with {} first", game.notation.name(first))))
    };
    let starts = [start(Player::Dominator)?, start(Player::Staller)?];
    let advice = slice.advise(&game.state, "this position")?;
    // Before play the two values matter most. Later they are the hardest, and must not hold up the rest.
    if game.state.history().is_empty() {
        for (state, task) in &starts {
            slice.advise(state, task)?;
        }
    }
    let explanation = Explanation::of(&game.state, |state, purpose| {
        slice.advise(state, &purpose.trim_start_matches(", ").replace("opening", "move"))
    })?;
    let [his, hers] = starts.map(|(state, task)| slice.glance(&state, &task));
    let starts = [his?, hers?];
    Ok(Analysis { starts, advice, explanation, task: slice.task, findings: slice.asked })
}

struct Slice {
    known: Findings,
    asked: Findings,
    budget: Option<Budget>,
    /// The clock starts with the first search, so that every slice has time for one.
    limits: Option<Limits>,
    task: Option<String>,
}

impl Slice {
    /// The bounds of a state that gets a little time even if an earlier search has used up the slice.
    fn glance(&mut self, state: &State, task: &str) -> Result<Bounds> {
        let unfinished = self.task.take();
        if let (Some(budget), Some(_)) = (self.budget, &unfinished) {
            let time = Duration::from_millis(budget.milliseconds) / GLANCES;
            self.limits = Some(Limits::default().with_time(time));
        }
        let bounds = self.advise(state, task)?.bounds;
        self.task = unfinished.or(self.task.take());
        Ok(bounds)
    }

    fn advise(&mut self, state: &State, task: &str) -> Result<Advice> {
        let key = format!("{:?} {}", state.history(), state.mover());
        let unknown = Finding { bounds: state.total(Bounds::UNKNOWN), best: None, is_final: false };
        let old = self.asked.0.remove(&key).or_else(|| self.known.0.remove(&key));
        let mut finding = old.unwrap_or(unknown);
        if let Some(budget) = self.budget.filter(|_| !finding.is_final && self.task.is_none()) {
            let time = Duration::from_millis(budget.milliseconds);
            let Advice { bounds, best } = with_engine(budget.megabytes, |engine| {
                let limits = self.limits.get_or_insert_with(|| Limits::default().with_time(time));
                engine.advise(state, &Control::within(limits.clone()))
            })?;
            let in_time = self.limits.as_ref().and_then(Limits::reached).is_none();
            let is_final = in_time || best.is_some();
            finding = Finding { bounds: finding.bounds.meet(bounds), best, is_final };
        }
        if !finding.is_final {
            self.task.get_or_insert_with(|| task.to_owned());
        }
        self.asked.0.insert(key, finding.clone());
        Ok(Advice { bounds: finding.bounds, best: finding.best })
    }
}

/// Lends the module's engine, which is replaced if it has fewer than `megabytes`.
pub fn with_engine<T>(megabytes: usize, work: impl FnOnce(&Engine) -> T) -> T {
    ENGINE.with_borrow_mut(|kept| {
        kept.take_if(|(_, size)| *size < megabytes);
        work(&kept.get_or_insert_with(|| (Engine::new(megabytes << 20), megabytes)).0)
    })
}
