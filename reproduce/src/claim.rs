//! Statements as lists of cases, and the verdict that their findings add up to. `C` is a case of
//! any kind: what it asks, and who answers, is the paper's business.

use std::fmt;

use itertools::Itertools;
use mbd_runner::Error;
use serde::Serialize;

/// What the cases say about a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every clause was reached, and every case holds.
    Confirmed,
    /// A case fails as printed, and the stated repair is confirmed.
    Erratum,
    /// A case fails, and no repair holds.
    Refuted,
    /// A clause was out of reach, or a limit came first.
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The result for one statement.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The paper and the number, as in `ladders:1.3`.
    pub claim: String,
    /// What it says.
    pub statement: &'static str,
    /// The cases tried.
    pub coverage: String,
    /// What they show.
    pub verdict: Verdict,
    /// The first case that fails as printed.
    pub witness: Option<String>,
    /// The repair, if one was needed and did not fail.
    pub repair: Option<&'static str>,
}

/// What one case showed.
pub(crate) enum Finding {
    Holds,
    /// With the witness, in words.
    Fails(String),
    /// The statement's hypothesis is not met, so the case says nothing.
    Vacuous,
    /// A limit came first.
    Unknown,
}

impl Finding {
    /// It holds, or else fails with this witness.
    pub fn expect(holds: bool, witness: impl FnOnce() -> String) -> Self {
        if holds { Self::Holds } else { Self::Fails(witness()) }
    }
}

/// A part of a statement, such as the range between two thresholds. Each has to be reached.
pub(crate) struct Clause<C> {
    /// The cases, in words.
    pub scope: String,
    pub cases: Vec<C>,
}

pub(crate) struct Claim<C> {
    pub number: &'static str,
    printed: Reading<C>,
    repair: Option<Reading<C>>,
}

struct Reading<C> {
    text: &'static str,
    clauses: Vec<Clause<C>>,
}

pub(crate) struct Paper<C> {
    pub name: &'static str,
    pub claims: Vec<Claim<C>>,
}

impl<C> Paper<C> {
    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.claims.iter().map(|claim| format!("{}:{}", self.name, claim.number))
    }

    /// The reports on the claims that `ids` name, or on all. Each is tested only when asked for.
    pub fn judge(
        &self,
        ids: &[String],
        test: impl Fn(&C) -> Result<Finding, Error>,
    ) -> impl Iterator<Item = Result<Report, Error>> {
        let wanted = move |claim: &str| ids.is_empty() || ids.iter().any(|id| names(id, claim));
        let selected = self.ids().zip(&self.claims).filter(move |(id, _)| wanted(id));
        selected.map(move |(id, claim)| claim.judge(id, &test))
    }
}

impl<C> Claim<C> {
    pub fn new(number: &'static str, text: &'static str, clauses: Vec<Clause<C>>) -> Self {
        Self { number, printed: Reading { text, clauses }, repair: None }
    }

    /// Adds a reading that is tested only if the printed one fails.
    pub fn repaired(self, text: &'static str, clauses: Vec<Clause<C>>) -> Self {
        Self { repair: Some(Reading { text, clauses }), ..self }
    }

    pub fn judge(
        &self,
        id: String,
        test: &impl Fn(&C) -> Result<Finding, Error>,
    ) -> Result<Report, Error> {
        let mut report = self.printed.judge(id, test)?;
        if let Some(repair) = self.repair.as_ref().filter(|_| report.verdict == Verdict::Refuted) {
            let second = repair.judge(String::new(), test)?;
            report.coverage = format!("{}; as repaired, {}", report.coverage, second.coverage);
            report.repair = (second.verdict != Verdict::Refuted).then_some(repair.text);
            report.verdict = match second.verdict {
                Verdict::Confirmed => Verdict::Erratum,
                other => other,
            };
        }
        Ok(report)
    }
}

impl<C> Reading<C> {
    fn judge(
        &self,
        claim: String,
        test: &impl Fn(&C) -> Result<Finding, Error>,
    ) -> Result<Report, Error> {
        let (mut witness, mut complete, mut scopes) = (None, !self.clauses.is_empty(), Vec::new());
        for clause in &self.clauses {
            let (mut held, mut failed, mut vacuous, mut unknown) = (0, 0, 0, 0);
            for case in &clause.cases {
                match test(case)? {
                    Finding::Holds => held += 1,
                    Finding::Fails(how) => {
                        failed += 1;
                        witness.get_or_insert(how);
                    }
                    Finding::Vacuous => vacuous += 1,
                    Finding::Unknown => unknown += 1,
                }
            }
            complete &= held > 0 && unknown == 0;
            let words = ["held", "failed", "outside the hypothesis", "unsolved"];
            let met =
                [held, failed, vacuous, unknown].into_iter().zip(words).filter(|met| met.0 > 0);
            let tally = met.map(|(count, what)| format!("{count} {what}")).join(", ");
            let tally = if tally.is_empty() { "beyond --max-n" } else { &tally };
            scopes.push(format!("{} ({tally})", clause.scope));
        }
        let verdict = match witness {
            Some(_) => Verdict::Refuted,
            None if complete => Verdict::Confirmed,
            None => Verdict::Undecided,
        };
        let coverage = scopes.join("; ");
        Ok(Report { claim, statement: self.text, coverage, verdict, witness, repair: None })
    }
}

/// Whether `id` is the claim's own, or its paper's.
pub(crate) fn names(id: &str, claim: &str) -> bool {
    id.eq_ignore_ascii_case(claim)
        || claim.split_once(':').is_some_and(|(paper, _)| id.eq_ignore_ascii_case(paper))
}
