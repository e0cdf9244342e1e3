//! From the graphs to the lemmas: the finite cases of each theorem, and its open ones.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Case, Motif, Shape, Step, Theorem};
use mbd_core::text::label_list;
use mbd_engine::{Error, Game, Place, Player, Strip};

use super::argument::{Argument, claim, conclusion, hypothesis};
use super::document::{Block, Kind, Prose, Span, paragraph, prose};
use super::figure::Figure;
use super::linear::Linear;
use super::lines::Library;
use super::outline::Outline;
use super::picture::Vertex;
use crate::phrases::listed;

/// A shape, with the places of its vertices.
type Placed = (Shape, Vec<Place>);

/// The graph's own labels for one column.
pub fn legend(strip: &Strip, case: &Case) -> Result<Block, Error> {
    let (graph, places) = (strip.build(case.n.into())?, strip.places(case.n.into())?);
    let columns = places.iter().zip(graph.labels()).sorted().collect_vec();
    let mut columns = columns.chunk_by(|a, b| a.0.column == b.0.column);
    let whole = columns.find(|column| column.len() == strip.rows()).unwrap_or_default();
    let mut text = prose("In the labels of $G_{n}$");
    for (place, label) in whole {
        let vertex = Vertex { row: place.row, column: Linear::number(place.column as i64 + 1) };
        text = text + &format!(", ${vertex}$ is ")[..] + Span::Name(label_list([label]));
    }
    Ok(Block::Paragraph(text + ", and so on along each row."))
}

/// How each theorem comes down to finite checks and lemmas.
pub struct Start<'a> {
    pub as_shape: &'a dyn Fn(&Theorem, &Case) -> Result<Placed, Error>,
    pub motif: &'a Motif,
    pub library: &'a Library<'a>,
    /// Those so far that have a picture.
    pub cases: usize,
}

impl Start<'_> {
    pub fn of(
        &mut self,
        theorem: &Theorem,
        number: usize,
        outline: &mut Outline,
    ) -> Result<Vec<Block>, Error> {
        let (open, single): (Vec<_>, Vec<_>) =
            theorem.cases.iter().partition(|case| case.run.is_some());
        let (mut brief, mut long) = (Vec::<Prose>::new(), Vec::new());
        if !single.is_empty() {
            let lengths = ranges(single.iter().map(|case| case.n));
            let which =
                if open.is_empty() { "the values" } else { "the bounds that do not follow below" };
            brief.push(prose(format!("For {lengths}, {which} are finite checks.")));
        }
        // Those that need no picture come first, so that the lemmas are met in their order.
        let is_brief = |case: &Case| matches!(case.proof[..], [Step::Use(_)]);
        for case in open.into_iter().sorted_by_key(|case| (!is_brief(case), case.hero, case.n)) {
            let (shape, places) = (self.as_shape)(theorem, case)?;
            let figure = &Figure::new(self.motif, &shape, &places).starting_at(case.n);
            let proof = Argument { library: self.library, figure, outline }.proof();
            if let (true, [Block::Paragraph(why)]) = (is_brief(case), &proof[..]) {
                let text = prose(format!("For {}, {}. ", hypothesis(figure), conclusion(figure)));
                brief.push(Prose([text.0, why.0.clone()].concat()));
            } else {
                self.cases += 1;
                long.push(claim((Kind::Case, self.cases), "$G_{n}$", figure));
                long.push(Block::Proof(proof));
            }
        }
        if theorem.cases.is_empty() {
            return Ok(Vec::new());
        }
        let first = theorem.first.title();
        let opening =
            format!("*Theorem {number}*, in which {first} starts, is made of these parts.");
        Ok([paragraph(opening), Block::List(brief)].into_iter().chain(long).collect())
    }
}

/// Such as `$1 ≤ n ≤ 4$ and $n = 7$`.
fn ranges(lengths: impl Iterator<Item = u16>) -> String {
    let lengths = lengths.sorted().dedup().collect_vec();
    listed(lengths.chunk_by(|a, b| a + 1 == *b).map(|range| match range {
        [first, .., last] => format!("${first} ≤ n ≤ {last}$"),
        _ => format!("$n = {}$", range[0]),
    }))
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
    let sets = sets.unique().collect_vec();
    let contains = |set: &[u8], other: &[u8]| set != other && other.iter().all(|v| set.contains(v));
    let is_fixed =
        |set: &&Vec<u8>| !carried.contains(set) && !sets.iter().any(|other| contains(set, other));
    let Case { hero, bound, rise, ref proof, step, .. } = *case;
    let shape = Shape {
        sets: sets.iter().filter(is_fixed).cloned().map(Vertices).collect(),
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
