//! A store's log, folded into the present state: its sweeps, its names and its answers.

use std::collections::BTreeMap;
use std::path::Path;

use crate::record::Record;
use crate::{Answer, Error, Question, Row, Sweep};

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    sweeps: Vec<Sweep>,
    /// By fingerprint.
    entries: BTreeMap<String, Entry>,
}

/// One answer, and each name that it was asked by. There is at least one.
#[derive(Debug, Default)]
struct Entry {
    names: Vec<Question>,
    answer: Answer,
}

impl Ledger {
    /// The state of the store in `dir`. A row whose certificate has gone is no longer certified.
    pub(crate) fn read(dir: &Path, records: &[Vec<u8>]) -> Result<Self, Error> {
        let mut ledger = Self::default();
        for bytes in records {
            ledger.apply(Record::decode(bytes)?)?;
        }
        for entry in ledger.entries.values_mut() {
            entry.answer.proof.take_if(|proof| !proof.is_in(dir));
        }
        Ok(ledger)
    }

    pub(crate) fn apply(&mut self, record: Record) -> Result<(), Error> {
        match record {
            Record::Job(sweep) if !self.sweeps.contains(&sweep) => self.sweeps.push(sweep),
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
            Record::Retraction { id } => {
                if let Some(entry) = self.entries.get_mut(&id) {
                    entry.answer = std::mem::take(&mut entry.answer).doubted();
                }
            }
            Record::Job(_) | Record::Unknown => {}
        }
        Ok(())
    }

    pub(crate) fn sweeps(&self) -> &[Sweep] {
        &self.sweeps
    }

    /// What is known about this question, under any name.
    pub(crate) fn answer(&self, question: &Question) -> Option<&Answer> {
        self.entries.get(&question.id).map(|entry| &entry.answer)
    }

    /// Whether this question is recorded under this very name.
    pub(crate) fn names(&self, question: &Question) -> bool {
        let same = |known: &Question| known.graph == question.graph;
        self.entries.get(&question.id).is_some_and(|entry| entry.names.iter().any(same))
    }

    /// Every answer, once for each of its names.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        self.entries.values().flat_map(|Entry { names, answer }| {
            names.iter().cloned().map(|question| Row {
                question,
                answer: answer.clone(),
                new_nodes: 0,
            })
        })
    }
}
