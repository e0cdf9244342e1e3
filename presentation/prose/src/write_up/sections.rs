//! The whole document: the statement, the idea, the method, the induction, and an appendix.

use itertools::Itertools;
use mbd_certificate::theorem::{self, Motif};
use mbd_certificate::{Lemma, TheoremReader};
use mbd_engine::{Error, Game, StripProblem, Theorems};

use super::argument::Argument;
use super::checks::Checks;
use super::document::{Block, Kind, Prose, Span, paragraph, prose};
use super::figure::Figure;
use super::lines::{Library, Line};
use super::outline::Outline;
use super::set_up::Means;
use super::start::{Placed, Start, as_shape, legend, open_cases};
use super::{claim, idea, set_up, short_cases, statement};
use crate::phrases::count;
use crate::statement::Statement;

pub fn all(
    problem: &StripProblem,
    found: &Theorems,
    statements: &[Statement],
) -> Result<Vec<Block>, Error> {
    let (strip, rules) = (&problem.strip, problem.variant.rules);
    let mut blocks = vec![Block::Section("The statement")];
    blocks.extend(statements.first().map(|one| statement::setting(strip, one)).transpose()?);
    blocks.extend(statements.iter().zip(1..).flat_map(|(one, n)| statement::theorem(one, n)));

    let mut text = Text { checks: Checks::new(rules), routine: Vec::new(), short: Vec::new() };
    for (theorem, number) in found.theorems.iter().zip(1..) {
        let items = short_cases::of_theorem((strip, rules), theorem, &mut text.checks)?;
        text.list(&format!("*Theorem {number}*, in the graph's own labels."), items);
    }
    if let Some((motif, (theorem, case))) =
        found.motif.as_ref().zip(open_cases(&found.theorems).next())
    {
        let (lemmas, starts) = (lemmas(found)?, starts(problem, found, motif)?);
        let library = &library(motif, found, &lemmas, &starts);
        let cases = (found.shapes.len()..library.figures.len()).collect_vec();
        let outline = &Outline::new(library, &cases);
        blocks.extend(idea::of(library, outline));
        let mut used =
            outline.proofs.values().flatten().flat_map(Line::branches).flat_map(Line::used);
        let means = Means {
            follows_file: false,
            twists: used.any(|used| used.is_twisted),
            logarithms: outline.proofs.keys().any(|key| library.figures[key].shape.log.is_some()),
        };
        blocks.extend(set_up::terms(problem.variant, means));
        blocks.extend(set_up::motif(motif));
        blocks.push(legend(theorem, case, &library.figures[&cases[0]]));
        blocks.extend(text.induction(found, library, outline));
    } else {
        let only = "Each value that is stated is a finite check. No induction is used.";
        blocks.extend([
            Block::Section("The proof"),
            paragraph(only),
            set_up::position(problem.variant),
        ]);
    }

    let Text { checks, routine, short } = text;
    let rules = checks.rules.iter().unique().map(prose).collect_vec();
    let rules = Vec::from_iter((!rules.is_empty()).then_some(Block::List(rules)));
    for (title, body) in [
        ("Appendix: routine moves", routine),
        ("Appendix: finite checks", short),
        ("Appendix: the terms in reasons", rules),
    ] {
        blocks.extend((!body.is_empty()).then_some(Block::Section(title)).into_iter().chain(body));
    }
    Ok(opening(problem, found, checks.unshown).into_iter().chain(blocks).collect())
}

fn opening(problem: &StripProblem, found: &Theorems, unshown: usize) -> [Block; 2] {
    let total = if problem.variant.game == Game::Total { "total " } else { "" };
    let title = prose(format!("The Maker-Breaker {total}domination game on "));
    let rest = match unshown {
        0 => "Every step of it is written here.".to_owned(),
        _ => format!(
            "Beside what is written here, it rests on {} for which no short reason was found. The \
             certificate proves all finite checks by a case analysis of {}.",
            count(unshown, "finite check"),
            count(found.lemmas, "position"),
        ),
    };
    let version = env!("CARGO_PKG_VERSION");
    [
        Block::Title(title + Span::Name(problem.strip.to_string())),
        paragraph(format!(
            "This proof was found by mbd {version}, and its checker has accepted it. {rest}"
        )),
    ]
}

/// What the proofs leave to the appendix.
struct Text {
    checks: Checks,
    routine: Vec<Block>,
    short: Vec<Block>,
}

