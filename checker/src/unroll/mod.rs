//! Turns a theorem's proof into a version 1 certificate for one n.
//!
//! **This is no part of checking.** Nothing that a checker accepts rests on it, and what it makes
//! has to be checked like any other certificate.

mod instances;
mod play;

use std::io::{self, Read};
use std::rc::Rc;

use mbd_certificate::Player::{self, Dominator, Staller};
use mbd_certificate::theorem::{self, Theorem};
use mbd_certificate::{Bias, Bound, Claim, Line, Proof, Rule, Skip, Vertices};

use crate::Rejection;
use crate::game::Value;
use crate::names::{Room, Strip, pairs};
use crate::theorem::family::Member;
use crate::theorem::motif::Motif;
use crate::theorem::pieces::{Linear, trivial};
use crate::theorem::shapes::{Goal, Shape};
use crate::theorem::{check, start_of_case};
use instances::{Instance, Lemmas};

/// Why there is no certificate for that n.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnrollError {
    /// The input does not prove its theorems.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// A theorem says nothing of that n.
    #[error("the theorem about {family} is for n >= {from}, and says nothing of n = {n}")]
    Outside {
        /// The theorem's family.
        family: String,
        /// Its least n.
        from: u16,
        /// The n that was asked for.
        n: u32,
    },
    /// A theorem gives only bounds at that n, and a claim needs a value.
    #[error(
        "the theorem about {family} gives only bounds at n = {n}, {lower} and {upper}, \
         and a version 1 certificate states a value"
    )]
    OnlyBounds {
        /// The theorem's family.
        family: String,
        /// The n that was asked for.
        n: u32,
        /// The lower bound there.
        lower: String,
        /// The upper bound there.
        upper: String,
    },
    /// The graph or the proof is past a limit of version 1.
    #[error("this is past the limits of a version 1 certificate: {0}")]
    TooLarge(String),
    /// The caller has asked to stop.
    #[error("unrolling was stopped")]
    Stopped,
    /// A line could not be taken.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Checks a version 2 certificate, and gives `emit` the lines of a version 1 certificate with one
/// claim for each of its theorems, about the graph at `n`. It holds only the lemmas that they need.
///
/// `stopped` is asked between lines, shapes and cases. Every error but [`UnrollError::Stopped`],
/// [`UnrollError::Output`] and a proof that is too large comes before the first line.
pub fn unroll(
    input: impl Read,
    n: u32,
    mut stopped: impl FnMut() -> bool,
    mut emit: impl FnMut(&Line) -> io::Result<()>,
) -> Result<(), UnrollError> {
    let reader = theorem::Reader::new(input).map_err(crate::in_header)?;
    let mut finite = Vec::new();
    let lines = reader.inspect(|line| {
        if let Ok(theorem::Line::Lemma(lemma)) = line {
            finite.push(lemma.clone());
        }
    });
    let mut has_stopped = false;
    let checked = check(lines, &mut || {
        has_stopped = stopped();
        if has_stopped { Err(Rejection::new("stopped")) } else { Ok(()) }
    });
    if has_stopped {
        return Err(UnrollError::Stopped);
    }
    let (checked, motif, shapes) = checked?;
    let plans = checked.theorems.iter().map(|theorem| Plan::new(&motif, theorem, n));
    let plans = plans.collect::<Result<Vec<_>, _>>()?;
    let mut lemmas = Lemmas::new(&finite, &shapes, &mut stopped, &mut emit);
    plans.into_iter().try_for_each(|plan| plan.write(&mut lemmas))
}

/// A theorem at one n.
struct Plan {
    /// With empty proofs.
    claim: Claim,
    /// For each bound that needs a proof: its case, the instance, and where that lies on the graph.
    sides: Vec<(Shape, usize, Vec<usize>)>,
}

impl Plan {
    fn new(motif: &Rc<Motif>, theorem: &Theorem, asked: u32) -> Result<Self, UnrollError> {
        let (family, n) = (theorem.graph.clone(), asked as usize);
        let stated = |hero: Player| {
            let mut bounds = theorem.pieces.iter().map(|piece| Linear::of_piece(piece, hero));
            bounds.find_map(|bound| Some((bound, bound.at(n)?)))
        };
        let (Some((his, upper)), Some((hers, lower))) = (stated(Dominator), stated(Staller)) else {
            return Err(UnrollError::Outside { family, from: theorem.from, n: asked });
        };
        if lower != upper {
            let [lower, upper] = [lower, upper].map(|bound| bound.to_string());
            return Err(UnrollError::OnlyBounds { family, n: asked, lower, upper });
        }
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

        let sets = member.sets();
        let is_over = sets.is_empty() || sets.iter().any(Vec::is_empty);
        let mut sides = Vec::new();
        for (hero, bound) in [(Dominator, his), (Staller, hers)] {
            if is_over || lower == trivial(hero) {
                continue;
            }
            let mut cases = theorem.cases.iter().filter(|case| case.hero == hero);
            let case = cases.find(|case| Linear::of_case(case).meets(bound, n));
            let case = case.expect("a case covers each bound that is not trivial");
            let start = start_of_case(motif, (&strip, theorem), case)?;
            let added = n - usize::from(case.n);
            let laid = start.laid_on(added, &member)?;
            let periods = added / start.position.period;
            let goal = Goal::new(motif.count, hero, case.bound, case.rise)?;
            let (mover, proof) = (theorem.first, case.proof.clone());
            sides.push((Shape { position: start.position, mover, goal, proof }, periods, laid));
        }

        let list = |vertices: &mut dyn Iterator<Item = usize>| {
            Vertices(vertices.map(|v| v as u8).collect())
        };
        let [dominator, staller, dominated] =
            member.marks.map(|marks| list(&mut marks.into_iter()));
        let edges = pairs(member.places.len()).filter(|&(a, b)| member.graph.joins(a, b));
        let claim = Claim {
            graph: strip.name_at(n),
            edges: Some(edges.map(|(a, b)| list(&mut [a, b].into_iter())).collect()),
            labels: member.graph.vertices.into_iter().map(|vertex| vertex.label).collect(),
            sets: None,
            game: theorem.game,
            count: motif.count,
            bias: Bias::default(),
            dominator,
            staller,
            dominated,
            skip: Skip::None,
            first: theorem.first,
            value: as_bound(lower),
            upper: Proof::new(),
            lower: Proof::new(),
        };
        Ok(Self { claim, sides })
    }

    fn write(mut self, lemmas: &mut Lemmas) -> Result<(), UnrollError> {
        for (case, periods, laid) in &self.sides {
            let periods = vec![*periods; case.position.tracks.len()];
            let instance = Instance::new(case, &periods)?;
            let map = Vertices(instance.live.iter().map(|v| laid[usize::from(v)] as u8).collect());
            let proof = vec![Rule::Use(vec![(lemmas.write(&instance)?, map)])];
            match case.goal.hero {
                Dominator => self.claim.upper = proof,
                Staller => self.claim.lower = proof,
            }
        }
        lemmas.emit(&Line::Claim(Box::new(self.claim)))
    }
}

/// Only a lower bound can be past the greatest that is written, and it stays true when lowered.
fn as_bound(value: Value) -> Bound {
    match value {
        Value::Finite(moves) => Bound::Finite(moves.try_into().unwrap_or(u16::MAX)),
        Value::Infinite => Bound::Infinite,
    }
}
