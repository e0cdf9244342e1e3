//! When a case holds: its position is the family's, for every n that it covers, and has a proof.

use std::collections::HashMap;
use std::rc::Rc;

use mbd_certificate::theorem::{Case, Theorem};

use super::family::{Member, Place};
use super::motif::Motif;
use super::runs::Position;
use super::shapes::Goal;
use super::steps::Judge;
use crate::names::{Room, Strip};
use crate::rejection::{Rejection, Result, need, reject};
use crate::sets::Set;

/// The limit on the sum of the squares of the orders of the graphs that a file's cases call for.
const MAX_BUILT: usize = 1 << 30;

/// A case's graph and position.
pub struct Start {
    pub member: Member,
    /// The graph's vertex for each of the position's.
    pub vertices: Vec<usize>,
    pub position: Position,
}

pub fn check(
    judge: &Judge,
    motif: &Rc<Motif>,
    family: (&Strip, &Theorem),
    case: &Case,
    built: &mut usize,
) -> Result {
    need!(case.step.is_some() == case.run.is_some(), "it has only one of `step` and `run`");
    need!(case.step.is_some() || case.rise == 0, "it has a rise, but is not open");
    let goal = Goal::new(motif.count, case.hero, case.bound, case.rise)?;
    let start = start_of_case(motif, family, case)?;

    let (order, step) = (start.vertices.len(), start.position.period);
    let limit = Room::OPEN_CASE.order();
    let last = match case.step {
        Some(_) => (8 * family.0.reach.min(limit) + 2 * motif.span).div_ceil(step) + 1,
        None => 0,
    };
    let order_at = |e| order + e * step * start.member.rows;
    need!(order_at(last) <= limit, "it calls for a graph of more than {limit} vertices");
    *built = (0..=last).fold(*built, |sum, e| sum.saturating_add(order_at(e).pow(2)));
    need!(*built <= MAX_BUILT, "the graphs that the cases call for are past the limit");
    if let Some(track) = start.position.tracks.first() {
        let places = start.places_of(track)?;
        for e in 0..=last {
            let n = usize::from(case.n) + e * step;
            let member = Member::new(family, Room::OPEN_CASE, n)?;
            start.lay(&places, e * step, &member).map_err(|r| r.within(format!("at n = {n}")))?;
        }
    }
    judge.prove(start.position, family.1.first, goal, &case.proof)
}

pub fn start_of_case(motif: &Rc<Motif>, family: (&Strip, &Theorem), case: &Case) -> Result<Start> {
    let member = Member::new(family, Room::CLAIM, case.n.into())?;
    let size = member.places.len();
    let mut unlisted: HashMap<_, _> =
        member.graph.vertices.iter().map(|v| &v.label).zip(0..).collect();
    let vertices: Vec<usize> = case.labels.iter().filter_map(|l| unlisted.remove(l)).collect();
    let is_each_once = vertices.len() == size && case.labels.len() == size;
    need!(is_each_once, "its labels are not those of the graph, each once");
    let mut numbers = vec![0; size];
    vertices.iter().zip(0..=u8::MAX).for_each(|(&v, number)| numbers[v] = number);

    let sets = member.sets();
    let sets = Vec::from_iter(sets.iter().map(|set| Set::of(set.iter().map(|&v| numbers[v]))));
    let mut carried = Vec::new();
    case.run.iter().for_each(|run| motif.carried(&run.0, |_| true, &mut carried));
    let mut fixed = Vec::new();
    for &set in &sets {
        let is_minimal = sets.iter().all(|&other| other == set || !set.contains(other));
        if is_minimal && !carried.contains(&set) && !fixed.contains(&set) {
            fixed.push(set);
        }
    }
    let period = case.step.map_or(1, usize::from);
    let position = Position::new(motif.clone(), fixed, case.run.as_slice(), (period, size))?;
    Ok(Start { member, vertices, position })
}

/// Where a case's track lies in its graph.
pub struct Lie {
    /// The graph's first column beyond the track's first port.
    seam: usize,
    /// The graph's row for each of the track's.
    rows: Vec<usize>,
}

impl Start {
    fn place(&self, v: u8) -> Place {
        self.member.places[self.vertices[usize::from(v)]]
    }

    fn places_of(&self, track: &[u8]) -> Result<Lie> {
        let motif = &self.position.motif;
        let first = self.place(track[0]).column;
        let rows = Vec::from_iter(track[..motif.rows].iter().map(|&v| self.place(v).row));
        for (i, &v) in track.iter().enumerate() {
            let Place { column, row } = self.place(v);
            need!(
                column == first + i / motif.rows,
                "the track is not consecutive columns of the graph"
            );
            need!(row == rows[i % motif.rows], "a row of the track leaves its row of the graph");
        }
        Ok(Lie { seam: first + motif.span, rows })
    }

    /// The vertex of a longer graph on which each vertex of the instance is laid, the new ones last.
    fn laid(&self, lie: &Lie, added: usize, member: &Member) -> Result<Vec<usize>> {
        let old = self.vertices.iter().map(|&v| moved(self.member.places[v], lie, added));
        let columns = lie.seam..lie.seam + added;
        let new = columns.flat_map(|column| lie.rows.iter().map(move |&row| Place { column, row }));
        let laid: Option<_> = old.chain(new).map(|place| member.vertex_at(place)).collect();
        laid.ok_or_else(|| Rejection::new("the instance does not lie on the graph"))
    }

    /// The same for a case of either kind that has been checked.
    pub fn laid_on(&self, added: usize, member: &Member) -> Result<Vec<usize>> {
        match self.position.tracks.first() {
            Some(track) => self.laid(&self.places_of(track)?, added, member),
            None => Ok(self.vertices.clone()),
        }
    }

    /// Requires that the instance with so many new columns be the game on a longer graph.
    fn lay(&self, lie: &Lie, added: usize, member: &Member) -> Result {
        for (&short, &long) in self.member.named.iter().zip(&member.named) {
            let stays = moved(self.member.places[short], lie, added) == member.places[long];
            need!(stays, "the mark on {:?} moves with n", self.member.graph.vertices[short].label);
        }
        let Position { motif, fixed, tracks, size, .. } = &self.position;
        let laid = self.laid(lie, added, member)?;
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
}

fn moved(place: Place, lie: &Lie, added: usize) -> Place {
    Place { column: place.column + if place.column >= lie.seam { added } else { 0 }, ..place }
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
