//! Goals, and what a shape states.

use std::rc::Rc;

use mbd_certificate::theorem::{self, Proof};
use mbd_certificate::{Bias, Bound};
use mbd_core::{Count, Player};

use super::motif::Motif;
use super::runs::{Position, union};
use crate::game::{Rules, Value};
use crate::rejection::{Result, need};
use crate::sets::Set;

/// That the hero can enforce the bound, and the rise for each period of stretching.
#[derive(Clone, Copy)]
pub struct Goal {
    pub hero: Player,
    pub bound: Value,
    pub rise: u64,
}

impl Goal {
    pub fn new(count: Count, hero: Player, bound: Bound, rise: u16) -> Result<Self> {
        need!(bound != Bound::Infinite || rise == 0, "an infinite bound has a rise");
        let is_win = matches!(bound, Bound::Finite(0) | Bound::Infinite) && rise == 0;
        need!(
            count != Count::None || is_win,
            "nothing is counted, so a bound is 0 or inf, with no rise"
        );
        Ok(Self { hero, bound: bound.into(), rise: rise.into() })
    }

    /// The bound after so many periods.
    pub fn after(self, periods: usize) -> Value {
        self.bound + Value::Finite(self.rise * periods as u64)
    }

    /// Whether the first bound is at least as strong as the second, for this hero.
    pub fn implies(self, a: Value, b: Value) -> bool {
        Rules { count: Count::Dominator, bias: Bias::default() }.implies(self.hero, a, b)
    }
}

pub struct Shape {
    pub position: Position,
    pub mover: Player,
    pub goal: Goal,
    pub proof: Proof,
}

impl Shape {
    /// Checks all but the proof.
    pub fn new(motif: Rc<Motif>, shape: &theorem::Shape) -> Result<Self> {
        let goal = Goal::new(motif.count, shape.hero, shape.bound, shape.rise)?;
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
