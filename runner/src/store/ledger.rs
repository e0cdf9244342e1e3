//! A store's log, folded into the present state: the requests and rows of both games.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use mbd_core::Rounds;
use mbd_percolation::Game;
use mbd_storage::certificate_path;

use super::Record;
use crate::error::Error;
use crate::plan::{Request, Sweep};
use crate::proofs::intact_length;
use crate::rows::{Answer, Certified, Question, Row, percolation};

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) sweeps: Vec<Sweep>,
    /// By fingerprint.
    entries: BTreeMap<String, Entry>,
    pub(crate) requests: Vec<Request>,
    pub(crate) games: BTreeMap<Game, percolation::Row>,
    /// One for each certificate file that is missing or damaged.
    pub(crate) warnings: Vec<String>,
}

/// One answer, and each name that it was asked by. There is at least one.
#[derive(Debug, Default)]
struct Entry {
    names: Vec<Question>,
    answer: Answer,
}

impl Ledger {
    /// The state of the store in `dir`. A row whose proof is not intact is no longer certified.
    pub(crate) fn read(dir: &Path, records: &[Vec<u8>]) -> Result<Self, Error> {
        let mut ledger = Self::default();
        for bytes in records {
            ledger.apply(Record::decode(bytes)?)?;
        }
        for proof in ledger.proofs_mut() {
            proof.take_if(|proof| !proof.is_plain());
        }
        for (name, bytes) in ledger.certificates() {
            let path = certificate_path(dir, &name);
            let intact = intact_length(&path, bytes);
            if intact < bytes {
                let proofs = ledger.proofs_mut();
                let lost = proofs.filter_map(|p| p.take_if(|p| p.file == name && p.bytes > intact));
                let fault = match File::open(&path) {
                    Ok(_) => format!("is damaged after byte {intact}"),
                    Err(cause) => format!("cannot be read: {cause}"),
                };
                let (path, lost) = (path.display(), lost.count());
                ledger.warnings.push(format!(
                    "{path} {fault}; rows that are no longer verified: {lost}. \
                     Solving them with --verify proves them again"
                ));
            }
        }
        Ok(ledger)
    }

    fn proofs_mut(&mut self) -> impl Iterator<Item = &mut Option<Certified>> {
        let games = self.games.values_mut().map(|row| &mut row.proof);
        self.entries.values_mut().map(|entry| &mut entry.answer.proof).chain(games)
    }

    /// The certificate files that rows rest on, each with the length that they need.
    pub(crate) fn certificates(&self) -> BTreeMap<String, u64> {
        let mut files = BTreeMap::new();
        let games = self.games.values().map(|row| &row.proof);
        for proof in self.entries.values().map(|entry| &entry.answer.proof).chain(games).flatten() {
            let bytes = files.entry(proof.file.clone()).or_default();
            *bytes = proof.bytes.max(*bytes);
        }
        files
    }

    /// Takes in all that `other` knows, and returns the records of what was new.
    pub(crate) fn adopt(&mut self, other: &Self) -> Result<Vec<Record>, Error> {
        let mut news = Vec::new();
        for sweep in &other.sweeps {
            self.take_in(Record::Job(sweep.clone()), &mut news)?;
        }
        for Row { question, answer: mut offered, .. } in other.rows() {
            let known = self.answer(&question).cloned().unwrap_or_default();
            offered.proof = known.proof.clone().or(offered.proof);
            let mut answer = known.clone();
            answer.merge(offered, &question)?;
            // The time and the release alone are no news.
            let gist =
                Answer { seconds: known.seconds, version: known.version.clone(), ..answer.clone() };
            if gist != known || !self.names(&question) {
                self.take_in(Record::row(&question, answer), &mut news)?;
            }
        }
        for request in &other.requests {
            self.take_in(Record::Games { request: request.clone() }, &mut news)?;
        }
        for offered in other.games.values() {
            let known = self.games.get(&offered.game);
            let mut row = offered.clone();
            known.map_or(Ok(()), |known| row.merge(known))?;
            let gist = |row: &percolation::Row| (row.rounds(), row.proof.clone(), row.nodes);
            if known.map(gist) != Some(gist(&row)) {
                self.take_in(Record::Rounds { row }, &mut news)?;
            }
        }
        Ok(news)
    }

    fn take_in(&mut self, record: Record, news: &mut Vec<Record>) -> Result<(), Error> {
        news.extend((!self.has_request(&record)).then(|| record.clone()));
        self.apply(record)
    }

    /// Whether this is the record of a request, in either game, that has been made before.
    pub(crate) fn has_request(&self, record: &Record) -> bool {
        match record {
            Record::Job(sweep) => self.sweeps.contains(sweep),
            Record::Games { request } => self.requests.contains(request),
            _ => false,
        }
    }

    pub(crate) fn apply(&mut self, record: Record) -> Result<(), Error> {
        match record {
            _ if self.has_request(&record) => {}
            Record::Job(sweep) => self.sweeps.push(sweep),
            Record::Row { question, answer } => {
                let is_new = !self.names(&question);
                let entry = self.entries.entry(question.id.clone()).or_default();
                entry.answer.merge(answer.trusted(), &question)?;
                if is_new {
                    entry.names.push(*question);
                }
            }
            Record::Progress { id, answer } => {
                if let Some(entry) = self.entries.get_mut(&id) {
                    entry.answer.merge(answer.trusted(), &entry.names[0])?;
                }
            }
            Record::Games { request } => self.requests.push(request),
            Record::Rounds { row } => {
                self.games.entry(row.game).or_insert_with(|| row.clone()).merge(&row)?;
            }
            Record::Retraction { id } => {
                let unproved = self.games.values_mut().filter(|row| row.proof.is_none());
                for row in unproved.filter(|row| percolation::name(row.game) == id) {
                    let blank = percolation::Row::new(row.game, Rounds::default());
                    *row = percolation::Row { nodes: row.nodes, seconds: row.seconds, ..blank };
                }
                if let Some(entry) = self.entries.get_mut(&id) {
                    entry.answer = std::mem::take(&mut entry.answer).doubted();
                }
            }
            Record::Unknown => {}
        }
        Ok(())
    }

    /// What is known about this question, under any name.
    pub(crate) fn answer(&self, question: &Question) -> Option<&Answer> {
        self.entries.get(&question.id).map(|entry| &entry.answer)
    }

    /// What is known of a percolation game, which may be nothing.
    pub(crate) fn game(&self, game: Game) -> percolation::Row {
        let blank = || percolation::Row::new(game, Rounds::default());
        self.games.get(&game).cloned().unwrap_or_else(blank)
    }

    /// Whether this question is recorded under this very name.
    pub(crate) fn names(&self, question: &Question) -> bool {
        let same = |known: &Question| known.graph == question.graph;
        self.entries.get(&question.id).is_some_and(|entry| entry.names.iter().any(same))
    }

    /// Every answer, once for each of its names.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        self.entries.values().flat_map(|Entry { names, answer }| {
            let row = |question| Row::known(question, answer.clone());
            names.iter().cloned().map(row)
        })
    }
}
