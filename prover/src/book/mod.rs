//! The lemmas and shapes of a certificate, as they are found.

mod excerpt;
mod writer;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use mbd_certificate::theorem::{Proof, Shape, Step, Use};
use mbd_certificate::{Lemma, Vertices};
use mbd_core::{Control, Limits, Player};
use mbd_solver::{Lemmas, Query};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use self::writer::{Writer, select_shapes};
use crate::goal::{implies, is_infinite, value, won, written};
use crate::oracle::{Oracle, position};
use crate::search::Search;
use crate::word::{Place, Set};

/// About what a lemma takes in memory.
const LEMMA_BYTES: usize = 2 << 10;

pub(crate) struct Book {
    limits: Limits,
    /// The lemmas that fit in memory, and those that it may hold for now.
    capacity: usize,
    allowance: usize,
    known: Lemmas,
    /// The lemmas of earlier runs. They come first, and `known` numbers only the others.
    inherited: u64,
    pub pages: Mutex<Pages>,
    /// The solver's nodes for the lemmas of this run.
    pub nodes: AtomicU64,
}

/// What has been written.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pages {
    pub lemmas: Vec<Lemma>,
    pub shapes: Vec<(Shape, Vec<Place>)>,
    /// The lemmas for each bound that was asked for, by its fingerprint.
    pub bounds: BTreeMap<u64, Vec<(u64, Vertices)>>,
}

impl Book {
    pub fn new(limits: Limits, memory: usize, pages: Pages) -> Self {
        let (known, nodes) = Default::default();
        let (inherited, pages) = (pages.lemmas.len() as u64, Mutex::new(pages));
        let capacity = memory / LEMMA_BYTES;
        Self { limits, capacity, allowance: capacity, known, inherited, pages, nodes }
    }

    /// Gives up on whatever needs more than so many further lemmas.
    pub fn allow(&mut self, lemmas: usize) {
        self.allowance =
            self.pages.get_mut().lemmas.len().saturating_add(lemmas).min(self.capacity);
    }

    /// Lemmas that give a true bound for an ordinary position, unless a limit comes first.
    pub fn lemmas(
        &self,
        oracle: &Oracle,
        sets: &[Set],
        mover: Player,
        (hero, bound): (Player, i32),
    ) -> Option<Vec<(u64, Vertices)>> {
        let count = oracle.rules.count;
        if sets.is_empty() || implies(hero, won(count, hero.opponent()), bound) {
            return Some(Vec::new());
        }
        let key = crate::fingerprint((sets, mover, hero, bound));
        if let Some(uses) = self.pages.lock().bounds.get(&key) {
            return Some(uses.clone());
        }
        let query = Query { position: &position(sets)?, rules: oracle.rules, mover };
        let control = &Control::within(self.limits.clone());
        let sink = &mut |mut lemma: Lemma| {
            mbd_certificate::each_use(&mut lemma.proof, &mut |used| *used += self.inherited);
            let lemmas = &mut self.pages.lock().lemmas;
            lemmas.push(lemma);
            if lemmas.len() > self.allowance {
                control.stop();
            }
        };
        let found = oracle.solver.prove_bound(
            query,
            (hero, value(count, bound)),
            &self.known,
            control,
            sink,
        );
        self.nodes.fetch_add(control.nodes(), Relaxed);
        let mut uses = found.ok()??;
        uses.iter_mut().for_each(|used| used.0 += self.inherited);
        self.pages.lock().bounds.insert(key, uses.clone());
        Some(uses)
    }

    /// The proof of a true bound for an ordinary position.
    pub fn finite(
        &self,
        oracle: &Oracle,
        sets: &[Set],
        mover: Player,
        goal: (Player, i32),
    ) -> Option<Proof> {
        let trivial = implies(goal.0, won(oracle.rules.count, goal.0.opponent()), goal.1);
        if trivial || sets.is_empty() || sets.contains(&Set::EMPTY) {
            return Some(Proof::new());
        }
        let lemmas = self.lemmas(oracle, sets, mover, goal)?;
        Some(vec![Step::Use(Use { lemmas, ..Use::default() })])
    }

    /// Writes the shapes that some proved roots of a search need, and returns the proof of each.
    /// It calls `pause` between shapes.
    pub fn write(
        &self,
        search: &Search,
        roots: &[usize],
        pause: &(dyn Fn() + Sync),
    ) -> Option<Vec<Proof>> {
        let writer = Writer { book: self, search, claims: select_shapes(search, roots) };
        let (mut proofs, mut wanted) = (BTreeMap::new(), roots.to_vec());
        while !wanted.is_empty() {
            let found = search.oracle.solver.map(&wanted, |&index| {
                pause();
                writer.proof_of(index)
            });
            let mut used = Vec::new();
            for (index, proof) in wanted.into_iter().zip(found) {
                let proof = proofs.entry(index).or_insert(proof?);
                each_use(proof, &mut |step| {
                    used.extend(step.shapes.iter().map(|shape| shape.0 as usize))
                });
            }
            wanted =
                used.into_iter().filter(|index| !proofs.contains_key(index)).unique().collect();
        }

        // A use that keeps every vertex lowers the rank, and has to be of an earlier shape.
        let shapes = proofs.keys().copied().filter(|index| !roots.contains(index));
        let shapes = shapes.sorted_by_key(|&index| search.nodes[index].rank).collect_vec();
        let mut pages = self.pages.lock();
        let numbers: BTreeMap<usize, u32> =
            shapes.iter().copied().zip(pages.shapes.len() as u32..).collect();
        let mut finished = |index| {
            let mut proof = proofs.remove(&index).unwrap_or_default();
            each_use(&mut proof, &mut |step| {
                step.shapes.iter_mut().for_each(|shape| shape.0 = numbers[&(shape.0 as usize)]);
            });
            proof
        };
        for index in shapes {
            let (claim, slope) = (&search.nodes[index].claim, search.slope);
            let shape = Shape {
                sets: claim.word.sets.iter().map(|set| Vertices(set.iter().collect())).collect(),
                runs: claim.word.tracks.iter().cloned().map(Vertices).collect(),
                period: slope.period as u16,
                mover: claim.mover,
                hero: slope.hero,
                bound: written(slope.count, claim.bound),
                rise: if is_infinite(claim.bound) { 0 } else { slope.rise.unsigned_abs() as u16 },
                log: slope.scale.and_then(|scale| scale.written(slope.count, &claim.gauges)),
                proof: finished(index),
            };
            pages.shapes.push((shape, claim.word.places.clone()));
        }
        Some(roots.iter().map(|&root| finished(root)).collect())
    }
}

/// Visits every `use` in a proof.
fn each_use(proof: &mut Proof, visit: &mut impl FnMut(&mut Use)) {
    match proof.last_mut() {
        Some(Step::Use(step)) => visit(step),
        Some(Step::Split(split)) => {
            each_use(&mut split.exact, visit);
            each_use(&mut split.longer, visit);
        }
        Some(Step::Replies(replies)) => {
            replies.iter_mut().for_each(|reply| each_use(&mut reply.1, visit))
        }
        Some(Step::Longest(cases)) => cases.iter_mut().for_each(|case| each_use(case, visit)),
        Some(Step::Halve(halve)) => {
            each_use(&mut halve.even, visit);
            each_use(&mut halve.odd, visit);
        }
        Some(Step::Move(_) | Step::Forced(_)) | None => {}
    }
}
