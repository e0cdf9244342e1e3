//! Replies that a rotation or a reflection of a figure maps to others.
//!
//! A symmetry is verified on the columns as expressions, so it holds for every length. A reply is
//! left out only if its image is answered at every length at which the reply is.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::figure::{Figure, Run};
use super::linear::{Linear, Values};
use super::lines::{End, Line, Symmetry};
use super::picture::{Slot, Vertex};

/// Sets of columns and rows.
type Sets = BTreeSet<BTreeSet<(Linear, usize)>>;

/// Leaves out the replies that others stand for, and says why if there are any.
pub fn merge(figure: &Figure, line: &mut Line) -> Option<Symmetry> {
    let ([run], [], End::Replies(replies)) = (&figure.runs[..], &line.moves[..], &mut line.end)
    else {
        return None;
    };
    let symmetry = symmetry(figure, run)?;
    let image = |column: &Linear| match &symmetry {
        Symmetry::Rotation(first) => first.clone(),
        Symmetry::Reflection(sum) => sum.clone() - column,
    };
    let (variable, period) = (run.variable, figure.shape.period);
    // Past this length, no condition of a line changes.
    let last = replies.iter().map(|reply| reply.least[&variable]).max()? + i64::from(period);
    let is_needed = |reply: &Line| {
        let (own, least) = (&reply.moves[0].vertex, reply.least[&variable]);
        let image = Vertex { column: image(&own.column), row: own.row };
        let answers = replies.iter().filter(|other| other.moves[0].vertex == image).collect_vec();
        let mut lengths =
            (least..=if reply.has_runs { last } else { least }).step_by(period.into());
        let is_answered = |length| {
            let values: Values = [(variable, length)].into();
            answers.iter().any(|answer| answer.least.len() == 1 && answer.holds(&values))
        };
        // An image is counted from the left, and so is itself never left out.
        let is_from_left = image.column == Linear::number(image.column.constant);
        *own == image || !is_from_left || !lengths.all(is_answered)
    };
    let needed = replies.iter().map(is_needed).collect_vec();
    let mut each = needed.iter();
    replies.retain(|_| each.next() == Some(&true));
    needed.contains(&false).then_some(symmetry)
}

fn symmetry(figure: &Figure, run: &Run) -> Option<Symmetry> {
    let picture = figure.picture();
    let column = |slot: usize| match &picture.slots[slot] {
        Slot::Column(column) => Some(column.clone()),
        Slot::Dots | Slot::Gap => None,
    };
    let fixed =
        picture.sets.iter().map(|set| set.iter().map(|&(x, y)| Some((column(x)?, y))).collect());
    let fixed = fixed.collect::<Option<Sets>>()?;
    let slots = &picture.runs[0].0;
    let (first, last) = (column(*slots.start())?, column(*slots.end())?);

    // Each set of the motif, with its last column. They begin in column 0.
    let mut motif = Vec::new();
    for cells in &figure.motif.sets {
        let cell = |&cell: &u8| {
            (i64::from(cell / figure.motif.rows), usize::from(cell % figure.motif.rows))
        };
        let cells = cells.0.iter().map(cell).collect::<BTreeSet<_>>();
        let (0, width) = (cells.first()?.0, cells.last()?.0) else { return None };
        motif.push((cells, width));
    }

    let round = |x: i64| if x > 0 { Linear::number(x) } else { run.length.clone() + x };
    let closing = motif.iter().flat_map(|(cells, width)| {
        (0..*width).map(move |back| cells.iter().map(|&(x, y)| (round(x - back), y)).collect())
    });
    if first == Linear::number(1) && fixed == closing.collect::<Sets>() {
        return Some(Symmetry::Rotation(first));
    }

    let sum = first + &last;
    let mirrored =
        |set: &BTreeSet<(Linear, usize)>| set.iter().map(|(x, y)| (sum.clone() - x, *y)).collect();
    let has_mirror = |(cells, width): &(BTreeSet<(i64, usize)>, i64)| {
        motif.contains(&(cells.iter().map(|&(x, y)| (width - x, y)).collect(), *width))
    };
    if !motif.iter().all(has_mirror) || fixed != fixed.iter().map(mirrored).collect::<Sets>() {
        return None;
    }
    Some(Symmetry::Reflection(sum))
}
