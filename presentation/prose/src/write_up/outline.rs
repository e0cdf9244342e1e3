//! Which shapes a write-up shows as lemmas, in which order, and what it leaves to the appendix.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::document::Block;
use super::lines::Used;

/// It numbers the shapes from 1, as they are first mentioned, until it is `ordered`.
#[derive(Default)]
pub struct Outline {
    /// The shape of each lemma.
    pub shapes: Vec<usize>,
    /// The shape whose proof is being written.
    pub proving: Option<usize>,
    /// The tables that this proof has left to the appendix.
    pub routine: Vec<Block>,
    /// Whether it shows the certificate as it is: in its order, and with nothing merged or moved.
    pub follows_file: bool,
    /// For each shape, the first in the certificate that has its statement. That one may stand for
    /// it in any proof, since it is as large and comes no later.
    first: Vec<usize>,
    numbers: BTreeMap<usize, usize>,
    /// For each shape, those that its proof uses, and whether ever with as many vertices.
    uses: BTreeMap<usize, BTreeMap<usize, bool>>,
}

impl Outline {
    pub fn new(first: Vec<usize>) -> Self {
        Self { first, ..Self::default() }
    }

    pub fn as_in_file() -> Self {
        Self { follows_file: true, ..Self::default() }
    }

    /// The number of the lemma that states a shape.
    pub fn cite(&mut self, used: &Used) -> usize {
        if self.follows_file {
            return used.shape + 1;
        }
        let shape = self.first[used.shape];
        if let Some(user) = self.proving {
            *self.uses.entry(user).or_default().entry(shape).or_default() |= used.is_as_large;
        }
        *self.numbers.entry(shape).or_insert_with(|| {
            self.shapes.push(shape);
            self.shapes.len()
        })
    }

    /// The numbers of the lemmas that a shape's proof uses, and whether with as many vertices.
    pub fn uses(&self, shape: usize) -> Vec<(usize, bool)> {
        let uses = self.uses.get(&shape).into_iter().flatten();
        uses.map(|(used, &is_as_large)| (self.numbers[used], is_as_large)).sorted().collect()
    }

    /// The same lemmas, each after all that use it with as many vertices. There is such an order,
    /// because each such use is of an earlier shape of the certificate.
    pub fn ordered(mut self) -> Self {
        let ties = self.uses.iter().flat_map(|(&user, uses)| {
            uses.iter().filter(|used| *used.1).map(move |(&used, _)| (used, user))
        });
        let mut users = ties.into_group_map();
        let (mut waiting, mut order) =
            (self.shapes.iter().copied().rev().collect_vec(), Vec::new());
        while let Some(shape) = waiting.pop() {
            match users.get_mut(&shape).and_then(Vec::pop) {
                Some(user) => waiting.extend([shape, user]),
                None => order.push(shape),
            }
        }
        self.shapes = order.into_iter().unique().collect();
        self.numbers = self.shapes.iter().copied().zip(1..).collect();
        self
    }
}
