//! The direct search's certificates: a second pass over the tree that the search found.
//!
//! It walks the very positions of the search, so that the tables know their moves. Each proof comes
//! back with its zone, and holds word for word when the opponent is given all that lies outside. So one
//! proof answers a whole list of the step `zones`, and only a long one is worth a [lemma](super::lemmas).

use std::sync::atomic::Ordering::Relaxed;

use mbd_certificate::{NESTING, Proof, Replies, Rule as Step, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bits, Count};

use super::facts::COSTLY;
use super::leaves::{self, Pairs, Survey};
use super::symmetry::{Orbits, SYMMETRIC_FROM};
use super::{Clock, Direct, Goal, Written, sets};
use crate::proof::{Halt, list};
use crate::pruning::Rule;
use crate::turn::Costs;

/// A longer list is stated afresh at each node, which spares the checker its supersets.
const MOST_SETS: usize = 96;

/// One thread's share of a proof.
pub(super) struct Writer<'w, 'a, 's, const W: usize> {
    pub direct: &'w mut Direct<'a, W>,
    pub goal: Goal,
    pub written: &'w Written<'w, 's>,
    /// In an outline, the most work of a lemma that is left unproved.
    pub grain: Option<u64>,
}

/// A proof that the hero wins against the clock.
pub(super) struct Proved<const W: usize> {
    pub proof: Proof,
    pub zone: Bits<W>,
    /// Its closing steps, and how deep its `zones` nest.
    steps: usize,
    depth: usize,
}

impl<const W: usize> Proved<W> {
    fn by(proof: Proof, zone: Bits<W>) -> Self {
        Self { proof, zone, steps: 1, depth: 0 }
    }

    pub fn by_lemma(number: u64, vertices: Bits<W>) -> Self {
        Self::by(vec![Step::Use(vec![(number, list(vertices))])], vertices)
    }

    /// The same proof after a step that needs these vertices.
    fn after(mut self, step: Step, vertices: Bits<W>) -> Self {
        self.proof.insert(0, step);
        Self { zone: self.zone | vertices, ..self }
    }
}

