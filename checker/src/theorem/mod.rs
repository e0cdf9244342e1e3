//! Checks theorems. Read it beside `docs/theorem-certificates.md`, in this order:
//!
//! | module | section of that page |
//! | --- | --- |
//! | `motif`, `runs` | Positions with runs, The motif |
//! | `goal` | Goals |
//! | `shapes` | Shapes |
//! | `steps`, `image`, `meeting` | Proofs |
//! | `family`, `strip` | Strips |
//! | `cases`, `pieces` | Theorems |
//! | `name` | Names |
//! | `named` | Version 2, with `names::strips` |

mod cases;
pub(crate) mod family;
pub(crate) mod goal;
pub(crate) mod image;
mod meeting;
pub(crate) mod motif;
mod name;
mod named;
pub(crate) mod pieces;
pub(crate) mod runs;
pub(crate) mod shapes;
mod steps;
mod strip;

use std::rc::Rc;

use mbd_certificate::theorem::{Error, Line, Theorem};
use mbd_core::Count;

use crate::library::Library;
use crate::rejection::{Rejection, Result, need};
use crate::statements;
pub use cases::{goal_of_case, start_of_case};
use family::{Budget, Family};
use motif::Motif;
use shapes::Shape;
use steps::Judge;

const MAX_SHAPES: usize = 1 << 20;

/// What a certificate of theorems proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckedTheorems {
    /// Whose turns every theorem counts.
    pub count: Count,
    /// In the order of the file, each with its family's name in the normal spelling.
    pub theorems: Vec<Theorem>,
}

/// What the lines so far have stated.
#[derive(Default)]
struct Stated {
    library: Library,
    motif: Option<Rc<Motif>>,
    shapes: Vec<Shape>,
    /// The lines of the last shapes, whose proofs wait for the next theorem.
    waiting: Vec<u64>,
    theorems: Vec<Theorem>,
    budget: Budget,
}

/// Is called between lines, shapes and cases. An error ends the checking.
pub type Poll<'a> = &'a mut dyn FnMut() -> Result;

/// Checks the lines after the header.
pub fn check(
    lines: impl Iterator<Item = Result<Line, Error>>,
    poll: Poll,
) -> Result<(CheckedTheorems, Rc<Motif>, Vec<Shape>)> {
    let (mut stated, mut number, mut ends_with_theorem) = (Stated::default(), 2, false);
    for line in lines {
        poll()?;
        let on_line = |rejection: Rejection| rejection.within(format!("line {number}"));
        let line = line.map_err(|error| on_line(Rejection::new(error)))?;
        ends_with_theorem = matches!(line, Line::Theorem(_));
        if ends_with_theorem {
            stated.prove_shapes(poll)?;
        }
        stated.add(line, number, poll).map_err(on_line)?;
        number += 1;
    }
    let (Some(motif), true) = (stated.motif, ends_with_theorem) else {
        let rejection = Rejection::new("the file does not end with a theorem");
        return Err(rejection.within(format!("line {number}")));
    };
    Ok((CheckedTheorems { count: motif.count, theorems: stated.theorems }, motif, stated.shapes))
}

impl Stated {
    fn add(&mut self, line: Line, number: u64, poll: Poll) -> Result {
        match line {
            Line::Lemma(lemma) => {
                statements::lemma(&mut self.library, &lemma)
                    .map_err(|r| r.within(format!("lemma {}", self.library.len())))?;
            }
            Line::Motif(motif) => {
                need!(self.motif.is_none(), "there is a second motif");
                self.motif = Some(Motif::new(&motif).map_err(|r| r.within("the motif"))?.into());
            }
            Line::Shape(shape) => {
                let place = self.shapes.len();
                need!(place < MAX_SHAPES, "there are more than {MAX_SHAPES} shapes");
                let shape = Shape::new(self.motif()?, &shape);
                self.shapes.push(shape.map_err(|r| r.within(format!("shape {place}")))?);
                self.waiting.push(number);
            }
            Line::Theorem(mut theorem) => {
                theorem.graph = self
                    .theorem(&theorem, poll)
                    .map_err(|r| r.within(format!("theorem about {:?}", theorem.graph)))?;
                self.theorems.push(*theorem);
            }
        }
        Ok(())
    }

    fn motif(&self) -> Result<Rc<Motif>> {
        self.motif.clone().ok_or_else(|| Rejection::new("no motif has been stated"))
    }

    /// Shapes may use later ones, so their proofs are checked once all their statements are known.
    fn prove_shapes(&mut self, poll: Poll) -> Result {
        let first = self.shapes.len() - self.waiting.len();
        for (number, line) in (first..).zip(std::mem::take(&mut self.waiting)) {
            poll()?;
            let Shape { position, mover, goal, proof } = &self.shapes[number];
            let judge = Judge { library: &self.library, shapes: &self.shapes, own: Some(number) };
            judge
                .prove(position.clone(), *mover, *goal, proof)
                .map_err(|r| r.within(format!("shape {number}")).within(format!("line {line}")))?;
        }
        Ok(())
    }

    /// Checks a theorem, and returns its family's normal name.
    fn theorem(&mut self, theorem: &Theorem, poll: Poll) -> Result<String> {
        let motif = self.motif()?;
        let family = Family::new(theorem)?;
        family.confirm_name(&mut self.budget)?;
        let judge = Judge { library: &self.library, shapes: &self.shapes, own: None };
        for (number, case) in theorem.cases.iter().enumerate() {
            poll()?;
            cases::check(&judge, &motif, (&family, theorem.first), case, &mut self.budget)
                .map_err(|r| r.within(format!("case {number} (n = {})", case.n)))?;
        }
        pieces::check(motif.count, theorem)?;
        Ok(family.name().to_owned())
    }
}
