//! A theorem at one n: its graph, its two bounds, and the case behind each.

use mbd_certificate::Player::{self, Dominator, Staller};
use mbd_certificate::theorem::Theorem;
use mbd_certificate::{Bias, Claim, Proof, Skip, Vertices};

use super::instances::{Draft, Instance};
use super::{UnrollError, as_bound, play};
use crate::Induction;
use crate::game::Value;
use crate::names::{Room, Strip, pairs};
use crate::sets::Set;
use crate::theorem::family::Member;
use crate::theorem::pieces::{Linear, trivial};
use crate::theorem::shapes::{Goal, Shape};
use crate::theorem::start_of_case;

pub struct Board<'a> {
    induction: &'a Induction,
    theorem: &'a Theorem,
    n: usize,
    strip: Strip,
    member: Member,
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
        asked: u32,
    ) -> Result<Self, UnrollError> {
        let (family, n) = (theorem.graph.clone(), asked as usize);
        let stated = |hero: Player| {
            let mut bounds = theorem.pieces.iter().map(|piece| Linear::of_piece(piece, hero));
            bounds.find_map(|bound| Some((bound, bound.at(n)?)))
        };
        let (Some(his), Some(hers)) = (stated(Dominator), stated(Staller)) else {
            return Err(UnrollError::Outside { family, from: theorem.from, n: asked });
        };
        let strip = Strip::new(&theorem.graph, &theorem.files)?;
        let too_large =
            |why: &dyn std::fmt::Display| UnrollError::TooLarge(format!("{family}: {why}"));
        if n > Room::CLAIM.order() {
            return Err(too_large(&format_args!(
                "the graph at n = {n} has more than 256 vertices"
            )));
        }
        let member =
            Member::new((&strip, theorem), Room::CLAIM, n).map_err(|why| too_large(&why))?;
        Ok(Self { induction, theorem, n, strip, member, bounds: [his, hers] })
    }

    pub fn bound(&self, hero: Player) -> Value {
        self.bounds[usize::from(hero == Staller)].1
    }

    pub fn is_trivial(&self, hero: Player) -> bool {
        self.bound(hero) == trivial(hero)
    }

    /// The starting position.
    pub fn sets(&self) -> Vec<Set> {
        self.member.sets().iter().map(|set| Set::of(set.iter().map(|&v| v as u8))).collect()
    }

    /// The case that proves the hero's bound, unless that needs no proof.
    pub fn side(&self, hero: Player) -> Result<Option<Side>, UnrollError> {
        let Self { induction: Induction { motif, .. }, theorem, n, strip, member, bounds } = self;
        let sets = self.sets();
        if sets.is_empty() || sets.contains(&Set::EMPTY) || self.is_trivial(hero) {
            return Ok(None);
        }
        let bound = bounds[usize::from(hero == Staller)].0;
        let mut cases = theorem.cases.iter().filter(|case| case.hero == hero);
        let case = cases.find(|case| Linear::of_case(case).meets(bound, *n));
        let case = case.expect("a case covers each bound that is not trivial");
        let start = start_of_case(motif, (strip, theorem), case)?;
        let added = n - usize::from(case.n);
        let (laid, periods) = (start.laid_on(added, member)?, added / start.position.period);
        let goal = Goal::new(motif.count, hero, case.bound, case.rise)?;
        let (mover, proof) = (theorem.first, case.proof.clone());
        let case = Shape { position: start.position, mover, goal, proof };
        Ok(Some(Side { case, periods, laid }))
    }

    /// With the lower bound for its value, and with empty proofs.
    pub fn claim(&self) -> Claim {
        let Self { theorem, member, .. } = self;
        let list = |vertices: &mut dyn Iterator<Item = usize>| {
            Vertices(vertices.map(|v| v as u8).collect())
        };
        let [dominator, staller, dominated] =
            member.marks.each_ref().map(|marks| list(&mut marks.iter().copied()));
        let edges = pairs(member.places.len()).filter(|&(a, b)| member.graph.joins(a, b));
        Claim {
            graph: self.strip.name_at(self.n),
            edges: Some(edges.map(|(a, b)| list(&mut [a, b].into_iter())).collect()),
            labels: member.graph.vertices.iter().map(|vertex| vertex.label.clone()).collect(),
            sets: None,
            game: theorem.game,
            count: self.induction.motif.count,
            bias: Bias::default(),
            dominator,
            staller,
            dominated,
            skip: Skip::None,
            first: theorem.first,
            value: as_bound(self.bound(Staller)),
            upper: Proof::new(),
            lower: Proof::new(),
        }
    }

    /// The column and the row of each vertex.
    pub fn places(&self) -> Vec<(usize, usize)> {
        self.member.places.iter().map(|place| (place.column, place.row)).collect()
    }
}

impl Side {
    /// The instance's lemma, and its map onto the graph.
    pub fn draft(&self, induction: &Induction) -> Result<(Draft, Vertices), UnrollError> {
        let periods = vec![self.periods; self.case.position.tracks.len()];
        let instance = Instance::new(&self.case, &periods)?;
        let map = instance.live.iter().map(|v| self.laid[usize::from(v)] as u8).collect();
        Ok((play::draft(&induction.shapes, &instance)?, Vertices(map)))
    }
}
