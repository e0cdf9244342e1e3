//! The whole document: the statement, the idea, the method, the induction, and an appendix.

use std::collections::HashMap;

use mbd_certificate::TheoremReader;
use mbd_certificate::theorem::{self, Motif};
use mbd_engine::{Error, Game, StripProblem, Theorems};

use super::argument::{Argument, claim, conclusion, hypothesis};
use super::document::{Block, Kind, Span, paragraph, prose};
use super::figure::Figure;
use super::lines::Library;
use super::outline::Outline;
use super::start::{Start, as_shape, legend};
use super::{idea, set_up, statement};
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
    // A draft shows which lemmas are needed, and how they use one another.
    let library = &library(motif, found)?;
    let mut draft = Outline::new(first_with_statement(library));
    proof(problem, found, (motif, library), &mut draft)?;
    let outline = &mut draft.ordered();
    blocks.extend(idea::of(library, outline));
    blocks.extend(set_up::terms(problem.variant, "later"));
    blocks.extend(set_up::motif(motif));
    blocks.push(legend(&problem.strip, open)?);
    blocks.extend(proof(problem, found, (motif, library), outline)?);
    Ok(blocks)
}

/// For each shape, the first that is stated in the same words and with the same picture.
fn first_with_statement(library: &Library) -> Vec<usize> {
    let mut seen = HashMap::new();
    let first = |(&shape, figure): (&usize, &Figure)| {
        let words = (hypothesis(figure), figure.shape.mover, conclusion(figure));
        *seen.entry((words, figure.picture())).or_insert(shape)
    };
    library.figures.iter().map(first).collect()
}

/// The start, the lemmas and the appendix.
fn proof(
    problem: &StripProblem,
    found: &Theorems,
    (motif, library): (&Motif, &Library),
    outline: &mut Outline,
) -> Result<Vec<Block>, Error> {
    let (mut blocks, mut appendix) = (vec![Block::Section("The start")], Vec::new());
    let as_shape = &|theorem: &theorem::Theorem, case: &theorem::Case| {
        as_shape(&problem.strip, motif, (theorem.game, theorem.first), case)
    };
    let mut start = Start { as_shape, motif, library, cases: 0 };
    for (theorem, number) in found.theorems.iter().zip(1..) {
        blocks.extend(start.of(theorem, number, outline)?);
    }
    blocks.extend((!outline.shapes.is_empty()).then_some(Block::Section("The lemmas")));
    let mut number = 0;
    while let Some(&shape) = outline.shapes.get(number) {
        number += 1;
        outline.proving = Some(shape);
        let figure = &library.figures[&shape];
        let claim = claim((Kind::Lemma, number), "this position", figure);
        blocks.extend([claim, Block::Proof(Argument { library, figure, outline }.proof())]);
        if !outline.routine.is_empty() {
            appendix.push(paragraph(format!("The other moves in the proof of @{number}@.")));
            appendix.append(&mut outline.routine);
        }
    }
    outline.proving = None;
    blocks.extend((!appendix.is_empty()).then_some(Block::Section("Appendix: routine cases")));
    blocks.extend(appendix);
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
