//! What a shape states.

use std::rc::Rc;

use mbd_certificate::theorem::{self, Proof};
use mbd_core::Player;

use super::goal::Goal;
use super::motif::Motif;
use super::runs::{Position, union};
use crate::rejection::{Result, need};
use crate::sets::Set;

pub struct Shape {
    pub position: Position,
    pub mover: Player,
    pub goal: Goal,
    pub proof: Proof,
}

impl Shape {
    /// Checks all but the proof.
    pub fn new(motif: Rc<Motif>, shape: &theorem::Shape) -> Result<Self> {
        let stated = (shape.bound, shape.rise, shape.log.as_ref());
        let runs = (shape.period.into(), shape.runs.len());
        let goal = Goal::new(motif.count, shape.hero, stated, runs)?;
        need!(!shape.runs.is_empty(), "it has no track");
        let fixed = shape.sets.iter().map(Set::from_list).collect::<Result<Vec<_>, _>>()?;
        let vertices = union(&fixed) | Set::of(shape.runs.iter().flat_map(|run| &run.0).copied());
        let size = vertices.len();
        need!(vertices == Set::below(size), "the vertices are not numbered from 0 without a gap");
        let position = Position::new(motif, fixed, &shape.runs, (shape.period.into(), size))?;
        // The copy has none of the spare room that reading leaves, which is most of the memory.
        Ok(Self { position, mover: shape.mover, goal, proof: shape.proof.clone() })
    }
}
