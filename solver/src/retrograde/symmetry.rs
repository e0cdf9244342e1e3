//! The automorphisms of a board: the permutations of its vertices that permute its sets.
//!
//! An automorphism maps every play to a play of the same length and result, so a position and its
//! image have the same values. Any subgroup is therefore sound, and a larger one only saves more.

use std::collections::BTreeSet;

use super::set_system::{Mask, SetSystem, members};

/// The most elements kept: every look-up of a block tries them all.
const MAX_ELEMENTS: usize = 512;
/// The most partial maps tested in the search for automorphisms, so that it always ends at once.
const MAX_TESTS: usize = 50_000;

/// The image of each vertex.
pub(super) type Permutation = Vec<usize>;

/// A group of automorphisms; all of them, unless they are too many or too hard to find.
pub(super) struct Group {
    elements: Vec<Permutation>,
}

impl Group {
    /// Climbs the chain of stabilisers: for each vertex from the last, it seeks maps that fix all
    /// earlier vertices and send this one to each later one.
    pub fn of(board: &SetSystem) -> Self {
        let mut elements = BTreeSet::from([(0..board.order).collect::<Permutation>()]);
        let mut generators = Vec::new();
        let mut tests = MAX_TESTS;
        for vertex in (0..board.order).rev() {
            for target in vertex + 1..board.order {
                let mut map: Permutation = (0..vertex).chain([target]).collect();
                if elements.iter().any(|known| known.starts_with(&map))
                    || !complete(board, &mut map, &mut tests)
                {
                    continue;
                }
                generators.push(map);
                let Some(larger) = close(&elements, &generators) else {
                    generators.pop();
                    break;
                };
                elements = larger;
            }
        }
        Self { elements: elements.into_iter().collect() }
    }

    /// Whether no image of `mask` is smaller.
    pub fn is_least(&self, mask: Mask) -> bool {
        self.elements.iter().all(|element| image(element, mask) >= mask)
    }

    /// The least image of `mask`, and an element that gives it.
    pub fn least(&self, mask: Mask) -> (Mask, &Permutation) {
        let images = self.elements.iter().map(|element| (image(element, mask), element));
        images.min_by_key(|&(image, _)| image).expect("a group has an identity")
    }

    /// For each size, the number of orbits of vertex sets. By Burnside's lemma it is the mean
    /// number of such sets that an element fixes, and those are the unions of its cycles.
    pub fn orbit_counts(&self) -> Vec<u64> {
        let order = self.elements[0].len();
        let mut total = vec![0; order + 1];
        for element in &self.elements {
            let mut fixed = vec![0; order + 1];
            fixed[0] = 1;
            for length in cycle_lengths(element) {
                (length..=order).rev().for_each(|size| fixed[size] += fixed[size - length]);
            }
            total.iter_mut().zip(fixed).for_each(|(total, fixed)| *total += fixed);
        }
        total.into_iter().map(|sum: u64| sum / self.elements.len() as u64).collect()
    }
}

fn image(map: &[usize], mask: Mask) -> Mask {
    members(mask).map(|vertex| 1 << map[vertex]).sum()
}

fn cycle_lengths(map: &[usize]) -> impl Iterator<Item = usize> {
    (0..map.len()).filter_map(|start| {
        let cycle = std::iter::successors(Some(start), |&v| Some(map[v]).filter(|&v| v != start));
        cycle.clone().all(|vertex| vertex >= start).then(|| cycle.count())
    })
}

/// Extends `map`, the images of the first few vertices, to an automorphism by backtracking.
fn complete(board: &SetSystem, map: &mut Permutation, tests: &mut usize) -> bool {
    if *tests == 0 {
        return false;
    }
    *tests -= 1;
    // The sets must look alike from the vertices mapped so far and from their images. Once all
    // vertices are mapped, that is the definition of an automorphism.
    let traces = |trace: &dyn Fn(Mask) -> Mask| {
        let mut traces: Vec<_> = board.sets.iter().map(|&s| (trace(s), s.count_ones())).collect();
        traces.sort_unstable();
        traces
    };
    let domain = (1 << map.len()) - 1;
    let range = image(map, domain);
    if traces(&|set| image(map, set & domain)) != traces(&|set| set & range) {
        return false;
    }
    range == board.all()
        || members(board.all() & !range).any(|target| {
            map.push(target);
            let completed = complete(board, map, tests);
            if !completed {
                map.pop();
            }
            completed
        })
}

/// The group that `generators` generate, given some of its elements; `None` if it is too large.
fn close(
    known: &BTreeSet<Permutation>,
    generators: &[Permutation],
) -> Option<BTreeSet<Permutation>> {
    let mut elements = known.clone();
    let mut pending: Vec<Permutation> = known.iter().cloned().collect();
    while let Some(element) = pending.pop() {
        for generator in generators {
            let product: Permutation = element.iter().map(|&vertex| generator[vertex]).collect();
            if elements.insert(product.clone()) {
                pending.push(product);
            }
        }
        if elements.len() > MAX_ELEMENTS {
            return None;
        }
    }
    Some(elements)
}
