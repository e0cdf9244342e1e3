//! A certificate's proof as pages of HTML, each of which is written only when it is asked for.

use itertools::Itertools;
use mbd_certificate::theorem::{Case, Step, Theorem};
use mbd_core::{Bias, Skip, Variant};
use mbd_engine::{Error, Induction, Place};

use super::argument::Argument;
use super::claim::statement;
use super::document::{Block, Kind, paragraph};
use super::figure::Figure;
use super::lines::Library;
use super::outline::Outline;
use super::set_up::Means;
use super::start::{Placed, Start, open_cases};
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
        let logarithms = open_cases(self.0.theorems()).any(|(_, case)| case.log.is_some());
        let means = Means { follows_file: true, twists: false, logarithms };
        let mut blocks =
            set_up::terms(Variant::new(game, motif.count, Bias::default(), Skip::None), means);
        blocks.extend(set_up::motif(motif));
        html::blocks(&blocks)
    }

    /// How each theorem comes down to finite checks and lemmas.
    pub fn start(&self) -> Result<String, Error> {
        let (theorems, motif) = (self.0.theorems(), self.0.motif());
        let cases = theorems.iter().flat_map(|theorem| &theorem.cases);
        let mut library = self.library(cases.flat_map(|case| used(&case.proof)));
        let as_shape = |(theorem, case): (&Theorem, &Case)| {
            let start = self.0.start(theorem, case);
            let (shape, places) = start.map_err(|why| Error::Rejected(why.to_string()))?;
            let place = |(column, row)| Place { column: column as i32, row };
            Ok((shape, places.into_iter().map(place).collect()))
        };
        let starts = open_cases(theorems).map(as_shape).collect::<Result<Vec<Placed>, Error>>()?;
        let first_figure = self.0.shapes().len();
        let figures =
            starts.iter().zip(open_cases(theorems)).map(|((shape, places), (_, case))| {
                Figure::new(motif, shape, places).starting_at(case.n)
            });
        library.figures.extend((first_figure..).zip(figures));
        let outline = &Outline::as_in_file(&library, first_figure..first_figure + starts.len());
        let proof = &mut |figure, _: &str| {
            Argument::new(&library, outline, figure, None).proof(String::new())
        };
        let opening = "$G_{n}$ is a theorem's graph. Its rows are $a$, $b$ and so on, and $b_{3}$ \
                       is in column $3$.";
        let mut blocks = vec![Block::Section("The start"), paragraph(opening)];
        blocks.extend(Start { library: &library, outline, first_figure }.of(theorems, proof));
        Ok(html::blocks(&blocks))
    }

    /// A lemma with its picture and its proof, if there is one of this number.
    pub fn lemma(&self, number: usize) -> Option<String> {
        let own = number.checked_sub(1)?;
        let library =
            &self.library(used(&self.0.shapes().get(own)?.proof).into_iter().chain([own]));
        let (figure, outline) = (&library.figures[&own], &Outline::as_in_file(library, [own]));
        let claim = vec![paragraph(statement(figure)), Block::Picture(figure.picture())];
        let proof = Argument::new(library, outline, own, None).proof(String::new());
        Some(html::blocks(&[Block::Claim(Kind::Lemma, number, claim), Block::Proof(proof)]))
    }

    fn library(&self, shapes: impl Iterator<Item = usize>) -> Library<'a> {
        let figure = |number: usize| {
            let (motif, shape) = (self.0.motif(), &self.0.shapes()[number]);
            (number, Figure::new(motif, shape, &placing::places(motif, shape)))
        };
        Library { figures: shapes.unique().map(figure).collect(), finite: self.0.lemmas() }
    }
}

/// The shapes that a proof uses.
fn used(proof: &[Step]) -> Vec<usize> {
    match proof.last() {
        Some(Step::Use(parts)) => parts.shapes.iter().map(|shape| shape.0 as usize).collect(),
        last => last.into_iter().flat_map(Step::branches).flat_map(|proof| used(proof)).collect(),
    }
}
