//! From a request to the checked list of positions that it means. No store is involved, so bad
//! input is found before one is touched.

use std::collections::HashMap;

use mbd_graphs::{Pattern, Spec};
use mbd_solver::{Player, Position, Skip};
use serde::{Deserialize, Serialize};

use crate::question::{Board, rules_with};
use crate::{Answer, Error, Marks, Method, Question};

/// A request for every combination of some graphs, rules and first players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    /// Graphs, whose numbers may be ranges.
    pub graphs: Vec<String>,
    /// Who starts.
    pub firsts: Vec<Player>,
    /// Who may pass.
    pub skips: Vec<Skip>,
    /// The marks to add to every graph. Each string may list several labels.
    pub marks: Marks,
    /// How to solve the rows.
    pub method: Method,
    /// Whether every row needs a checked certificate.
    #[serde(default)]
    pub verify: bool,
}

/// The rows of one position under one set of rules: a line of a table.
#[derive(Debug)]
pub(crate) struct Line {
    spec: Spec,
    marks: Marks,
    pub(crate) questions: Vec<Question>,
    pub(crate) method: Method,
    pub(crate) verify: bool,
    /// It comes from a range without an end, so it is wanted only if the limits allow.
    pub(crate) open: bool,
}

impl Line {
    /// Whether a row with this answer needs no more work.
    pub(crate) fn is_settled_by(&self, answer: &Answer) -> bool {
        answer.satisfies(self.method) && (answer.proof.is_some() || !self.verify)
    }

    /// Built when it is needed: a range may stand for far more graphs than will be reached.
    pub(crate) fn position(&self) -> Result<Position, Error> {
        Board::new(&self.spec, &self.marks)?.position()
    }
}

/// Checked positions, in the order in which to solve them.
#[derive(Debug, Default)]
pub struct Plan {
    pub(crate) lines: Vec<Line>,
    /// The request to record in the store.
    pub(crate) job: Option<Sweep>,
    /// Whether to solve again what a cross-check has already confirmed.
    pub(crate) recheck: bool,
}

impl Plan {
    /// Expands the ranges of a sweep, and builds every graph.
    ///
    /// # Errors
    /// If a graph or a mark is wrong, or past a limit.
    pub fn sweep(sweep: Sweep) -> Result<Self, Error> {
        let mut plan = Self { recheck: true, ..Self::default() };
        for text in &sweep.graphs {
            let pattern: Pattern = parse(text)?;
            for spec in pattern.specs() {
                plan.add(&spec, &sweep, pattern.is_open())?;
            }
        }
        plan.job = Some(sweep);
        Ok(plan.tidied())
    }

    /// As [`Plan::sweep`], for graphs that have no ranges.
    ///
    /// # Errors
    /// As there, and if there is a range.
    pub fn single(sweep: Sweep) -> Result<Self, Error> {
        for text in &sweep.graphs {
            parse::<Spec>(text)?;
        }
        Self::sweep(sweep)
    }

    /// One plan that finishes all of these.
    pub(crate) fn resuming(plans: Vec<Self>) -> Self {
        let lines = plans.into_iter().flat_map(|plan| plan.lines).collect();
        Self { lines, job: None, recheck: false }.tidied()
    }

    /// Solves every row by `method`, whichever was asked for at first.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.lines.iter_mut().for_each(|line| line.method = method);
        self.tidied()
    }

    /// The rows to come, in order.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.lines.iter().flat_map(|line| &line.questions)
    }

    /// The number of rows, unless a range has no end.
    #[must_use]
    pub fn total(&self) -> Option<usize> {
        self.lines.iter().all(|line| !line.open).then(|| self.questions().count())
    }

    fn add(&mut self, spec: &Spec, sweep: &Sweep, open: bool) -> Result<(), Error> {
        let board = Board::new(spec, &sweep.marks)?;
        for rules in rules_with(&sweep.skips) {
            self.lines.push(Line {
                spec: spec.clone(),
                marks: sweep.marks.clone(),
                questions: sweep.firsts.iter().map(|&first| board.question(rules, first)).collect(),
                method: sweep.method,
                verify: sweep.verify,
                open,
            });
        }
        Ok(())
    }

    /// Drops repeats. Ranges without an end go last and advance together, smallest graphs first,
    /// since any one of them would starve whatever came after it.
    fn tidied(mut self) -> Self {
        self.lines
            .sort_by_key(|line| line.questions.first().filter(|_| line.open).map(|q| q.order));
        // A repeat stays if it asks for a certificate and the earlier row did not.
        let mut seen = HashMap::new();
        for line in &mut self.lines {
            line.questions.retain(|q| {
                let earlier =
                    seen.entry((q.id.clone(), q.graph.clone(), line.method)).or_insert(None);
                let is_new = *earlier < Some(line.verify);
                *earlier = Some(line.verify).max(*earlier);
                is_new
            });
        }
        self.lines.retain(|line| !line.questions.is_empty());
        self
    }
}

pub(crate) fn parse<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|cause: T::Err| Error::Input(cause.to_string()))
}
