//! The families of version 2, which are known only by name: their marks, and their open cases.

use std::collections::BTreeSet;

use mbd_certificate::theorem::{Case, Theorem};

use super::cases::{Lie, Start};
use super::family::{Budget, Member, Place};
use super::runs::Position;
use crate::names::{Room, Strip, Vertex};
use crate::rejection::{Result, need, reject};

/// What a label has before the number of its column, and after it.
type Row<'a> = (&'a str, &'a str);

/// The graph at n, and the vertex of each of the theorem's marks.
pub fn member(
    (strip, theorem): (&Strip, &Theorem),
    room: Room,
    n: usize,
) -> Result<(Member, Vec<usize>)> {
    let graph = strip.graph(room, n).map_err(Member::unbuilt(n))?;
    let split = Vec::from_iter(graph.vertices.iter().map(row_and_column));
    let rows = Vec::from_iter(BTreeSet::from_iter(split.iter().map(|&(row, _)| row)));
    let place = |&(row, column)| Place { column, row: rows.partition_point(|&r| r < row) };
    let places = Vec::from_iter(split.iter().map(place));

    let (mut marks, mut named) = (Member::own_marks(&graph), Vec::new());
    let labels = [&theorem.dominator, &theorem.staller, &theorem.dominated];
    for (kind, labels) in marks.iter_mut().zip(labels) {
        for label in labels {
            let place = place_of_mark(label, &rows, n)?;
            let Some(v) = places.iter().position(|&at| Some(at) == place) else {
                reject!("the mark {label:?} is no vertex at n = {n}")
            };
            kind.insert(v);
            named.push(v);
        }
    }
    Ok((Member::checked((graph, places, marks), theorem.game, n)?, named))
}

fn row_and_column(vertex: &Vertex) -> (Row<'_>, usize) {
    let digits = vertex.column.clone().expect("each vertex of a strip has a column");
    let column = vertex.label[digits.clone()].parse().expect("a column is written as a number");
    ((&vertex.label[..digits.start], &vertex.label[digits.end..]), column)
}

/// The place that a mark names. It fits one row only, so its meaning cannot change with n.
fn place_of_mark(label: &str, rows: &[Row], n: usize) -> Result<Option<Place>> {
    let number = |digits: &str| {
        let is_plain = digits.len() <= 5 && digits.bytes().all(|c| c.is_ascii_digit());
        digits.parse::<usize>().ok().filter(|_| is_plain)
    };
    let mut readings = rows.iter().enumerate().filter_map(|(row, (before, after))| {
        let text = label.strip_prefix(before)?.strip_suffix(after)?;
        let column = match text.strip_prefix("n-") {
            Some(digits) => n.checked_sub(number(digits)?),
            None if text == "n" => Some(n),
            None => Some(number(text).filter(|column| column.to_string() == text)?),
        };
        Some(column.map(|column| Place { column, row }))
    });
    let place = readings.next().flatten();
    need!(readings.next().is_none(), "the mark {label:?} fits more than one row");
    Ok(place)
}

/// Compares instances of an open case with their graphs, until both must repeat.
pub fn open_case(
    family: (&Strip, &Theorem),
    case: &Case,
    (start, lie): (&Start, &Lie),
    budget: &mut Budget,
) -> Result {
    let (limit, step) = (Room::OPEN_CASE.order(), start.position.period);
    let last = (8 * family.0.reach.min(limit) + 2 * start.position.motif.span).div_ceil(step) + 1;
    let rows = BTreeSet::from_iter(start.member.places.iter().map(|place| place.row)).len();
    let order_at = |e| start.vertices.len() + e * step * rows;
    need!(order_at(last) <= limit, "it calls for a graph of more than {limit} vertices");
    (1..=last).try_for_each(|e| budget.spend(order_at(e)))?;
    let (_, marked) = member(family, Room::CLAIM, case.n.into())?;
    (0..=last).try_for_each(|e| {
        let n = usize::from(case.n) + e * step;
        let (longer, named) = member(family, Room::OPEN_CASE, n)?;
        let stays = |(&short, &long): (&usize, &usize)| {
            let stays = lie.moved(start.member.places[short], e * step) == longer.places[long];
            need!(stays, "the mark on {:?} moves with n", start.member.graph.vertices[short].label);
            Ok(())
        };
        let marks = marked.iter().zip(&named).try_for_each(stays);
        let laid = marks.and_then(|()| lay(start, e * step, &longer));
        laid.map_err(|r| r.within(format!("at n = {n}")))
    })
}

/// Requires that the instance with so many new columns be the game on a longer graph.
fn lay(start: &Start, added: usize, member: &Member) -> Result {
    let Position { motif, fixed, tracks, size, .. } = &start.position;
    let laid = start.laid_on(added, member)?;
    let on_graph = |v: u8| laid[usize::from(v)];
    let mut ours: Vec<Vec<_>> =
        fixed.iter().map(|set| set.iter().map(on_graph).collect()).collect();
    let mut track = Vec::from_iter(tracks[0].iter().copied().map(on_graph));
    let port = motif.span * motif.rows;
    track.splice(port..port, laid[*size..].iter().copied());
    motif.each_carried(&track, |_, from, cells| {
        ours.push(cells.iter().map(|&cell| from[usize::from(cell)]).collect());
    });
    let theirs = member.sets();
    for (large, small, [whose, other]) in
        [(&ours, &theirs, ["instance", "graph"]), (&theirs, &ours, ["graph", "instance"])]
    {
        if let Some(set) = containing_none(member.places.len(), large, small) {
            let labels = Vec::from_iter(set.iter().map(|&v| &member.graph.vertices[v].label));
            reject!("the {whose}'s set {labels:?} contains none of the {other}");
        }
    }
    Ok(())
}

/// As in `sets`, but for a graph of any order.
fn containing_none<'a>(
    order: usize,
    large: &'a [Vec<usize>],
    small: &[Vec<usize>],
) -> Option<&'a Vec<usize>> {
    let mut starting_at = vec![Vec::new(); order];
    for set in small {
        starting_at[*set.first()?].push(set);
    }
    let mut last_holder = vec![usize::MAX; order];
    let found = large.iter().enumerate().find(|&(i, set)| {
        set.iter().for_each(|&v| last_holder[v] = i);
        let mut tried = set.iter().flat_map(|&v| &starting_at[v]);
        !tried.any(|subset| subset.iter().rev().all(|&v| last_holder[v] == i))
    });
    found.map(|(_, set)| set)
}
