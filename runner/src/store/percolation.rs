//! The percolation game's part of a store's ledger: its requests and its rows.

use std::collections::BTreeMap;

use mbd_percolation::{Game, Rounds};

use super::{Record, SweepStatus};
use crate::error::Error;
use crate::plan::{Request, Task};
use crate::rows::percolation::{Row, name};

/// The percolation rows of a store, and the requests that asked for them.
#[derive(Debug, Default)]
pub struct PercolationLedger {
    pub(crate) requests: Vec<Request>,
    pub(crate) rows: BTreeMap<Game, Row>,
}

impl PercolationLedger {
    /// Every row, by kind of game, bias and boost.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.values()
    }

    /// The recorded requests, oldest first.
    ///
    /// # Errors
    /// If one is past this release's limits.
    pub fn requests(&self) -> Result<Vec<SweepStatus<Request>>, Error> {
        let status = |request: &Request| {
            let tasks = request.tasks()?;
            let done = tasks.iter().filter(|task| task.is_settled_by(&self.row(task.game))).count();
            let (total, finished) = (Some(tasks.len()), done == tasks.len());
            Ok(SweepStatus { sweep: request.clone(), done, total, finished })
        };
        self.requests.iter().map(status).collect()
    }

    /// The games of all the requests that have work left, each once.
    ///
    /// # Errors
    /// As [`PercolationLedger::requests`].
    pub fn unfinished(&self) -> Result<Vec<Task>, Error> {
        let mut tasks: Vec<Task> = Vec::new();
        for status in self.requests()?.iter().filter(|status| !status.finished) {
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
    ///
    /// # Errors
    /// As [`PercolationLedger::requests`].
    pub fn missing(&self) -> Result<Vec<Game>, Error> {
        let games = self.unfinished()?.into_iter().map(|task| task.game);
        Ok(games.filter(|game| !self.rows.contains_key(game)).collect())
    }

    /// What is known of `game`, which may be nothing.
    pub(crate) fn row(&self, game: Game) -> Row {
        self.rows.get(&game).cloned().unwrap_or_else(|| Row::new(game, Rounds::default()))
    }

    pub(crate) fn ask(&mut self, request: Request) {
        if !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    pub(crate) fn add(&mut self, row: &Row) -> Result<(), Error> {
        self.rows.entry(row.game).or_insert_with(|| row.clone()).merge(row)
    }

    /// Voids what the search alone said of the game with this name.
    pub(crate) fn retract(&mut self, id: &str) {
        for row in self.rows.values_mut().filter(|r| r.proof.is_none() && name(r.game) == id) {
            *row = row.work_alone();
        }
    }

    /// Takes in all that `other` knows, and returns the records of what was new.
    pub(crate) fn adopt(&mut self, other: &Self) -> Result<Vec<Record>, Error> {
        let mut news = Vec::new();
        for request in &other.requests {
            if !self.requests.contains(request) {
                self.requests.push(request.clone());
                news.push(Record::Games { request: request.clone() });
            }
        }
        for offered in other.rows() {
            let known = self.rows.get(&offered.game);
            let mut row = offered.clone();
            known.map_or(Ok(()), |known| row.merge(known))?;
            // The time and the release alone are no news.
            let gist = |row: &Row| (row.rounds(), row.proof.clone(), row.nodes);
            if known.map(gist) != Some(gist(&row)) {
                self.add(&row)?;
                news.push(Record::Rounds { row });
            }
        }
        Ok(news)
    }
}
