//! Finds proofs by induction of the values of a whole family of strips.
//!
//! It sees the sets of each board and where its vertices lie, and no name and no answer. What it
//! returns are the lines of a certificate of theorems, which nobody should believe before a checker
//! has. `docs/theorems.md` describes the method. Each module uses only those above it.
//!
//! | module | holds |
//! | --- | --- |
//! | `word`, `goal`, `gauges` | positions with runs and their canonical forms; bounds, and their logarithms |
//! | `family` | the motif, and the words of the boards |
//! | `oracle` | the solver's answers about ordinary positions |
//! | `plan` | the ways to prove a claim |
//! | `search` | the search for a closed set of claims |
//! | `book` | the lemmas and shapes of the certificate |
//! | `campaign` | rounds of sweeping, guessing and proving |

mod book;
mod campaign;
mod family;
mod gauges;
mod goal;
mod oracle;
mod plan;
mod search;
#[cfg(test)]
mod tests;
mod word;

use std::hash::Hash;

use mbd_certificate::theorem::{Case, Motif, Piece, Shape};
use mbd_certificate::{Lemma, Vertices};
use mbd_core::{Control, Count, Formula, Limits, Logarithmic, MAX_VERTICES, Player, Rules};
use mbd_solver::Solver;

use self::book::{Book, Pages};
pub use self::campaign::Notebook;
use self::campaign::{Campaign, Knowledge, Notes};
use self::family::Pattern;
pub use self::family::{Board, Family};
use self::oracle::Oracle;
pub use self::word::Place;

/// What is to be proved, and with what.
pub struct Task<'a> {
    /// The strips.
    pub family: Family<'a>,
    /// Whose moves are counted. If nobody's are, only the winner is sought.
    pub count: Count,
    /// Each player who starts.
    pub firsts: &'a [Player],
    /// The bytes that the prover may use, beside the solver's table.
    pub memory: usize,
    /// It is told what is being done, many times a second and from any thread.
    pub report: &'a (dyn Fn(Progress) + Sync),
    /// Where the work is kept, for a later run of the same task to go on from.
    pub notebook: Option<&'a dyn Notebook>,
}

/// What the prover is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It solves a board, to guess a formula.
    Sweeping {
        /// The board's length.
        n: usize,
    },
    /// It looks for an induction.
    Searching {
        /// Whose bound is sought.
        hero: Player,
        /// The columns of a step of the induction.
        period: usize,
        /// The bounds on shapes that it has considered.
        claims: usize,
    },
    /// It looks for a tile, which gives a linear bound.
    Tiling {
        /// Whose bound is sought.
        hero: Player,
        /// The tile's length.
        columns: usize,
    },
    /// It proves a small case.
    Certifying {
        /// The board's length.
        n: usize,
    },
    /// The search is over, and the checker is at work. Whoever runs the checker reports this.
    Checking,
}

/// Why no induction is attempted, so that only small cases can be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The longest board that can be solved is too short to show what repeats.
    #[error("no repeating pattern shows within {MAX_VERTICES} vertices")]
    NoPattern,
    /// Away from its ends, the strip has no set with a free vertex.
    #[error("no set of free vertices repeats along the strip")]
    NoSets,
}

/// What has been found. It is not yet checked.
pub struct Findings {
    /// What repeats along the strip, or why no induction was attempted.
    pub motif: Result<Motif, Obstacle>,
    /// The bounds on ordinary positions.
    pub lemmas: Vec<Lemma>,
    /// Those on positions with runs, each with the places of its vertices.
    pub shapes: Vec<(Shape, Vec<Place>)>,
    /// One for each first player.
    pub statements: Vec<Statement>,
    /// The positions that the solver has expanded in this run.
    pub nodes: u64,
}

