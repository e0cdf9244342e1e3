//! A theorem at one n: its graph, its two bounds, and the case behind each.

use std::collections::HashMap;

use mbd_certificate::theorem::Theorem;
use mbd_checker::Rejection;
use mbd_checker::parts::{
    Family, Linear, Member, Room, Shape, Value, goal_of_case, start_of_case, trivial,
};
use mbd_core::Player::{self, Dominator, Staller};
use mbd_graphs::Unfolded;

use super::Instance;
use crate::Induction;

/// Why a theorem has no board at some n.
#[derive(Debug, thiserror::Error)]
pub enum NoBoard {
    #[error("{0}")]
    Outside(String),
    #[error("{0}")]
    TooLarge(String),
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

pub struct Board<'a> {
    induction: &'a Induction,
    theorem: &'a Theorem,
    n: usize,
    family: Family<'a>,
    pub member: Member,
    /// The starting position.
    pub sets: Vec<Vec<usize>>,
    /// Dominator's bound and Staller's: along their piece, and at n.
    bounds: [(Linear, Value); 2],
}

/// A case, the periods by which it is stretched, and the graph's vertex for each of that instance's.
pub struct Side {
    case: Shape,
    periods: usize,
    laid: Vec<usize>,
}

impl<'a> Board<'a> {
    pub fn new(
        induction: &'a Induction,
        theorem: &'a Theorem,
        n: u32,
        room: Room,
    ) -> Result<Self, NoBoard> {
        let (name, n, count) = (&theorem.graph, n as usize, induction.motif.count);
        let stated = |hero: Player| {
            let bounds = theorem.pieces.iter().map(|piece| Linear::of_piece(piece, count, hero));
            bounds.flatten().find_map(|bound| Some((bound, bound.at(n)?)))
        };
        let (Some(his), Some(hers)) = (stated(Dominator), stated(Staller)) else {
            let range = format!("the theorem about {name} is for n >= {}", theorem.from);
            return Err(NoBoard::Outside(format!("{range}, and says nothing of n = {n}")));
        };
        let family = Family::new(theorem)?;
        let too_large = |why: &dyn std::fmt::Display| NoBoard::TooLarge(format!("{name}: {why}"));
        let most = room.order();
        if n > most {
            let why = format!("the graph at n = {n} has more than {most} vertices");
            return Err(too_large(&why));
        }
        let member = Member::new(&family, room, n).map_err(|why| too_large(&why))?;
        Ok(Self { induction, theorem, n, family, sets: member.sets(), member, bounds: [his, hers] })
    }

    pub fn name(&self) -> String {
        self.family.name_at(self.n)
    }

    /// The heroes of the upper bound and of the lower one.
    pub fn heroes(&self) -> [Player; 2] {
        if self.bounds[0].0.goal.minimises { [Dominator, Staller] } else { [Staller, Dominator] }
    }

    pub fn bound(&self, hero: Player) -> Value {
        self.bounds[usize::from(hero == Staller)].1
    }

    pub fn is_trivial(&self, hero: Player) -> bool {
        self.bound(hero) == trivial(self.induction.motif.count, hero)
    }

    /// The case that proves the hero's bound, unless that needs no proof.
    pub fn side(&self, hero: Player) -> Result<Option<Side>, Rejection> {
        let Self { induction: Induction { motif, .. }, theorem, n, family, member, sets, bounds } =
            self;
        if sets.is_empty() || sets.iter().any(Vec::is_empty) || self.is_trivial(hero) {
            return Ok(None);
        }
        let bound = bounds[usize::from(hero == Staller)].0;
        let mut cases = theorem.cases.iter().filter(|case| case.hero == hero);
        let case = cases
            .find(|case| Linear::of_case(case, motif.count).is_ok_and(|it| it.meets(bound, *n)));
        let case = case.expect("a case covers each bound that is not trivial");
        let start = start_of_case(motif, family, case)?;
        let added = n - usize::from(case.n);
        let (laid, periods) = (start.laid_on(added, member)?, added / start.position.period);
        let goal = goal_of_case(motif.count, case)?;
        let (mover, proof) = (theorem.first, case.proof.clone());
        let case = Shape { position: start.position, mover, goal, proof };
        Ok(Some(Side { case, periods, laid }))
    }
}

/// A column and a row in which to draw each vertex of a theorem's graph at n.
pub fn places(theorem: &Theorem, n: usize, member: &Member) -> Vec<(usize, usize)> {
    let Some(strip) = &theorem.strip else {
        return member.places.iter().map(|place| (place.column, place.row)).collect();
    };
    let drawn = Unfolded::new(strip, usize::from(strip.columns) + n - usize::from(theorem.from));
    let places: HashMap<_, _> = drawn.graph.labels().iter().zip(&drawn.places).collect();
    let places = member.graph.vertices.iter().map(|vertex| places[&vertex.label]);
    places.map(|place| (place.column, place.row)).collect()
}

impl Side {
    /// The case's instance, and the graph's vertex for each of its names.
    pub fn instance(&self) -> (Instance<'_>, Vec<usize>) {
        let periods = vec![self.periods; self.case.position.tracks.len()];
        let instance = Instance::new(&self.case, &periods);
        let laid = instance.live().map(|v| self.laid[v]).collect();
        (instance, laid)
    }
}
