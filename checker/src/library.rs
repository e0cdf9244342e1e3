//! The statements of the lemmas proved so far, packed end to end. Their proofs are not kept.

use std::collections::HashSet;

use mbd_certificate::{Bound, Lemma};
use mbd_core::Player;

use crate::game::{Rules, Turn};
use crate::sets::{FEW, Set};

#[derive(Default)]
pub struct Library {
    lemmas: Vec<Proved>,
    /// The size of each set of each lemma.
    sizes: Vec<u16>,
    /// The vertices of each set of each lemma.
    members: Vec<u8>,
}

/// What a lemma states.
pub struct Proved {
    pub rules: Rules,
    pub turn: Turn,
    pub hero: Player,
    pub bound: Bound,
    /// Its vertices are 0 to this − 1.
    pub vertices: u16,
    sets: u16,
    first_size: usize,
    first_member: usize,
}

impl Library {
    pub fn len(&self) -> usize {
        self.lemmas.len()
    }

    pub fn get(&self, number: u64) -> Option<&Proved> {
        self.lemmas.get(usize::try_from(number).ok()?)
    }

    /// Remembers a lemma that has been checked, and so has at most 65,535 sets and 256 vertices.
    pub fn add(&mut self, lemma: &Lemma, vertices: usize) {
        let (first_size, first_member) = (self.sizes.len(), self.members.len());
        // A run of equal sets is kept once, so lemmas without vertices cannot swell an image.
        // Nor can a lemma with few vertices and many repeats.
        let mut seen = (lemma.sets.len() > FEW).then(HashSet::new);
        for run in lemma.sets.chunk_by(|a, b| a == b) {
            if seen.as_mut().is_some_and(|seen| !seen.insert(Set::of(run[0].0.iter().copied()))) {
                continue;
            }
            self.sizes.push(run[0].0.len() as u16);
            self.members.extend(&run[0].0);
        }
        self.lemmas.push(Proved {
            rules: Rules { count: lemma.count, bias: lemma.bias },
            turn: Turn { mover: lemma.mover, taken: lemma.taken, owed: lemma.owed },
            hero: lemma.hero,
            bound: lemma.bound,
            vertices: vertices as u16,
            sets: (self.sizes.len() - first_size) as u16,
            first_size,
            first_member,
        });
    }

    /// A lemma's sets, with vertex i renamed to `map[i]`.
    pub fn renamed(&self, lemma: &Proved, map: &[u8]) -> impl Iterator<Item = Set> {
        let mut members = self.members[lemma.first_member..].iter();
        self.sizes[lemma.first_size..][..lemma.sets.into()].iter().map(move |&size| {
            Set::of(members.by_ref().take(size.into()).map(|&v| map[usize::from(v)]))
        })
    }
}