/// What has been found with one first player.
pub struct Statement {
    /// Who starts.
    pub first: Player,
    /// They cover each n once. Where nothing is proved, their bounds are trivial.
    pub pieces: Vec<Piece>,
    /// Their proof.
    pub cases: Vec<Case>,
    /// The formula that the longest solved boards fit, if they are long enough to show a pattern.
    pub conjecture: Option<Formula>,
    /// In its place, the formula with a logarithm that they fit.
    pub logarithm: Option<Logarithmic>,
}

/// Proves as much as it can of a family's values, until all is proved or a limit is reached.
pub fn prove(solver: &Solver, task: &Task, limits: &Limits) -> Findings {
    with_campaign(solver, task, limits, |campaign| campaign.run())
}

fn with_campaign(
    solver: &Solver,
    task: &Task,
    limits: &Limits,
    work: impl FnOnce(&mut Campaign),
) -> Findings {
    let Task { family, count, firsts, memory, report, notebook } = *task;
    let (mut rules, control) = (Rules::default(), Control::within(limits.clone()));
    rules.count = count;
    let (pattern, oracle) = (Pattern::of(family), Oracle::new(solver, &control, rules, memory / 8));
    let Notes { mut stage, mut starts, answers, paused, pages, .. } =
        notebook.and_then(Notes::read).unwrap_or_default();
    starts.extend(firsts.iter().skip(starts.len()).map(|&first| Knowledge::new(first, count)));
    starts.iter_mut().for_each(|start| start.begin_at(family.least));
    for open in starts.iter_mut().flat_map(|start| [&mut start.open, &mut start.spare]) {
        // A case that the checker would refuse is sought again, on a longer board.
        let before = open.len();
        open.retain(|(_, case)| pattern.as_ref().is_ok_and(|it| it.is_root(family, case)));
        if open.len() < before {
            stage = Default::default();
        }
    }
    for (key, answer) in answers.into_iter().take(oracle.most_answers) {
        oracle.answers.insert(key, answer);
    }
    let mut campaign = Campaign {
        family,
        pattern: pattern.as_ref().map_err(|&obstacle| obstacle),
        oracle: &oracle,
        memory: memory / 8 * 3,
        report,
        book: Book::new(limits.clone(), memory / 2, pages),
        starts,
        stage,
        paused,
        notebook,
    };
    work(&mut campaign);
    campaign.close_notes();
    campaign.findings()
}

impl Campaign<'_> {
    fn findings(self) -> Findings {
        let state = |start: Knowledge| {
            // A shorter board has no room for two of the widest sets, side by side.
            let is_long = |to: u64| to as usize > self.family.reach.saturating_mul(4);
            let logarithm = Logarithmic::tail(&start.swept).filter(|tail| is_long(tail.to()));
            let linear = Formula::tail(&start.swept).filter(|tail| is_long(tail.to()));
            let (first, conjecture) = (start.first, linear.filter(|_| logarithm.is_none()));
            let (pieces, cases) = start.statement(self.family.least);
            Statement { first, pieces, cases, conjecture, logarithm }
        };
        let mut statements: Vec<_> = self.starts.into_iter().map(state).collect();
        let cases = statements.iter_mut().flat_map(|statement| &mut statement.cases);
        let mut pages = self.book.pages.into_inner();
        pages.bounds.clear();
        pages.keep_for(cases.map(|case| &mut case.proof).collect());
        let Pages { lemmas, shapes, .. } = pages;
        let nodes = self.oracle.control.nodes() + self.book.nodes.into_inner();
        let motif = self.pattern.map(|Pattern { motif, .. }| Motif {
            count: self.oracle.rules.count,
            rows: motif.rows as u8,
            span: motif.span as u8,
            sets: motif.sets.iter().cloned().map(Vertices).collect(),
        });
        Findings { motif, lemmas, shapes, statements, nodes }
    }
}

/// A collision can only mislead the search, or make a proof that the checker rejects.
fn fingerprint(value: impl Hash) -> u64 {
    ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(value)
}
