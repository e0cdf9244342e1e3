//! From the graphs to the lemmas: the finite cases of each theorem, and its open ones.

use std::collections::HashMap;

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Case, Motif, Shape, Theorem};
use mbd_core::text::label_list;
use mbd_engine::{Error, Game, Place, Player, Strip};

use super::claim::{conclusion, hypothesis, statement};
use super::document::{Block, Kind, Prose, Span, paragraph, prose};
use super::figure::{Figure, minimal};
use super::lines::{End, Library};
use super::outline::Outline;
use super::short_cases::ranges;

/// A shape, with the places of its vertices.
pub type Placed = (Shape, Vec<Place>);

/// In the order of the file.
pub fn open_cases(theorems: &[Theorem]) -> impl Iterator<Item = (&Theorem, &Case)> {
    let all =
        theorems.iter().flat_map(|theorem| theorem.cases.iter().map(move |case| (theorem, case)));
    all.filter(|(_, case)| case.run.is_some())
}

/// The graph's own labels: for one column, or for all vertices if it has a fixed part.
pub fn legend(theorem: &Theorem, case: &Case, figure: &Figure) -> Block {
    let has_fixed_part = theorem.strip.as_ref().is_some_and(|strip| !strip.fixed.is_empty());
    let first_column = figure.shape.runs[0].0.iter().copied().take(figure.motif.rows.into());
    let vertices = first_column.chain(figure.loose().filter(|_| has_fixed_part));
    let mut text = match has_fixed_part {
        true => prose(format!("In the labels of $G_{{{}}}$", case.n)),
        false => prose("In the labels of $G_{n}$"),
    };
    for (vertex, v) in vertices.map(|v| (figure.vertex(v).at(&figure.least), v)).sorted() {
        let label = label_list([&case.labels[usize::from(v)]]);
        text = text + &format!(", ${vertex}$ is ")[..] + Span::Name(label);
    }
    let rest = match has_fixed_part {
        true => {
            let [left, right] = figure.extent(&figure.runs[0]);
            format!(
                ". In $G_{{n}}$, the columns ${left}$ to ${right}$ are a run, along which the labels count on."
            )
        }
        false => ", and so on along each row.".to_owned(),
    };
    Block::Paragraph(text + &rest[..])
}

/// How each theorem comes down to finite checks and lemmas.
pub struct Start<'a> {
    pub library: &'a Library<'a>,
    pub outline: &'a Outline,
    /// That of the first open case. The others follow it.
    pub first_figure: usize,
}

impl Start<'_> {
    /// `prove` gives the proof of a figure, which has some name.
    pub fn of(
        &self,
        theorems: &[Theorem],
        prove: &mut dyn FnMut(usize, &str) -> Vec<Block>,
    ) -> Vec<Block> {
        let (mut blocks, mut figures, mut pictured) = (Vec::new(), self.first_figure.., 0);
        let mut drawn = HashMap::new();
        for (theorem, number) in theorems.iter().zip(1..).filter(|(it, _)| !it.cases.is_empty()) {
            let (open, single): (Vec<_>, Vec<_>) =
                theorem.cases.iter().partition(|case| case.run.is_some());
            let (mut brief, mut long) = (Vec::<Prose>::new(), Vec::new());
            if !single.is_empty() {
                let lengths = ranges(single.iter().map(|case| case.n));
                let which = if open.is_empty() {
                    "the values"
                } else {
                    "the bounds that do not follow below"
                };
                brief.push(prose(format!("For {lengths}, {which} are finite checks.")));
            }
            let open = open.into_iter().zip(&mut figures);
            for (_, key) in open.sorted_by_key(|(case, _)| (case.hero, case.n)) {
                let figure = &self.library.figures[&key];
                if self.is_brief(key) {
                    let text =
                        prose(format!("For {}, {}. ", hypothesis(figure), conclusion(figure)));
                    if let [Block::Paragraph(why)] = &prove(key, "")[..] {
                        brief.push(Prose([text.0, why.0.clone()].concat()));
                    }
                    continue;
                }
                pictured += 1;
                let mut claim = match *drawn.entry(figure.position()).or_insert(pictured) {
                    first if first < pictured => vec![paragraph(format!(
                        "The position of $G_{{n}}$ is drawn in Case {first}."
                    ))],
                    _ => vec![
                        paragraph("This is the position of $G_{n}$."),
                        Block::Picture(figure.picture()),
                    ],
                };
                claim.push(paragraph(statement(figure)));
                long.push(Block::Claim(Kind::Case, pictured, claim));
                long.push(Block::Proof(prove(key, &format!("Case {pictured}"))));
            }
            let first = theorem.first.title();
            let opening =
                format!("*Theorem {number}*, in which {first} starts, is made of these parts.");
            blocks.extend([paragraph(opening), Block::List(brief)].into_iter().chain(long));
        }
        blocks
    }

    /// Whether a case's proof is one comparison with lemmas, which needs no picture.
    fn is_brief(&self, figure: usize) -> bool {
        let [line] = &self.outline.proofs[&figure][..] else { return false };
        line.moves.is_empty() && matches!(&line.end, End::Parts(parts) if parts.finite.is_none())
    }
}

/// An open case's starting position, with the places of its vertices.
pub fn as_shape(
    strip: &Strip,
    motif: &Motif,
    (game, mover): (Game, Player),
    case: &Case,
) -> Result<Placed, Error> {
    let (graph, places) = (strip.build(case.n.into())?, strip.places(case.n.into())?);
    let listed = case.labels.iter().filter_map(|label| graph.vertex(label)).collect_vec();
    let number = |&v: &usize| listed.iter().position(|&other| other == v).map(|v| v as u8);
    let runs = Vec::from_iter(case.run.clone());
    let shifts = runs
        .iter()
        .flat_map(|run| (0..run.0.len()).step_by(motif.rows.into()).map(|start| &run.0[start..]));
    let carried = shifts.cartesian_product(&motif.sets).filter_map(|(columns, cells)| {
        let set = cells.0.iter().map(|&cell| columns.get(usize::from(cell)).copied());
        set.sorted().collect::<Option<Vec<u8>>>()
    });
    let carried = carried.collect_vec();
    let position = graph.position(game)?;
    let sets =
        position.sets().iter().map(|set| set.iter().filter_map(number).sorted().collect_vec());
    let sets = minimal(sets.collect());
    let Case { hero, bound, rise, ref proof, step, .. } = *case;
    let shape = Shape {
        sets: sets.into_iter().filter(|set| !carried.contains(set)).map(Vertices).collect(),
        runs,
        period: step.unwrap_or(1),
        mover,
        hero,
        bound,
        rise,
        log: case.log.clone(),
        proof: proof.clone(),
    };
    let place = |place: mbd_graphs::Place| Place { column: place.column as i32, row: place.row };
    Ok((shape, listed.iter().map(|&v| place(places[v])).collect()))
}
