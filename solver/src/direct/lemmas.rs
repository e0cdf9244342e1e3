//! The lemmas of the direct search's proofs. Each is about only what lies in its zone.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;
use mbd_certificate::{Bound, Lemma, Proof, Rule as Step, Vertices};
use mbd_core::Player::{self, Dominator, Staller};
use mbd_core::{Bits, Count};

use super::proof::{Proved, Writer};
use super::{Clock, Direct, sets};
use crate::proof::{Halt, Lemmas, Sink, Use, lift, list, names, rename};
use crate::range::INF;
use crate::turn::{Costs, Turn};

/// At first a proof becomes a lemma when it has so many steps.
const FEWEST_STEPS: usize = 32;
/// It always does with so many, which keeps a line short.
const MOST_STEPS: usize = 1 << 13;
/// What a lemma takes here and in the checker.
const LEMMA_BYTES: usize = 320;

/// What is to be proved.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub turn: Turn,
    pub hero: Player,
    pub bound: u8,
    /// The count that the lemmas speak of. If the search has another, they state only that the hero
    /// wins, so this one must not count the hero's moves.
    pub count: Count,
    /// Makes the proof an *outline*, in which about so many lemmas are stated and left unproved.
    pub gaps: Option<u64>,
}

/// The lemmas written for one goal, which the threads share.
pub(crate) struct Written<'a, 's> {
    /// For a position's key: its strongest lemma's clock, number and vertices.
    known: DashMap<u128, (u16, u64, Bits<4>), ahash::RandomState>,
    count: AtomicUsize,
    /// With every so many lemmas, the later ones are made twice as long. So they stay within memory.
    doubling: usize,
    lemmas: &'a Lemmas,
    sink: &'a Sink<'s>,
}

impl<'a, 's> Written<'a, 's> {
    /// For lemmas that may take a few times `bytes`.
    pub fn new(lemmas: &'a Lemmas, sink: &'a Sink<'s>, bytes: usize) -> Self {
        let (known, count) = Default::default();
        Self { known, count, doubling: (bytes / LEMMA_BYTES).max(1), lemmas, sink }
    }

    pub(super) fn longest_proof(&self) -> usize {
        (FEWEST_STEPS << (self.count.load(Relaxed) / self.doubling).min(16)).min(MOST_STEPS)
    }
}

impl<const W: usize> Direct<'_, W> {
    /// A lemma about the whole board, in which the game is not over.
    pub fn prove(&mut self, goal: Goal, written: &Written) -> Result<Use, Halt> {
        let (start, Goal { turn, hero, bound, .. }) = (self.start.clone(), goal);
        let (minimiser, board) = (self.rules.minimiser(), self.board);
        // A set that he leaves gives a finite bound, so for his win every set must be in her reach.
        let mut clock = match hero == minimiser {
            true => self.clock(turn, bound),
            false if bound == INF => self.question(turn, INF),
            false => self.clock(turn, bound - 1),
        };
        clock.vertices += self.rules.paid(turn) as u16;
        let mut writer = Writer { direct: self, goal, written, grain: None };
        let used = match writer.stated(&start, clock) {
            Some(known) => known,
            None => {
                let proof = writer.root(&start, clock)?.proof;
                writer.state_whole(&start, clock, proof)
            }
        };
        Ok(lift(used, &board.names))
    }
}

impl<const W: usize> Writer<'_, '_, '_, W> {
    /// The use of a lemma that is written already for the position with this key.
    pub(super) fn known(&self, key: u128, clock: Clock) -> Option<Proved<W>> {
        let (vertices, number, zone) = *self.written.known.get(&key)?;
        let is_minimiser = self.goal.hero == self.direct.rules.minimiser();
        let serves =
            if is_minimiser { vertices <= clock.vertices } else { vertices >= clock.vertices };
        serves.then(|| Proved::by_lemma(number, zone.collect()))
    }

    /// The use of a lemma about a copy of a whole position, if there is one.
    pub(super) fn stated(&self, sets: &[Bits<W>], clock: Clock) -> Option<Use> {
        let known = self.written.lemmas.stated(&self.state(sets, clock, Proof::new()))?;
        Some(lift(known, &Vec::from_iter(sets::span(sets))))
    }

    /// Writes a lemma about a whole position, which will be known again under any names.
    pub(super) fn state_whole(&self, sets: &[Bits<W>], clock: Clock, proof: Proof) -> Use {
        let lemma = self.state(sets, clock, local(proof, sets::span(sets)));
        let used = self.written.lemmas.state(lemma, *self.written.sink.lock());
        lift(used, &Vec::from_iter(sets::span(sets)))
    }

    /// Turns a position's proof into a lemma about its zone.
    pub(super) fn lemma(&mut self, sets: &[Bits<W>], clock: Clock, proved: Proved<W>) -> Proved<W> {
        let mut needed = Vec::from_iter(sets.iter().filter_map(|&set| match self.goal.hero {
            Dominator => Some(set & proved.zone),
            Staller => proved.zone.contains(set).then_some(set),
        }));
        needed.sort_unstable_by_key(|set| (set.len(), set.0));
        needed.dedup();
        let (keys, vertices) =
            ([sets, &needed].map(|it| self.direct.key(it, clock)), sets::span(&needed));
        if let Some(known) = keys.into_iter().find_map(|key| self.known(key, clock)) {
            return known;
        }
        let lemma = self.state(&needed, clock, local(proved.proof, vertices));
        let Written { known, count, lemmas, sink, .. } = self.written;
        let number = lemmas.append(lemma, *sink.lock());
        count.fetch_add(1, Relaxed);
        for key in keys {
            known.insert(key, (clock.vertices, number, vertices.collect()));
        }
        Proved::by_lemma(number, vertices)
    }

    fn state(&self, sets: &[Bits<W>], clock: Clock, proof: Proof) -> Lemma {
        let (rules, Goal { hero, count, .. }) = (self.direct.rules, self.goal);
        let (vertices, Clock { turn, .. }) = (sets::span(sets), clock);
        let each = u16::from(rules.bias.of(rules.minimiser()));
        let turns = (clock.vertices - rules.paid(turn) as u16) / each;
        let is_win = count != rules.count || count == Count::None;
        let bound = match (hero == Staller) == (count == Count::Staller) {
            true => Bound::Finite(if is_win { 0 } else { turns }),
            false if is_win || usize::from(turns) >= vertices.len().div_ceil(2) => Bound::Infinite,
            false => Bound::Finite(turns + 1),
        };
        let (names, bias, Turn { mover, taken, .. }) = (names(vertices), rules.bias.into(), turn);
        let sets = sets.iter().map(|set| Vertices(set.map(|v| names[v]).collect())).collect();
        Lemma { sets, count, bias, mover, taken, owed: false, hero, bound, proof }
    }
}

/// A proof in the terms of a lemma on these vertices.
fn local<const W: usize>(mut proof: Proof, vertices: Bits<W>) -> Proof {
    trim(&mut proof, vertices);
    rename(&mut proof, &names(vertices));
    proof
}

/// Drops the replies to vertices that are not `free`, since the opponent has been given them.
fn trim<const W: usize>(proof: &mut Proof, free: Bits<W>) {
    if let Some(Step::Zones(replies)) = proof.last_mut() {
        replies.moves.retain_mut(|(vertices, proof)| {
            let given = free & vertices.0.iter().map(|&vertex| usize::from(vertex)).collect();
            if given.len() < vertices.0.len() {
                *vertices = list(given);
            }
            trim(proof, free - given);
            !given.is_empty()
        });
    }
}
