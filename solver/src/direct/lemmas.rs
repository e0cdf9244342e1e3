//! The lemmas of the direct search's proofs. Each is about only what lies in its zone.

use std::sync::atomic::Ordering::Relaxed;

use mbd_certificate::{Bound, Lemma, Proof, Rule as Step, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bits, Count};

use super::proof::{Proved, Writer, list};
use super::{Clock, Direct, Goal, Written, sets};
use crate::proof::{Halt, Use, rename};
use crate::range::INF;
use crate::turn::{Costs, Turn};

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
        clock.vertices += self.paid(turn);
        let mut writer = Writer { direct: self, goal, written, grain: None };
        let (number, map) = match writer.stated(&start, clock) {
            Some(known) => known,
            None => {
                let proof = writer.root(&start, clock)?.proof;
                writer.state_whole(&start, clock, proof)
            }
        };
        Ok((
            number,
            Vertices(map.0.iter().map(|&vertex| board.names[usize::from(vertex)] as u8).collect()),
        ))
    }

    /// The vertices left in a turn of the minimiser that is counted already.
    fn paid(&self, turn: Turn) -> u16 {
        let is_begun = turn.mover == self.rules.minimiser() && turn.taken > 0;
        if is_begun { self.rules.left(turn) as u16 } else { 0 }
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
        Some(onto(known, sets::span(sets)))
    }

    /// Writes a lemma about a whole position, which will be known again under any names.
    pub(super) fn state_whole(&self, sets: &[Bits<W>], clock: Clock, proof: Proof) -> Use {
        let lemma = self.state(sets, clock, local(proof, sets::span(sets)));
        onto(self.written.lemmas.state(lemma, *self.written.sink.lock()), sets::span(sets))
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
        let turns =
            (clock.vertices - self.direct.paid(turn)) / u16::from(rules.bias.of(rules.minimiser()));
        let is_win = count != rules.count || count == Count::None;
        let bound = match (hero == Staller) == (count == Count::Staller) {
            true => Bound::Finite(if is_win { 0 } else { turns }),
            false if is_win || usize::from(turns) >= vertices.len().div_ceil(2) => Bound::Infinite,
            false => Bound::Finite(turns + 1),
        };
        let names = names(vertices);
        Lemma {
            sets: sets.iter().map(|set| Vertices(set.map(|v| names[v]).collect())).collect(),
            count,
            bias: rules.bias.into(),
            mover: turn.mover,
            taken: turn.taken,
            owed: false,
            hero,
            bound,
            proof,
        }
    }
}

/// A use whose map counts these vertices from 0, with the vertices themselves.
fn onto<const W: usize>((number, map): Use, vertices: Bits<W>) -> Use {
    let vertices = list(vertices).0;
    (number, Vertices(map.0.iter().map(|&place| vertices[usize::from(place)]).collect()))
}

/// A lemma's number for each of these vertices.
fn names<const W: usize>(vertices: Bits<W>) -> [u8; 256] {
    let mut names = [0; 256];
    vertices.enumerate().for_each(|(name, vertex)| names[vertex] = name as u8);
    names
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
