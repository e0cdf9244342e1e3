//! A checked certificate of theorems that is kept whole, to be unrolled, played or read.
//!
//! Nothing that a checker accepts rests on this folder.

mod instance;
pub(crate) mod strategy;
pub(crate) mod unroll;

use std::io::Read;
use std::rc::Rc;

use mbd_certificate::theorem::{self, Case, Line, Theorem};
use mbd_certificate::{Lemma, Vertices};
use mbd_checker::Rejection;
use mbd_checker::parts::{Family, Motif, Poll, Shape, check, in_header, start_of_case};

/// The theorems of an accepted certificate, with their proofs.
pub struct Induction {
    theorems: Vec<Theorem>,
    stated_motif: theorem::Motif,
    stated_shapes: Vec<theorem::Shape>,
    lemmas: Vec<Lemma>,
    motif: Rc<Motif>,
    shapes: Vec<Shape>,
}

impl Induction {
    /// Checks a whole file of version 4 or 2, as [`check_theorems`](mbd_checker::check_theorems) does.
    pub fn check(input: impl Read) -> Result<Self, Rejection> {
        Self::check_polling(input, &mut || Ok(()))
    }

    fn check_polling(input: impl Read, poll: Poll) -> Result<Self, Rejection> {
        let reader = mbd_certificate::TheoremReader::new(input).map_err(in_header)?;
        let (mut lemmas, mut stated_motif, mut stated_shapes) = (Vec::new(), None, Vec::new());
        let lines = reader.inspect(|line| match line {
            Ok(Line::Lemma(lemma)) => lemmas.push(lemma.clone()),
            Ok(Line::Motif(motif)) => stated_motif = Some(motif.clone()),
            Ok(Line::Shape(shape)) => stated_shapes.push(shape.clone()),
            _ => {}
        });
        let (checked, motif, shapes) = check(lines, poll)?;
        let stated_motif = stated_motif.expect("an accepted file has a motif");
        Ok(Self { theorems: checked.theorems, stated_motif, stated_shapes, lemmas, motif, shapes })
    }

    /// In the order of the file, each with its family's name in the normal spelling.
    pub fn theorems(&self) -> &[Theorem] {
        &self.theorems
    }

    /// What repeats along the strip.
    pub fn motif(&self) -> &theorem::Motif {
        &self.stated_motif
    }

    /// The lemmas that have runs.
    pub fn shapes(&self) -> &[theorem::Shape] {
        &self.stated_shapes
    }

    /// The lemmas about ordinary positions.
    pub fn lemmas(&self) -> &[Lemma] {
        &self.lemmas
    }

    /// A case of one of the theorems as a shape, with the column and the row of each vertex.
    pub fn start(
        &self,
        theorem: &Theorem,
        case: &Case,
    ) -> Result<(theorem::Shape, Vec<(usize, usize)>), Rejection> {
        let start = start_of_case(&self.motif, &Family::new(theorem)?, case)?;
        let shape = theorem::Shape {
            sets: start.position.fixed.iter().map(|set| Vertices(set.iter().collect())).collect(),
            runs: Vec::from_iter(case.run.clone()),
            period: case.step.unwrap_or(1),
            mover: theorem.first,
            hero: case.hero,
            bound: case.bound,
            rise: case.rise,
            log: case.log.clone(),
            proof: case.proof.clone(),
        };
        let places = instance::places(theorem, case.n.into(), &start.member);
        Ok((shape, start.vertices.iter().map(|&v| places[v]).collect()))
    }
}