impl<const W: usize> Writer<'_, '_, '_, W> {
    /// The threads search the root together, if the tables do not know it. All below it is then true.
    pub fn root(&mut self, sets: &[Bits<W>], clock: Clock) -> Result<Proved<W>, Halt> {
        let before = self.direct.work;
        self.direct.path.begin(clock, self.goal.hero);
        if self.direct.decide(sets, clock).ok_or(Halt::Stopped)?.winner != self.goal.hero {
            return Err(Halt::Untrue);
        }
        self.direct.path.part();
        self.grain = self.goal.gaps.map(|gaps| (self.direct.work - before) / gaps);
        self.prove(sets, clock)
    }

    fn prove(&mut self, all: &[Bits<W>], clock: Clock) -> Result<Proved<W>, Halt> {
        let sets = self.direct.in_reach(all, clock);
        if all.first().is_none_or(|set| set.is_empty()) {
            return Ok(Proved::by(Proof::new(), Bits::EMPTY));
        } else if sets.is_empty() {
            return Ok(Proved::by(vec![Step::Smallest], Bits::ALL));
        }
        // Only the use of a lemma can leave sets out.
        let is_cut = sets.len() < all.len();
        let mut proved = self.prove_within_reach(sets, clock, is_cut)?;
        proved.zone |= Bits::ALL.when(self.may_outlast(all, clock));
        Ok(proved)
    }

    /// Whether Dominator may win by the clock, so that Staller can be given nothing.
    fn may_outlast(&self, all: &[Bits<W>], clock: Clock) -> bool {
        self.goal.hero == Dominator && self.direct.in_reach(all, clock).len() < all.len()
    }

    fn prove_within_reach(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        as_lemma: bool,
    ) -> Result<Proved<W>, Halt> {
        let branches = clock.turn.mover != self.goal.hero;
        let proved = match self.closing(sets, clock) {
            // In the checker's position the potential would count supersets too.
            Some(proved) if !as_lemma && proved.proof != [Step::Potential] => return Ok(proved),
            Some(proved) => return Ok(self.lemma(sets, clock, proved)),
            None if !branches && !as_lemma => return self.derive(sets, clock),
            None => match self.known(self.direct.key(sets, clock), clock) {
                Some(known) => return Ok(known),
                None if let Some(gap) = self.gap(sets, clock)? => {
                    return Ok(self.lemma(sets, clock, gap));
                }
                None => self.derive(sets, clock)?,
            },
        };
        let is_long = proved.steps >= self.written.longest_proof() || proved.depth == NESTING;
        let is_lemma = as_lemma || is_long || sets.len() > MOST_SETS;
        Ok(if is_lemma { self.lemma(sets, clock, proved) } else { proved })
    }

    /// In an outline, no proof at all for a position that is worth a unit's while, and not too large.
    fn gap(&mut self, sets: &[Bits<W>], clock: Clock) -> Result<Option<Proved<W>>, Halt> {
        let (Some(grain), before) = (self.grain, self.direct.work) else { return Ok(None) };
        let zone = self.direct.decide(sets, clock).ok_or(Halt::Stopped)?.zone;
        let is_gap = (1 << COSTLY..=grain).contains(&(self.direct.work - before));
        Ok(is_gap.then(|| Proved::by(Proof::new(), zone)))
    }

    /// A step that ends the proof at once.
    fn closing(&mut self, sets: &[Bits<W>], clock: Clock) -> Option<Proved<W>> {
        let (rules, needed) = (self.direct.rules, usize::from(clock.vertices) + 1);
        if self.goal.hero == Staller {
            let packing = || leaves::packing(sets).take(needed);
            return (rules.count == Count::Dominator && packing().count() == needed).then(|| {
                let zone = packing().fold(Bits::EMPTY, |zone, set| zone | set);
                Proved::by(vec![Step::Packing(packing().map(list).collect())], zone)
            });
        }
        let mut groups = Vec::new();
        let each = |group: Bits<W>| groups.extend(group.map(|vertex| vertex as u8));
        if let Some(zone) = self.direct.pairing(sets, clock, each) {
            return Some(Proved::by(vec![Step::Pairing(Vertices(groups))], zone));
        }
        (self.direct.uses(Rule::Potential) && leaves::potential(sets, clock.turn.mover))
            .then(|| Proved::by(vec![Step::Potential], sets::span(sets)))
    }

    /// Follows the search's own steps, in its order.
    fn derive(&mut self, sets: &[Bits<W>], clock: Clock) -> Result<Proved<W>, Halt> {
        let (rules, hero, mover, smallest) =
            (self.direct.rules, self.goal.hero, clock.turn.mover, sets[0]);
        let is_forced = match mover {
            Dominator => {
                smallest.len() == 1 && (hero == Dominator || rules.count != Count::Staller)
            }
            Staller => smallest.len() <= rules.left(clock.turn),
        };
        if is_forced {
            return self.claim(sets, clock, smallest.first());
        }
        let has_pairs = mover == Staller && rules.is_unbiased();
        match has_pairs.then(|| leaves::pairs(sets, self.direct.uses(Rule::Pendant))).flatten() {
            Some(Pairs::DoubleThreat(one, other)) => {
                return self.claim(sets, clock, (one & other).first());
            }
            Some(Pairs::Pendant(_, vertex)) if hero == Staller => {
                return self.claim(sets, clock, vertex);
            }
            Some(Pairs::Pendant(pair, vertex)) => {
                let (mut threatened, mut rest, next) =
                    (Vec::new(), Vec::new(), self.direct.tick(clock));
                sets::play(sets, Staller, vertex, &mut threatened);
                sets::play(&threatened, Dominator, (pair - Bits::one(vertex)).first(), &mut rest);
                let proved = self.prove(&rest, self.direct.tick(next))?;
                return Ok(proved.after(Step::Peel(list(pair)), pair));
            }
            None => {}
        }
        if self.direct.uses(Rule::Twins) {
            let twins = Vec::from_iter(self.direct.survey(sets, clock).twins());
            if !twins.is_empty() {
                return self.by_twins(sets, clock, &twins);
            }
        }
        if mover != hero {
            return self.replies(sets, clock, &self.direct.survey(sets, clock));
        }
        let known =
            self.direct.look_up(self.direct.key(sets, clock), sets, clock, self.grain.is_some());
        let hint = known.map(|entry| entry.best);
        let best = match known.and_then(|entry| self.direct.recall(entry, clock)) {
            Some(verdict) => hint.filter(|_| verdict.winner == hero),
            None => {
                let hint = self.direct.move_to_pairing(sets, clock).or(hint);
                self.direct.try_moves(sets, clock, 0, [None; 2], hint).ok_or(Halt::Stopped)?.1
            }
        };
        self.claim(sets, clock, best.ok_or(Halt::Untrue)?.into())
    }

    fn after(&mut self, sets: &[Bits<W>], clock: Clock, vertex: usize) -> Result<Proved<W>, Halt> {
        let mut after = self.direct.spare.pop().unwrap_or_default();
        sets::play(sets, clock.turn.mover, vertex, &mut after);
        let proved = self.prove(&after, self.direct.tick(clock));
        self.direct.spare.push(after);
        proved
    }

    /// As [`Self::after`], for a move of which there are copies. All but the first use its lemma.
    fn after_one_of_many(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        vertex: usize,
    ) -> Result<Proved<W>, Halt> {
        let (mut after, next) = (Vec::new(), self.direct.tick(clock));
        sets::play(sets, clock.turn.mover, vertex, &mut after);
        if after.first().is_none_or(|set| set.is_empty()) {
            return self.prove(&after, next);
        } else if let Some(known) = self.stated(&after, next) {
            return Ok(Proved::by(vec![Step::Use(vec![known])], Bits::ALL));
        }
        let proved = self.prove(&after, next)?;
        self.state_whole(&after, next, proved.proof.clone());
        Ok(proved)
    }

    /// The hero's move, or Dominator's forced one.
    fn claim(&mut self, sets: &[Bits<W>], clock: Clock, vertex: usize) -> Result<Proved<W>, Halt> {
        let (proved, mut needed) = (self.after(sets, clock, vertex)?, Bits::one(vertex));
        if clock.turn.mover != self.goal.hero {
            return Ok(proved.after(Step::Forced(vertex as u8), needed));
        } else if self.goal.hero == Staller {
            // Her vertex has to stay in the position, even if her proof has no use for it.
            let holders = sets.iter().filter(|set| set.has(vertex));
            needed = *holders.min_by_key(|&&set| (set - proved.zone).len()).ok_or(Halt::Untrue)?;
        }
        Ok(proved.after(Step::Move(vertex as u8), needed))
    }

    /// Dominator peels the twins off, and Staller does without their sets.
    fn by_twins(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        twins: &[Bits<W>],
    ) -> Result<Proved<W>, Halt> {
        let (mut rest, mut peeled) = (sets.to_vec(), Vec::new());
        for &pair in twins {
            if rest.iter().any(|set| set.meets(pair)) {
                rest.retain(|set| !set.meets(pair));
                peeled.push(pair);
            }
        }
        if self.goal.hero == Staller {
            return self.prove_within_reach(&rest, clock, true);
        }
        let peel = |proved: Proved<W>, &pair| proved.after(Step::Peel(list(pair)), pair);
        Ok(peeled.iter().rev().fold(self.prove(&rest, clock)?, peel))
    }

    fn replies(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        survey: &Survey<W>,
    ) -> Result<Proved<W>, Halt> {
        if self.direct.thread.stopped() {
            return Err(Halt::Stopped);
        }
        let (mover, reach) = (clock.turn.mover, self.direct.rules.bias.of(Staller).into());
        let within = Some(sets[0]).filter(|set| mover == Dominator && set.len() <= reach);
        let mut unlisted = within.unwrap_or(survey.vertices);
        let (mut open, mut moves) = (survey.undominated(unlisted), Vec::new());
        let (mut zone, mut steps, mut depth) = (within.unwrap_or(Bits::EMPTY), 0, 0);
        let key = self.direct.costliness.is_high(clock).then(|| self.direct.key(sets, clock));
        let entry = key.and_then(|key| self.direct.look_up(key, sets, clock, false));
        let is_heavy = entry.is_some_and(|entry| entry.work >= SYMMETRIC_FROM);
        let orbits = is_heavy.then(|| Orbits::of(sets, mover)).flatten();
        let (all, mut tried) = (open, Bits::EMPTY);
        while !open.is_empty() {
            // The copies wait until each orbit has its lemma.
            let distinct = orbits.as_ref().map(|it| it.distinct(survey, open, tried));
            let next = distinct.filter(|it| !it.is_empty()).unwrap_or(open);
            let (vertex, slot) = match key.filter(|_| !self.direct.thread.alone()) {
                Some(key) => self.direct.take_move((key, clock), survey, next),
                None => (survey.heaviest(next), None),
            };
            tried |= Bits::one(vertex);
            let proved = match orbits.as_ref().is_some_and(|it| it.orbit(vertex, all).len() > 1) {
                true => self.after_one_of_many(sets, clock, vertex),
                false => self.after(sets, clock, vertex),
            };
            slot.into_iter().for_each(|slot| slot.store(0, Relaxed));
            let proved = proved?;
            let answered = (unlisted - proved.zone) | Bits::one(vertex);
            (open, unlisted, zone) = (open - answered, unlisted - answered, zone | proved.zone);
            (steps, depth) = (steps + proved.steps, depth.max(proved.depth));
            moves.push((list(answered), proved.proof));
        }
        // Her dominated moves stay so only if those that dominate them are not given to her.
        if mover == Staller {
            zone = unlisted.fold(zone, |zone, vertex| zone | survey.companions[vertex]);
        }
        let step = Step::Zones(Replies { moves, pass: None, within: within.map(list) });
        Ok(Proved { proof: vec![step], zone, steps, depth: depth + 1 })
    }
}