impl Text {
    fn list(&mut self, heading: &str, items: Vec<Prose>) {
        if !items.is_empty() {
            self.short.extend([paragraph(heading), Block::List(items)]);
        }
    }

    /// The proof of the figure that has this name.
    fn proof(
        &mut self,
        (library, outline): (&Library, &Outline),
        figure: usize,
        name: &str,
        opening: String,
    ) -> Vec<Block> {
        let mut argument = Argument::new(library, outline, figure, Some(&mut self.checks));
        let (proof, routine) = (argument.proof(opening), argument.routine);
        if !routine.is_empty() {
            self.routine.push(paragraph(format!("The other moves in the proof of {name}.")));
            self.routine.extend(routine);
        }
        let (lines, figure) = (&outline.proofs[&figure], &library.figures[&figure]);
        let items = short_cases::of_figure(figure, lines, &mut self.checks);
        self.list(&format!("{name}."), items);
        proof
    }

    /// The start and the lemmas.
    fn induction(&mut self, found: &Theorems, library: &Library, outline: &Outline) -> Vec<Block> {
        let proof =
            &mut |figure, name: &str| self.proof((library, outline), figure, name, String::new());
        let start = Start { library, outline, first_figure: found.shapes.len() };
        let mut blocks = vec![Block::Section("The start")];
        blocks.extend(start.of(&found.theorems, proof));
        for (index, shapes) in outline.lemmas.iter().enumerate() {
            if index == outline.main {
                let why = "These lemmas are needed only where a run of an earlier position has one \
                           of its least lengths, and so has become a finite part beside another run.";
                blocks.extend([Block::Section("Appendix: lemmas for short runs"), paragraph(why)]);
            } else if index == 0 {
                blocks.push(Block::Section("The lemmas"));
            }
            let figures = shapes.iter().map(|shape| &library.figures[shape]);
            let smallest = figures.min_by_key(|figure| figure.size()).expect("a lemma has a shape");
            let stated = |&shape: &usize| {
                let statement = claim::statement(&library.figures[&shape]);
                paragraph(format!("{} {statement}", outline.part(shape)).trim_start())
            };
            let position = [paragraph("Take this position."), Block::Picture(smallest.picture())];
            let claim = position.into_iter().chain(shapes.iter().map(stated)).collect();
            let proof = |&shape: &usize| {
                let opening = format!("{} ", outline.part(shape)).trim_start().to_owned();
                self.proof((library, outline), shape, &outline.cite(shape), opening)
            };
            let proofs = shapes.iter().flat_map(proof).collect();
            blocks.extend([Block::Claim(Kind::Lemma, index + 1, claim), Block::Proof(proofs)]);
        }
        blocks
    }
}

/// The certificate's lemmas about ordinary positions, without their proofs.
pub fn lemmas(found: &Theorems) -> Result<Vec<Lemma>, Error> {
    let unreadable = |why| Error::Rejected(format!("the proof: {why}"));
    let (mut lemmas, certificate) = (Vec::new(), found.certificate.as_deref().unwrap_or_default());
    for line in TheoremReader::new(certificate).map_err(unreadable)? {
        if let theorem::Line::Lemma(lemma) = line.map_err(unreadable)? {
            lemmas.push(Lemma { proof: Vec::new(), ..lemma });
        }
    }
    Ok(lemmas)
}

/// The starting position of each open case.
pub fn starts(
    problem: &StripProblem,
    found: &Theorems,
    motif: &Motif,
) -> Result<Vec<Placed>, Error> {
    let start = |(theorem, case): (&theorem::Theorem, _)| {
        as_shape(&problem.strip, motif, (theorem.game, theorem.first), case)
    };
    open_cases(&found.theorems).map(start).collect()
}

/// The figures of the shapes, and after them those of the open cases.
pub fn library<'a>(
    motif: &'a Motif,
    found: &'a Theorems,
    finite: &'a [Lemma],
    starts: &'a [Placed],
) -> Library<'a> {
    let figure = |(shape, places): &'a Placed| Figure::standard(motif, shape, places);
    let starts = starts.iter().zip(open_cases(&found.theorems));
    let starts = starts
        .map(|((shape, places), (_, case))| Figure::new(motif, shape, places).starting_at(case.n));
    Library { figures: found.shapes.iter().map(figure).chain(starts).enumerate().collect(), finite }
}
