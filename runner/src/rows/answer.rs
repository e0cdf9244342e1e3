//! What is known about a question, and how two pieces of knowledge combine.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Instant;

use mbd_engine::{Bounds, Method, Player, SearchControl, Value};
use mbd_solver::SOUNDNESS_VERSION;
use serde::{Deserialize, Serialize};

use super::Question;
use crate::error::Error;

/// All that has been proven about one question, and the work that it took over all runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    /// The proven interval.
    pub bounds: Bounds,
    /// The vertices of an optimal first turn, by number; empty for a pass.
    pub best_move: Option<Vec<usize>>,
    /// The methods that have run to the end, and found this value.
    pub methods: BTreeSet<Method>,
    /// The positions expanded.
    pub nodes: u64,
    /// The wall-clock time.
    pub seconds: f64,
    /// The release that solved it, or that last worked on it.
    pub version: String,
    /// The solver's [`SOUNDNESS_VERSION`] when the bounds were proven.
    pub soundness: u32,
    /// Present once the checker has accepted a proof of the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Certified>,
}

impl Default for Answer {
    /// Nothing is known, and no work was done.
    fn default() -> Self {
        Self {
            bounds: Bounds::UNKNOWN,
            best_move: None,
            methods: BTreeSet::new(),
            nodes: 0,
            seconds: 0.0,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            soundness: SOUNDNESS_VERSION,
            proof: None,
        }
    }
}

impl Answer {
    /// Whether a run by `method` has nothing to add. The tuned search is content with any method's
    /// value; the other two are asked for in order to check it.
    pub(crate) fn satisfies(&self, method: Method) -> bool {
        self.methods.contains(&method) || (method == Method::Auto && !self.methods.is_empty())
    }

    pub(crate) fn work(&self) -> Work {
        Work { nodes: self.nodes, seconds: self.seconds }
    }

    /// Forgets what a solver with a known fault proved, but not the work that it spent.
    pub(crate) fn trusted(self) -> Self {
        if self.soundness >= SOUNDNESS_VERSION { self } else { self.doubted() }
    }

    /// Keeps the work, and a value that does not rest on the solver's word.
    pub(crate) fn doubted(self) -> Self {
        match self.proof {
            Some(_) => Self { best_move: None, ..self },
            None => Self { nodes: self.nodes, seconds: self.seconds, ..Self::default() },
        }
    }

    /// Takes the tighter bounds. Work is a running total, so the larger one counts, and a record
    /// that is read twice changes nothing.
    pub(crate) fn merge(&mut self, other: Self, question: &Question) -> Result<(), Error> {
        let both = tighter(self.bounds, other.bounds, question)?;
        if self.bounds.exact().is_none() {
            self.version = other.version;
        }
        self.bounds = both;
        self.best_move = self.best_move.take().or(other.best_move);
        self.proof = other.proof.or(self.proof.take());
        self.methods.extend(other.methods);
        self.nodes = self.nodes.max(other.nodes);
        self.seconds = self.seconds.max(other.seconds);
        Ok(())
    }
}

/// That the checker has accepted a value's proof, and where a store keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certified {
    /// A name in the store's folder of certificates; empty if the proof is not there.
    pub(crate) file: String,
    /// Cut at this length, the file is a whole certificate that holds the claim.
    pub(crate) bytes: u64,
}

impl Certified {
    pub(crate) fn path(&self, store: &Path) -> PathBuf {
        mbd_storage::certificate_path(store, &self.file)
    }

    /// Whether the name stays inside the folder of certificates.
    pub(crate) fn is_plain(&self) -> bool {
        Path::new(&self.file).file_name().is_some_and(|name| *name == *self.file)
    }
}

/// What two proven intervals for `subject` say together.
pub(crate) fn tighter(a: Bounds, b: Bounds, subject: impl Display) -> Result<Bounds, Error> {
    let Bounds { lower, upper } = a.meet(b);
    if lower > upper {
        let what =
            format!("for {subject}, one says at least {lower} and the other at most {upper}");
        return Err(Error::Disagreement(what));
    }
    Ok(Bounds { lower, upper })
}

/// What a row or a unit cost.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Work {
    /// The positions expanded.
    pub nodes: u64,
    /// The time spent.
    pub seconds: f64,
}

impl Work {
    /// That of the search which `began` then.
    pub(crate) fn since<K: Default>(began: Instant, control: &SearchControl<K>) -> Self {
        Self { nodes: control.nodes(), seconds: began.elapsed().as_secs_f64() }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { nodes: self.nodes + other.nodes, seconds: self.seconds + other.seconds }
    }
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.reduce(Self::plus).unwrap_or_default()
    }
}

/// One line of results.
#[derive(Clone, Debug)]
pub struct Row {
    /// What was asked.
    pub question: Question,
    /// What is known.
    pub answer: Answer,
    /// The positions that this run expanded for it.
    pub new_nodes: u64,
    /// Whether a certificate was asked for, and a limit came before it was made.
    pub lacks_proof: bool,
}

impl Row {
    /// A row on which this run did no work.
    pub fn known(question: Question, answer: Answer) -> Self {
        Self { question, answer, new_nodes: 0, lacks_proof: false }
    }

    /// The value, if it is known.
    pub fn value(&self) -> Option<Value> {
        self.answer.bounds.exact()
    }

    /// Who wins, which can be known before the value is.
    pub fn winner(&self) -> Option<Player> {
        self.answer.bounds.winner(self.question.rules)
    }

    /// The labels of an optimal first turn; empty for a pass.
    pub fn best_move(&self) -> Option<Vec<&str>> {
        let label = |&vertex: &usize| self.question.label(vertex);
        self.answer.best_move.as_ref()?.iter().map(label).collect()
    }
}
