//! What is known about a question, and how two pieces of knowledge combine.

use std::collections::BTreeSet;

use mbd_solver::{Bounds, Player, SOUNDNESS_VERSION, Value};
use serde::{Deserialize, Serialize};

use super::{Certified, Question};
use crate::error::Error;
use crate::settings::Method;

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
            bounds: Bounds { lower: Value::Finite(0), upper: Value::Infinite },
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

    /// Forgets what a solver with a known fault proved, but not the work that it spent.
    pub(crate) fn trusted(self) -> Self {
        if self.soundness >= SOUNDNESS_VERSION {
            return self;
        }
        self.doubted()
    }

    /// Keeps the work, and a value that does not rest on the solver's word.
    pub(crate) fn doubted(self) -> Self {
        match self.proof {
            Some(_) => Self { best_move: None, ..self },
            None => self.work_alone(),
        }
    }

    pub(crate) fn work_alone(&self) -> Self {
        Self { nodes: self.nodes, seconds: self.seconds, ..Self::default() }
    }

    /// Takes the tighter bounds. Work is a running total, so the larger one counts, and a record
    /// that is read twice changes nothing.
    pub(crate) fn merge(&mut self, other: Self, question: &Question) -> Result<(), Error> {
        let (old, new) = (self.bounds, other.bounds);
        let both = Bounds { lower: old.lower.max(new.lower), upper: old.upper.min(new.upper) };
        if both.lower > both.upper {
            return Err(Error::Disagreement(format!(
                "for {question}, one says at least {} and the other at most {}",
                both.lower, both.upper
            )));
        }
        if old.exact().is_none() {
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

/// One line of results.
#[derive(Clone, Debug)]
pub struct Row {
    /// What was asked.
    pub question: Question,
    /// What is known.
    pub answer: Answer,
    /// The positions that this run expanded for it.
    pub new_nodes: u64,
}

impl Row {
    /// The value, if it is known.
    #[must_use]
    pub fn value(&self) -> Option<Value> {
        self.answer.bounds.exact()
    }

    /// Who wins, which can be known before the value is.
    #[must_use]
    pub fn winner(&self) -> Option<Player> {
        let counted = self.question.rules.minimiser();
        match (self.answer.bounds.lower, self.answer.bounds.upper) {
            (Value::Infinite, _) => Some(counted.opponent()),
            (_, Value::Finite(_)) => Some(counted),
            _ => None,
        }
    }

    /// The labels of an optimal first turn; empty for a pass.
    #[must_use]
    pub fn best_move(&self) -> Option<Vec<&str>> {
        let label = |&vertex: &usize| self.question.label(vertex);
        self.answer.best_move.as_ref()?.iter().map(label).collect()
    }
}
