//! When a case holds: its position is the family's, for every n that it covers, and has a proof.

use std::collections::HashMap;
use std::rc::Rc;

use mbd_certificate::theorem::Case;
use mbd_core::{Count, Player};

use super::family::{Budget, Family, Member, Place};
use super::goal::Goal;
use super::motif::Motif;
use super::runs::Position;
use super::steps::Judge;
use crate::names::Room;
use crate::rejection::{Rejection, Result, need};
use crate::sets::Set;

/// A case's graph and position.
pub struct Start {
    pub member: Member,
    /// The graph's vertex for each of the position's.
    pub vertices: Vec<usize>,
    pub position: Position,
    /// Each set of the graph after the vertex that it is for, both in the position's numbers.
    pub(super) sets: Vec<(u8, Set)>,
}

pub fn check(
    judge: &Judge,
    motif: &Rc<Motif>,
    (family, first): (&Family, Player),
    case: &Case,
    budget: &mut Budget,
) -> Result {
    let goal = goal_of_case(motif.count, case)?;
    let start = start_of_case(motif, family, case)?;
    budget.spend(start.vertices.len())?;
    if let Some(track) = start.position.tracks.first() {
        family.open_case(case, (&start, &start.places_of(track)?), budget)?;
    }
    judge.prove(start.position, first, goal, &case.proof)
}

pub fn goal_of_case(count: Count, case: &Case) -> Result<Goal> {
    need!(case.step.is_some() == case.run.is_some(), "it has only one of `step` and `run`");
    need!(case.step.is_some() || case.rise == 0, "it has a rise, but is not open");
    let runs = (case.step.map_or(1, usize::from), case.run.iter().len());
    Goal::new(count, case.hero, (case.bound, case.rise, case.log.as_ref()), runs)
}

pub fn start_of_case(motif: &Rc<Motif>, family: &Family, case: &Case) -> Result<Start> {
    let member = Member::new(family, Room::CLAIM, case.n.into())?;
    let size = member.places.len();
    let mut unlisted: HashMap<_, _> =
        member.graph.vertices.iter().map(|v| &v.label).zip(0..).collect();
    let vertices: Vec<usize> = case.labels.iter().filter_map(|l| unlisted.remove(l)).collect();
    let is_each_once = vertices.len() == size && case.labels.len() == size;
    need!(is_each_once, "its labels are not those of the graph, each once");
    let mut numbers = vec![0; size];
    vertices.iter().zip(0..=u8::MAX).for_each(|(&v, number)| numbers[v] = number);

    let renamed = |set: Vec<usize>| Set::of(set.into_iter().map(|v| numbers[v]));
    let sets = (0..size).filter_map(|v| Some((numbers[v], renamed(member.set_of(v)?))));
    let sets = Vec::from_iter(sets);
    let mut carried = Vec::new();
    case.run.iter().for_each(|run| motif.carried(&run.0, |_| true, &mut carried));
    let mut fixed = Vec::new();
    for &(_, set) in &sets {
        let is_minimal = sets.iter().all(|&(_, other)| other == set || !set.contains(other));
        if is_minimal && !carried.contains(&set) && !fixed.contains(&set) {
            fixed.push(set);
        }
    }
    let period = case.step.map_or(1, usize::from);
    let position = Position::new(motif.clone(), fixed, case.run.as_slice(), (period, size))?;
    Ok(Start { member, vertices, position, sets })
}

/// Where a case's track lies in its graph.
pub struct Lie {
    /// The graph's first column beyond the track's first port.
    pub seam: usize,
    /// The graph's row for each of the track's.
    pub rows: Vec<usize>,
}

impl Lie {
    /// Where a vertex lies after so many columns are put in.
    pub fn moved(&self, place: Place, added: usize) -> Place {
        Place { column: place.column + if place.column >= self.seam { added } else { 0 }, ..place }
    }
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
    pub fn laid_on(&self, added: usize, member: &Member) -> Result<Vec<usize>> {
        let Some(track) = self.position.tracks.first() else { return Ok(self.vertices.clone()) };
        let lie = self.places_of(track)?;
        let old = self.vertices.iter().map(|&v| lie.moved(self.member.places[v], added));
        let columns = lie.seam..lie.seam + added;
        let new = columns.flat_map(|column| lie.rows.iter().map(move |&row| Place { column, row }));
        let laid: Option<_> = old.chain(new).map(|place| member.vertex_at(place)).collect();
        laid.ok_or_else(|| Rejection::new("the instance does not lie on the graph"))
    }
}
