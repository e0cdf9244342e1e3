//! Checks certificates, with no search. Read it beside `docs/certificates.md`, in this order:
//!
//! | module | section of that page |
//! | --- | --- |
//! | `sets`, `game` | The game |
//! | `statements` | Lemmas, Claims |
//! | `rules` | Proofs |
//! | `library` | none: it remembers the lemmas that have been proved |
//! | `rejection` | none: it words the faults |

#![forbid(unsafe_code)]

mod game;
mod library;
mod rejection;
mod rules;
mod sets;
mod statements;

use std::io::Read;

use mbd_certificate::{Claim, Line, Reader};

use library::Library;
pub use rejection::Rejection;

/// The second checker: one Python file that needs only the standard library.
pub const PYTHON: &str = include_str!("../check.py");

/// Checks lines in the order of their file.
#[derive(Default)]
pub struct Checker {
    library: Library,
    accepted: u64,
}

impl Checker {
    /// Checks a lemma or a claim against the lemmas accepted before. A rejected line leaves no trace.
    pub fn feed(&mut self, line: &Line) -> Result<(), Rejection> {
        self.judge(line).map_err(|rejection| {
            let statement = match line {
                Line::Lemma(_) => format!("lemma {}", self.library.len()),
                Line::Claim(claim) => format!("claim about {:?}", claim.graph),
                _ => "percolation".to_owned(),
            };
            self.on_next_line(rejection.within(statement))
        })?;
        self.accepted += 1;
        Ok(())
    }

    fn judge(&mut self, line: &Line) -> Result<(), Rejection> {
        line.within_limits().map_err(Rejection::new)?;
        match line {
            Line::Lemma(lemma) => {
                let vertices = statements::lemma(&self.library, lemma)?;
                self.library.add(lemma, vertices);
                Ok(())
            }
            Line::Claim(claim) => statements::claim(&self.library, claim),
            _ => Err(Rejection::new("this kind of line cannot be checked")),
        }
    }

    /// Lines count from 1, and the header is the first.
    fn on_next_line(&self, rejection: Rejection) -> Rejection {
        rejection.within(format!("line {}", self.accepted + 2))
    }
}

/// Checks a whole file, and returns the claims that it proves.
pub fn check(input: impl Read) -> Result<Vec<Claim>, Rejection> {
    let mut checker = Checker::default();
    let mut claims = Vec::new();
    let mut ends_with_claim = false;
    for line in Reader::new(input).map_err(|error| Rejection::new(error).within("line 1"))? {
        let line = line.map_err(|error| checker.on_next_line(Rejection::new(error)))?;
        checker.feed(&line)?;
        ends_with_claim = matches!(line, Line::Claim(_));
        if let Line::Claim(claim) = line {
            claims.push(*claim);
        }
    }
    if !ends_with_claim {
        return Err(checker.on_next_line(Rejection::new("the file does not end with a claim")));
    }
    Ok(claims)
}
