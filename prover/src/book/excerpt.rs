//! The part of a book that some proofs need.

use mbd_certificate::each_use as each_lemma;
use mbd_certificate::theorem::Proof;

use super::{Pages, each_use};

impl Pages {
    /// Keeps only the lemmas and shapes on which these proofs and the listed bounds rest, and numbers
    /// them afresh in the same order.
    pub fn keep_for(&mut self, mut proofs: Vec<&mut Proof>) {
        let Self { lemmas, shapes, bounds } = self;
        let (mut needs_lemma, mut needs_shape) =
            (vec![false; lemmas.len()], vec![false; shapes.len()]);
        let mut note = |proof: &mut Proof, waiting: &mut Vec<usize>| {
            each_use(proof, &mut |step| {
                step.lemmas.iter().for_each(|lemma| needs_lemma[lemma.0 as usize] = true);
                waiting.extend(step.shapes.iter().map(|shape| shape.0 as usize));
            });
        };
        let mut waiting = Vec::new();
        proofs.iter_mut().for_each(|proof| note(proof, &mut waiting));
        while let Some(number) = waiting.pop() {
            if !std::mem::replace(&mut needs_shape[number], true) {
                note(&mut shapes[number].0.proof, &mut waiting);
            }
        }
        bounds.values().flatten().for_each(|used| needs_lemma[used.0 as usize] = true);
        for (number, lemma) in lemmas.iter_mut().enumerate().rev() {
            if needs_lemma[number] {
                each_lemma(&mut lemma.proof, &mut |used| needs_lemma[*used as usize] = true);
            }
        }

        let (lemma_numbers, shape_numbers) =
            (retain(lemmas, &needs_lemma), retain(shapes, &needs_shape));
        let renumber = &mut |used: &mut u64| *used = lemma_numbers[*used as usize].into();
        lemmas.iter_mut().for_each(|lemma| each_lemma(&mut lemma.proof, renumber));
        for proof in shapes.iter_mut().map(|shape| &mut shape.0.proof).chain(proofs) {
            each_use(proof, &mut |step| {
                step.lemmas.iter_mut().for_each(|lemma| renumber(&mut lemma.0));
                step.shapes.iter_mut().for_each(|shape| shape.0 = shape_numbers[shape.0 as usize]);
            });
        }
        bounds.values_mut().flatten().for_each(|used| renumber(&mut used.0));
    }
}

/// Keeps the items that are needed, and returns the new number of each.
fn retain<T>(items: &mut Vec<T>, needed: &[bool]) -> Vec<u32> {
    let mut needs = needed.iter();
    items.retain(|_| needs.next() == Some(&true));
    let count =
        |kept: &mut u32, &needed: &bool| Some(std::mem::replace(kept, *kept + u32::from(needed)));
    needed.iter().scan(0, count).collect()
}
