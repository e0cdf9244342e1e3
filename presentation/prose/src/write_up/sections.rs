//! The whole document: the statement, the method, the start of the induction, and its lemmas.

use mbd_certificate::TheoremReader;
use mbd_certificate::theorem::{self, Motif};
use mbd_engine::{Error, Game, StripProblem, Theorems};

use super::argument::{Argument, Numbering, claim};
use super::document::{Block, Kind, Span, paragraph, prose};
use super::figure::Figure;
use super::lines::Library;
use super::start::{Start, as_shape, legend};
use super::{set_up, statement};
use crate::phrases::count;
use crate::statement::Statement;

pub fn all(
    problem: &StripProblem,
    found: &Theorems,
    statements: &[Statement],
) -> Result<Vec<Block>, Error> {
    let total = if problem.variant.game == Game::Total { "total " } else { "" };
    let title = prose(format!("The Maker-Breaker {total}domination game on "));
    let mut blocks = vec![
        Block::Title(title + Span::Name(problem.strip.to_string())),
        paragraph(format!(
            "This proof was found by mbd {}, and its checker has accepted it. Beside what is \
             written here, it rests on {} about single positions.",
            env!("CARGO_PKG_VERSION"),
            count(found.lemmas, "finite check"),
        )),
        Block::Section("The statement"),
    ];
    blocks
        .extend(statements.first().map(|one| statement::setting(&problem.strip, one)).transpose()?);
    blocks.extend(statements.iter().zip(1..).flat_map(|(one, n)| statement::theorem(one, n)));

    let open =
        found.theorems.iter().flat_map(|theorem| &theorem.cases).find(|case| case.run.is_some());
    let Some((motif, open)) = found.motif.as_ref().zip(open) else {
        let only = "Each value that is stated is a finite check. No induction is used.";
        blocks.extend([Block::Section("The proof"), paragraph(only)]);
        return Ok(blocks);
    };
    blocks.extend(set_up::terms(problem.variant));
    blocks.extend(set_up::motif(motif));
    blocks.push(legend(&problem.strip, open)?);

    let (library, mut numbering) = (library(motif, found)?, Numbering::default());
    blocks.push(Block::Section("The start"));
    let as_shape = &|theorem: &theorem::Theorem, case: &theorem::Case| {
        as_shape(&problem.strip, motif, (theorem.game, theorem.first), case)
    };
    let mut start = Start { as_shape, motif, library: &library, cases: 0 };
    for (theorem, number) in found.theorems.iter().zip(1..) {
        blocks.extend(start.of(theorem, number, &mut numbering)?);
    }
    blocks.extend((!numbering.shapes.is_empty()).then_some(Block::Section("The lemmas")));
    let mut number = 0;
    while let Some(&shape) = numbering.shapes.get(number) {
        number += 1;
        let (figure, library, numbering) = (&library.figures[&shape], &library, &mut numbering);
        let claim = claim((Kind::Lemma, number), "this position", figure);
        blocks.extend([claim, Block::Proof(Argument { library, figure, numbering }.proof())]);
    }
    Ok(blocks)
}

pub fn library<'a>(motif: &'a Motif, found: &'a Theorems) -> Result<Library<'a>, Error> {
    let unreadable = |why| Error::Rejected(format!("the proof: {why}"));
    let mut finite = Vec::new();
    let certificate = found.certificate.as_deref().unwrap_or_default();
    for line in TheoremReader::new(certificate).map_err(unreadable)? {
        if let theorem::Line::Lemma(lemma) = line.map_err(unreadable)? {
            finite.push(lemma.bound.into());
        }
    }
    let figures = found.shapes.iter().map(|(shape, places)| Figure::new(motif, shape, places));
    Ok(Library { figures: figures.enumerate().collect(), finite })
}
