//! Values of small games by the bare rules, with idle vertices and optional passes played out.

use std::collections::HashMap;

use mbd_certificate::{Bias, Bound, Claim, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Game, Player, Skip};

pub fn mask(list: &Vertices) -> u32 {
    list.0.iter().map(|v| 1 << v).sum()
}

/// A position, its rules and a turn.
#[derive(Clone, Debug)]
pub struct State {
    pub sets: Vec<u32>,
    pub free: u32,
    pub count: Count,
    pub bias: Bias,
    pub skip: Skip,
    pub mover: Player,
    pub taken: u8,
}

pub fn value(claim: &Claim) -> Bound {
    let around = |v: u8| {
        let edges = claim.edges.iter().flatten().filter(|edge| edge.0.contains(&v));
        let closed = edges.fold(1 << v, |around, edge| around | mask(edge));
        if claim.game == Game::Total { closed ^ 1 << v } else { closed }
    };
    let order = claim.labels.len() as u8;
    let sets: Vec<u32> = match &claim.sets {
        Some(sets) => sets.iter().map(mask).collect(),
        None => (0..order).filter(|v| !claim.dominated.0.contains(v)).map(around).collect(),
    };
    let his = mask(&claim.dominator);
    let free = ((1 << order) - 1) & !his & !mask(&claim.staller);
    let sets = sets.into_iter().filter(|set| set & his == 0).map(|set| set & free).collect();
    let &Claim { count, bias, skip, first, .. } = claim;
    State { sets, free, count, bias, skip, mover: first, taken: 0 }.value()
}

impl State {
    pub fn minimiser(&self) -> Player {
        if self.count == Count::Staller { Staller } else { Dominator }
    }

    pub fn winner(&self) -> Option<Player> {
        if self.sets.contains(&0) || (self.sets.is_empty() && self.skip == Skip::Must) {
            return Some(Staller);
        }
        self.sets.is_empty().then_some(Dominator)
    }

    pub fn after(&self, v: u8) -> Self {
        let mut next = Self { free: self.free & !(1 << v), taken: self.taken + 1, ..self.clone() };
        match self.mover {
            Dominator => next.sets.retain(|set| set >> v & 1 == 0),
            Staller => next.sets.iter_mut().for_each(|set| *set &= !(1 << v)),
        }
        if next.taken == self.bias.0[usize::from(self.mover == Staller)] {
            next.ended()
        } else {
            next
        }
    }

    pub fn after_pass(&self) -> Option<Self> {
        match (self.skip, self.mover, self.taken) {
            (Skip::Must, Dominator, _) => Some(Self { skip: Skip::None, ..self.clone() }.ended()),
            (Skip::Dominator, Dominator, 0) | (Skip::Staller, Staller, 0) => {
                Some(self.clone().ended())
            }
            _ => None,
        }
    }

    fn ended(self) -> Self {
        Self { mover: if self.mover == Staller { Dominator } else { Staller }, taken: 0, ..self }
    }

    pub fn value(&self) -> Bound {
        self.play(&mut HashMap::new())
    }

    fn play(&self, known: &mut HashMap<(Vec<u32>, u32, [u8; 3]), Bound>) -> Bound {
        if let Some(winner) = self.winner() {
            return if winner == self.minimiser() { Bound::Finite(0) } else { Bound::Infinite };
        }
        let key = (self.sets.clone(), self.free, [self.mover as u8, self.taken, self.skip as u8]);
        if let Some(&value) = known.get(&key) {
            return value;
        }
        let minimising = self.mover == self.minimiser();
        let cost = u16::from(minimising && self.taken == 0 && self.count != Count::None);
        let pass = self.after_pass().map(|next| next.play(known));
        let claims =
            (0..32).filter(|v| self.free >> v & 1 == 1).map(|v| match self.after(v).play(known) {
                Bound::Finite(turns) => Bound::Finite(turns + cost),
                Bound::Infinite => Bound::Infinite,
            });
        let values = claims.chain(pass);
        let value = if minimising { values.min() } else { values.max() }.unwrap();
        known.insert(key, value);
        value
    }
}
