//! Reading a store without a lock: its status, its unfinished sweeps and its rows.

use std::path::Path;
use std::time::Duration;

use mbd_percolation::Game;

use super::Ledger;
use crate::error::Error;
use crate::observer::Progress;
use crate::plan::{Instance, Plan, Request, Sweep, Task};
use crate::rows::{BiasRow, Row, percolation};

/// A store as it was at one moment. A sweep may be writing to it.
#[derive(Debug)]
pub struct Archive {
    /// Where the sweep that is writing to the store stands, if there is one.
    pub running: Option<Progress>,
    /// The age of the last heartbeat.
    pub heartbeat: Option<Duration>,
    /// The size on disk.
    pub bytes: u64,
    /// The proven bounds that are kept for the search.
    pub bounds: u64,
    /// The damage that was met.
    pub warnings: Vec<String>,
    pub(crate) ledger: Ledger,
}

/// How far a recorded sweep has come.
#[derive(Debug)]
pub struct SweepStatus<T = Sweep> {
    /// The request.
    pub sweep: T,
    /// Its finished rows.
    pub done: usize,
    /// All its rows, unless a range has no end.
    pub total: Option<usize>,
    /// Whether `resume` has nothing to do for it.
    pub finished: bool,
}

impl Archive {
    /// Reads the store in `dir`.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let snapshot = mbd_storage::read(dir)?;
        let live = snapshot.status.as_ref().filter(|status| status.running);
        let ledger = Ledger::read(dir, &snapshot.records)?;
        Ok(Self {
            running: live.map(|status| serde_json::from_slice(&status.bytes).unwrap_or_default()),
            heartbeat: snapshot.status.as_ref().map(|status| status.age),
            bytes: snapshot.bytes,
            bounds: snapshot.bounds,
            warnings: [&snapshot.warnings[..], &ledger.warnings].concat(),
            ledger,
        })
    }

    /// Every row, once for each of its names, in no useful order.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.ledger.rows()
    }

    /// Every percolation row, by kind of game, bias and boost.
    pub fn games(&self) -> impl Iterator<Item = &percolation::Row> {
        self.ledger.games.values()
    }

    /// The recorded requests for percolation games, oldest first.
    ///
    /// # Errors
    /// If one is past this release's limits.
    pub fn game_requests(&self) -> Result<Vec<SweepStatus<Request>>, Error> {
        let status = |request: &Request| {
            let tasks = request.tasks()?;
            let done = tasks.iter().filter(|t| t.is_settled_by(&self.ledger.game(t.game))).count();
            let (total, finished) = (Some(tasks.len()), done == tasks.len());
            Ok(SweepStatus { sweep: request.clone(), done, total, finished })
        };
        self.ledger.requests.iter().map(status).collect()
    }

    /// The games of all the requests that have work left, each once.
    pub fn unfinished_games(&self) -> Result<Vec<Task>, Error> {
        let mut tasks: Vec<Task> = Vec::new();
        for status in self.game_requests()?.iter().filter(|status| !status.finished) {
            for task in status.sweep.tasks()? {
                match tasks.iter_mut().find(|earlier| earlier.game == task.game) {
                    Some(earlier) => {
                        earlier.max_rounds = earlier.max_rounds.max(task.max_rounds);
                        earlier.verify |= task.verify;
                    }
                    None => tasks.push(task),
                }
            }
        }
        Ok(tasks)
    }

    /// The games that a request asks for and no run has begun.
    pub fn missing_games(&self) -> Result<Vec<Game>, Error> {
        let games = self.unfinished_games()?.into_iter().map(|task| task.game);
        Ok(games.filter(|game| !self.ledger.games.contains_key(game)).collect())
    }

    /// The recorded sweeps, oldest first.
    pub fn sweeps(&self) -> Result<Vec<SweepStatus>, Error> {
        let status = |(sweep, plan): (&Sweep, Plan)| {
            let done = self.done(&plan);
            let finished = done == plan.questions().count();
            SweepStatus { sweep: sweep.clone(), done, total: plan.total(), finished }
        };
        Ok(self.ledger.sweeps.iter().zip(self.plans()?).map(status).collect())
    }

    /// One plan for all the sweeps of values that have work left, if any has.
    pub fn unfinished(&self) -> Result<Option<Plan>, Error> {
        let mut plans = self.plans()?;
        plans.retain(|plan| plan.show.is_empty() && self.done(plan) < plan.questions().count());
        Ok((!plans.is_empty()).then(|| Plan::resuming(plans)))
    }

    /// A plan for each sweep of bias thresholds that has work left.
    pub fn unfinished_biases(&self) -> Result<Vec<Plan>, Error> {
        let mut plans = self.plans()?;
        plans.retain(|plan| !plan.show.is_empty() && self.done(plan) < plan.questions().count());
        Ok(plans.into_iter().map(|plan| Plan { request: None, recheck: false, ..plan }).collect())
    }

    pub(crate) fn plans(&self) -> Result<Vec<Plan>, Error> {
        self.ledger.sweeps.iter().cloned().map(Plan::sweep).collect()
    }

    /// The rows of `plan` that need no more work.
    fn done(&self, plan: &Plan) -> usize {
        let done = |instance: &Instance| {
            if !plan.show.is_empty() {
                let row = instance.bias_row(&plan.show, |question| {
                    let answer = self.ledger.answer(&question);
                    let answer = answer.filter(|answer| instance.is_answered_by(answer));
                    Ok(answer.map(|answer| Row::known(question, answer.clone())))
                });
                let is_done =
                    |row: BiasRow| row.is_certified() || (row.is_decided && !instance.verify);
                return row.is_ok_and(is_done).into();
            }
            let answers = instance.questions.iter().filter_map(|q| self.ledger.answer(q));
            answers.filter(|answer| instance.is_settled_by(answer)).count()
        };
        plan.instances.iter().map(done).sum()
    }
}
