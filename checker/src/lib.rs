//! Checks certificates, with no search. Read it beside `docs/certificates.md`, in this order:
//!
//! | module | section of that page |
//! | --- | --- |
//! | `sets`, `game` | The game |
//! | `statements`, `resolving` | Lemmas, Claims |
//! | `names` | Names |
//! | `rules` | Proofs |
//! | `library` | none: it remembers the lemmas that have been proved |
//! | `percolation` | none: it follows `docs/percolation-certificates.md` |
//! | `theorem` | none: it follows `docs/theorem-certificates.md` |
//! | `rejection` | none: it words the faults |

#![forbid(unsafe_code)]

#[allow(missing_docs)]
mod game;
mod library;
#[allow(missing_docs)]
mod names;
mod percolation;
mod rejection;
mod resolving;
mod rules;
#[allow(missing_docs)]
mod sets;
mod statements;
#[allow(missing_docs)]
mod theorem;

use std::io::Read;

use mbd_certificate::{AnyReader, Claim, Line, Reader, TheoremReader};

use library::Library;
pub use names::{Named, Stated, Subject, names_file, subject, takes_graphs};
use percolation::Percolation;
pub use rejection::Rejection;
use rejection::{in_header, need};
pub use theorem::CheckedTheorems;

/// What the checker works with, for code that follows an accepted proof step by step.
#[doc(hidden)]
pub mod parts {
    pub use crate::game::Value;
    pub use crate::names::{Room, pairs};
    pub use crate::rejection::in_header;
    pub use crate::sets::Set;
    pub use crate::theorem::family::{Family, Member};
    pub use crate::theorem::goal::Goal;
    pub use crate::theorem::image::collar;
    pub use crate::theorem::motif::Motif;
    pub use crate::theorem::pieces::{Linear, trivial};
    pub use crate::theorem::runs::{Cut, Position, union};
    pub use crate::theorem::shapes::Shape;
    pub use crate::theorem::{Poll, check, goal_of_case, start_of_case};
}

/// The second checker of single values: one Python file that needs only the standard library.
pub const PYTHON: &str = include_str!(concat!(env!("OUT_DIR"), "/domination-percolation.py"));
/// The part of [`PYTHON`] that the domination game needs.
pub const PYTHON_DOMINATION: &str = include_str!(concat!(env!("OUT_DIR"), "/domination.py"));
/// The part of [`PYTHON`] that the percolation game needs.
pub const PYTHON_PERCOLATION: &str = include_str!(concat!(env!("OUT_DIR"), "/percolation.py"));
/// The second checker of theorems, which is such a file too.
pub const PYTHON_THEOREMS: &str = include_str!(concat!(env!("OUT_DIR"), "/theorems.py"));

/// Checks lines in the order of their file.
#[derive(Default)]
pub struct Checker {
    library: Library,
    percolation: Percolation,
    accepted: u64,
}

impl Checker {
    /// Checks a line against those accepted before. A rejected line leaves no trace.
    pub fn feed(&mut self, line: &Line) -> Result<(), Rejection> {
        self.judge(line).map_err(|rejection| self.on_next_line(rejection))?;
        self.accepted += 1;
        Ok(())
    }

    fn judge(&mut self, line: &Line) -> Result<(), Rejection> {
        let limits = line.within_limits().map_err(Rejection::new);
        let goes_on = matches!(line, Line::Steps(_) | Line::Escape(_));
        need!(goes_on || self.percolation.steps.is_empty(), "steps are not followed by an escape");
        match line {
            Line::Lemma(lemma) => limits
                .and_then(|()| statements::lemma(&mut self.library, lemma))
                .map_err(|r| r.within(format!("lemma {}", self.library.len()))),
            Line::Claim(claim) => limits
                .and_then(|()| statements::claim(&self.library, claim))
                .and_then(|()| subject(claim).map(drop))
                .map_err(|r| r.within(format!("claim about {:?}", claim.graph))),
            Line::Enclosure(enclosure) => self.percolation.enclosure(enclosure),
            Line::Escape(escape) => self.percolation.escape(escape),
            Line::Steps(steps) => {
                self.percolation.steps.extend(steps);
                Ok(())
            }
            Line::Trap(trap) => self.percolation.trap(trap),
            Line::Refuge(refuge) => self.percolation.refuge(refuge),
            Line::Percolation(claim) => self.percolation.claim(claim).map_err(|r| {
                let [maker, breaker] = claim.bias;
                r.within(format!("claim about the {} game {maker}:{breaker}", claim.game.name()))
            }),
        }
    }

    /// Lines count from 1, and the header is the first.
    fn on_next_line(&self, rejection: Rejection) -> Rejection {
        rejection.within(format!("line {}", self.accepted + 2))
    }
}

/// Checks a whole file of single values, and returns its claims about the domination game.
pub fn check(input: impl Read) -> Result<Vec<Claim>, Rejection> {
    let domination = |line| if let Line::Claim(claim) = line { Some(*claim) } else { None };
    Ok(check_all(input)?.into_iter().filter_map(domination).collect())
}

/// Checks a whole file of single values, and returns the lines that are claims, about either game.
pub fn check_all(input: impl Read) -> Result<Vec<Line>, Rejection> {
    claims(Reader::new(input).map_err(in_header)?)
}

/// Checks a whole file of theorems, and returns them.
pub fn check_theorems(input: impl Read) -> Result<CheckedTheorems, Rejection> {
    theorems(TheoremReader::new(input).map_err(in_header)?)
}

/// What a file of any version proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checked {
    /// Version 1, 3 or 5: the lines that are claims, as [`check_all`] returns them.
    Claims(Vec<Line>),
    /// Version 2 or 4.
    Theorems(CheckedTheorems),
}

/// Checks a whole file of any version.
pub fn check_any(input: impl Read) -> Result<Checked, Rejection> {
    match AnyReader::new(input).map_err(in_header)? {
        AnyReader::Claims(reader) => claims(reader).map(Checked::Claims),
        AnyReader::Theorems(reader) => theorems(reader).map(Checked::Theorems),
    }
}

fn theorems<R: Read>(reader: TheoremReader<R>) -> Result<CheckedTheorems, Rejection> {
    theorem::check(reader, &mut || Ok(())).map(|(checked, ..)| checked)
}

fn claims<R: Read>(reader: Reader<R>) -> Result<Vec<Line>, Rejection> {
    let mut checker = Checker::default();
    let mut claims = Vec::new();
    let mut ends_with_claim = false;
    for line in reader {
        let line = line.map_err(|error| checker.on_next_line(Rejection::new(error)))?;
        checker.feed(&line)?;
        ends_with_claim = line.is_claim();
        if ends_with_claim {
            claims.push(line);
        }
    }
    if !ends_with_claim {
        return Err(checker.on_next_line(Rejection::new("the file does not end with a claim")));
    }
    Ok(claims)
}
