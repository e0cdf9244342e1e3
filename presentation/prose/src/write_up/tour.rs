//! A certificate's proof as pages of HTML, each of which is written only when it is asked for.

use itertools::Itertools;
use mbd_certificate::theorem::{Case, Step, Theorem};
use mbd_core::{Bias, Skip, Variant};
use mbd_engine::{Error, Induction, Place};

use super::argument::{Argument, claim};
use super::document::{Block, Kind, paragraph};
use super::figure::Figure;
use super::lines::Library;
use super::outline::Outline;
use super::start::Start;
use super::{html, placing, set_up};

/// The pages of a checked certificate's proof. Its shapes are the lemmas, numbered from 1.
///
/// A link to a lemma is a `button` with its number in `data-lemma`. A fixed set, in the picture and
/// in the list beneath, has a number in `data-set`, and one of the classes `set0` to `set6`.
pub struct Tour<'a>(pub &'a Induction);

impl<'a> Tour<'a> {
    /// The terms, the rules of inference, and the motif.
    pub fn method(&self) -> String {
        let (motif, game) = (self.0.motif(), self.0.theorems()[0].game);
        let mut blocks =
            set_up::terms(Variant::new(game, motif.count, Bias::default(), Skip::None), "earlier");
        blocks.extend(set_up::motif(motif));
        html::blocks(&blocks)
    }

    /// How each theorem comes down to finite checks and lemmas.
    pub fn start(&self) -> Result<String, Error> {
        let (theorems, motif) = (self.0.theorems(), self.0.motif());
        let cases = theorems.iter().flat_map(|theorem| &theorem.cases);
        let library = &self.library(cases.flat_map(|case| used(&case.proof)));
        let as_shape = &|theorem: &Theorem, case: &Case| {
            let start = self.0.start(theorem, case);
            let (shape, places) = start.map_err(|why| Error::Rejected(why.to_string()))?;
            let place = |(column, row)| Place { column: column as i32, row };
            Ok((shape, places.into_iter().map(place).collect()))
        };
        let mut start = Start { as_shape, motif, library, cases: 0 };
        let opening = "$G_{n}$ is a theorem's graph. Its rows are $a$, $b$ and so on, and $b_{3}$ \
                       is in column $3$.";
        let mut blocks = vec![Block::Section("The start"), paragraph(opening)];
        for (theorem, number) in theorems.iter().zip(1..) {
            blocks.extend(start.of(theorem, number, &mut Outline::as_in_file())?);
        }
        Ok(html::blocks(&blocks))
    }

    /// A lemma with its picture and its proof, if there is one of this number.
    pub fn lemma(&self, number: usize) -> Option<String> {
        let own = number.checked_sub(1)?;
        let library =
            &self.library(used(&self.0.shapes().get(own)?.proof).into_iter().chain([own]));
        let (figure, outline) = (&library.figures[&own], &mut Outline::as_in_file());
        let proof = Block::Proof(Argument { library, figure, outline }.proof());
        Some(html::blocks(&[claim((Kind::Lemma, number), "this position", figure), proof]))
    }

    fn library(&self, shapes: impl Iterator<Item = usize>) -> Library<'a> {
        let figure = |number: usize| {
            let (motif, shape) = (self.0.motif(), &self.0.shapes()[number]);
            (number, Figure::new(motif, shape, &placing::places(motif, shape)))
        };
        let finite = self.0.lemmas().iter().map(|lemma| lemma.bound.into()).collect();
        Library { figures: shapes.unique().map(figure).collect(), finite }
    }
}

/// The shapes that a proof uses.
fn used(proof: &[Step]) -> Vec<usize> {
    match proof.last() {
        Some(Step::Use(parts)) => parts.shapes.iter().map(|shape| shape.0 as usize).collect(),
        Some(Step::Split(split)) => [used(&split.exact), used(&split.longer)].concat(),
        Some(Step::Replies(replies)) => replies.iter().flat_map(|(_, proof)| used(proof)).collect(),
        _ => Vec::new(),
    }
}
