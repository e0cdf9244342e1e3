//! One question of the direct search.

use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bits, Count, Player};

use super::facts::COSTLY;
use super::leaves::{self, Pairs, Survey, Weighing};
use super::sets::{self, within_reach};
use super::shares::Visit;
use super::symmetry::{Orbits, SYMMETRIC_FROM};
use super::table::{self, Entry};
use super::{Clock, Direct, UNLIMITED, Verdict};
use crate::pruning::Rule;
use crate::turn::Costs;

/// The nodes between two looks at the limits, where the sets are few.
pub(super) const POLL: u64 = 64;
/// Under his count, what a set adds to its vertices' weights whatever its size: for him, and for her.
const BASE_WEIGHTS: [f32; 2] = [0.75, 0.05];
/// Unless his moves are counted, she cares more for the small sets than the potential does.
const HER_WEIGHING: Weighing = Weighing { base: 0.0, decay: 3 };
/// Where he plays for a pairing, the number of sets that he hits matters more than their sizes.
const HIS_WEIGHING: Weighing = Weighing { base: 0.0, decay: 1 };
/// The moves that Staller tries in a narrow search.
const NARROW: usize = 16;
const KILLER_WEIGHT: f32 = 0.35;
/// With fewer vertices on the clock, a short list is searched sooner than it is fetched from memory.
const STORED_FROM: u16 = 3;
/// Transpositions count the same work many times, so its logarithm is cut off here.
const MOST_WORK: u32 = 44;
/// A node counts as one more for every so many sets.
const SETS_PER_EFFORT: usize = 64;

impl<const W: usize> Direct<'_, W> {
    /// The clock after the mover claims a vertex.
    #[inline]
    pub(super) fn tick(&self, Clock { turn, vertices }: Clock) -> Clock {
        let spent = u16::from(turn.mover == self.rules.minimiser());
        Clock { turn: self.rules.claim(turn).0, vertices: vertices - spent }
    }

    /// The sets that can still matter: under Staller's count, those that she can fill in time.
    #[inline]
    pub(super) fn in_reach<'s>(&self, sets: &'s [Bits<W>], clock: Clock) -> &'s [Bits<W>] {
        if self.rules.count == Count::Staller { within_reach(sets, clock.vertices) } else { sets }
    }

    /// Whether Dominator may run out of moves before the sets run out.
    #[inline]
    fn is_timed(&self, sets: &[Bits<W>], clock: Clock) -> bool {
        self.rules.count != Count::Staller && usize::from(clock.vertices) < sets.len()
    }

    #[inline]
    pub(super) fn uses(&self, rule: Rule) -> bool {
        self.switches.has(rule)
    }

    /// The clock that stands for this one. With a vertex for each set, or for each vertex, the
    /// minimiser has all that he could use.
    #[inline]
    pub(super) fn enough(&self, sets: &[Bits<W>]) -> u16 {
        let his = self.rules.count != Count::Staller;
        (if his { sets.len().min(256) } else { sets::span(sets).len() }) as u16
    }

    /// The weights by which the mover's options are ordered.
    #[inline]
    pub(super) fn survey(&self, sets: &[Bits<W>], clock: Clock) -> Survey<W> {
        let mover = clock.turn.mover;
        let weighing = match (self.is_timed(sets, clock), mover, self.rules.count) {
            (true, ..) => Weighing { base: BASE_WEIGHTS[mover as usize], ..Weighing::POTENTIAL },
            (false, Staller, Count::Staller | Count::None) => HER_WEIGHING,
            (false, Dominator, _) if self.may_walk(sets, clock) => HIS_WEIGHING,
            (false, ..) => Weighing::POTENTIAL,
        };
        Survey::of(sets, weighing)
    }

    /// The verdict after a move.
    #[inline]
    pub(super) fn after(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        vertex: usize,
    ) -> Option<Verdict<W>> {
        let mut after = self.spare.pop().unwrap_or_default();
        sets::play(sets, clock.turn.mover, vertex, &mut after);
        let verdict = self.decide(&after, self.tick(clock));
        self.spare.push(after);
        verdict
    }

    /// Who wins against the clock, unless the search has to give up.
    pub(super) fn decide(&mut self, all: &[Bits<W>], clock: Clock) -> Option<Verdict<W>> {
        // A set that she cannot fill in time is no danger, as long as she is given nothing.
        let sets = self.in_reach(all, clock);
        let verdict = self.decide_within_reach(sets, clock)?;
        let by_the_clock = verdict.winner == Dominator && sets.len() < all.len();
        Some(Verdict { zone: verdict.zone | Bits::ALL.when(by_the_clock), ..verdict })
    }

    #[inline]
    fn decide_within_reach(&mut self, sets: &[Bits<W>], clock: Clock) -> Option<Verdict<W>> {
        let (Clock { turn, vertices }, his) = (clock, self.rules.count != Count::Staller);
        let won = |winner, zone| Some(Verdict { winner, zone });
        let Some(&smallest) = sets.first() else { return won(Dominator, Bits::EMPTY) };
        // What she can claim before he moves again.
        let hers = if turn.mover == Staller { self.rules.left(turn) } else { 0 };
        if smallest.len() <= hers || vertices == 0 {
            return won(Staller, smallest);
        }
        if his && vertices == 1 {
            return match leaves::common(sets, hers) {
                Ok(common) => won(Dominator, common.take(hers + 1).collect()),
                Err(witnesses) => won(Staller, witnesses),
            };
        }
        if turn.mover == Dominator && smallest.len() == 1 {
            let verdict = self.after(sets, clock, smallest.first())?;
            return won(verdict.winner, verdict.zone | smallest);
        }
        if self.rules.is_unbiased() {
            match (turn.mover == Staller).then(|| leaves::pairs(sets, self.uses(Rule::Pendant))) {
                Some(Some(Pairs::DoubleThreat(one, other))) => return won(Staller, one | other),
                Some(Some(Pairs::Pendant(pair, vertex))) => {
                    let verdict = self.after(sets, clock, vertex)?;
                    return won(verdict.winner, verdict.zone | pair);
                }
                _ => {}
            }
            if !self.is_timed(sets, clock) && leaves::potential(sets, turn.mover) {
                return won(Dominator, sets::span(sets));
            }
        }

        // The sets of which he has to hit one now: a threat, or a packing that leaves him no move to spare.
        let mut duties = [None; 2];
        if self.rules.count == Count::Dominator && self.uses(Rule::Packing) {
            let packing = leaves::packing(sets).take(usize::from(vertices) + 1);
            let (count, packed) =
                packing.fold((0, Bits::EMPTY), |(count, all), set| (count + 1, all | set));
            if count > vertices {
                return won(Staller, packed);
            }
            duties[0] = (count == vertices).then_some(packed);
        }
        // Within a turn the order is free. So if it is his last, he may begin with any one set.
        let is_urgent = smallest.len() <= self.rules.bias.of(Staller).into()
            || (his && usize::from(vertices) <= self.rules.left(turn));
        duties[1] = is_urgent.then_some(smallest);
        self.expand(sets, clock, if turn.mover == Dominator { duties } else { [None; 2] })
    }

    /// Looks a position up, or else searches it and stores the verdict.
    fn expand(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        duties: [Option<Bits<W>>; 2],
    ) -> Option<Verdict<W>> {
        let is_watched = std::mem::take(&mut self.descent.is_watched);
        if clock.vertices < STORED_FROM && sets.len() <= 64 && !is_watched {
            return self.search(sets, clock, 0, duties, None).map(|found| found.0);
        }
        let (key, before) = (self.key(sets, clock), self.work);
        let known = self.look_up(key, sets, clock, is_watched);
        if let Some((entry, verdict)) = known.and_then(|it| Some((it, self.recall(it, clock)?))) {
            self.work += if entry.work >= COSTLY { 1 << entry.work } else { 0 };
            return Some(verdict);
        } else if self.descent.is_peeking {
            return None;
        }
        let is_shared = self.is_shared(clock);
        if is_shared {
            self.path.nodes.push((key, clock));
        }
        let found = self.search(sets, clock, key, duties, known.map(|entry| entry.best));
        if let Some(verdict) = is_shared.then(|| self.path.leave()).flatten() {
            return Some(verdict);
        }
        let ((verdict, best), cost) = (found?, self.work - before);
        self.costliness.note(clock, cost);
        // What took one node is as quickly found again.
        if cost > 1 || is_watched {
            let work = cost.ilog2().min(MOST_WORK) as u8;
            let entry = self.record(key, known, (sets, clock), verdict, best, work);
            if work >= COSTLY || is_watched {
                self.keep_fact(key, (sets, clock), verdict, entry.best, work);
            }
        }
        Some(verdict)
    }

    /// Adds a verdict to what is `known` of a position, and puts that into the table.
    #[inline]
    pub(super) fn record(
        &self,
        key: u128,
        known: Option<Entry<W>>,
        (sets, Clock { vertices, .. }): (&[Bits<W>], Clock),
        verdict: Verdict<W>,
        best: Option<u8>,
        work: u8,
    ) -> Entry<W> {
        let (mut entry, enough) = (known.unwrap_or(Entry::UNKNOWN), self.enough(sets));
        if verdict.winner == self.rules.minimiser() {
            (entry.upper, entry.zones[1]) = (vertices.min(enough), verdict.zone);
        } else {
            entry.lower = if vertices >= enough { Entry::<W>::NEVER } else { vertices + 1 };
            entry.zones[0] = verdict.zone;
        }
        (entry.best, entry.work) = (best.unwrap_or(entry.best), entry.work.max(work));
        self.table.put(key, entry);
        entry
    }

    /// The verdict from a pairing or from the moves, and the move that wins if there is one.
    #[inline]
    fn search(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        key: u128,
        duties: [Option<Bits<W>>; 2],
        hint: Option<u8>,
    ) -> Option<(Verdict<W>, Option<u8>)> {
        (self.nodes, self.work) = (self.nodes + 1, self.work + 1);
        self.effort += 1 + (sets.len() / SETS_PER_EFFORT) as u64;
        if (self.nodes.is_multiple_of(POLL) || sets.len() > 256) && self.must_stop() {
            return None;
        }
        if let Some(zone) = self.pairing(sets, clock, |_| ()) {
            return Some((Verdict { winner: Dominator, zone }, None));
        }
        let hint = self.move_to_pairing(sets, clock).or(hint);
        self.try_moves(sets, clock, key, duties, hint)
    }

    #[inline]
    pub(super) fn key(&self, sets: &[Bits<W>], Clock { turn, .. }: Clock) -> u128 {
        let (bias, hers) = (self.rules.bias, self.rules.count == Count::Staller);
        let (d, s, narrow) = (bias.dominator.get(), bias.staller.get(), u8::from(self.is_narrow));
        let salt = [turn.mover as u8, turn.taken, hers.into(), d, s, W as u8, narrow, 0];
        table::key(sets, u64::from_le_bytes(salt))
    }

    #[inline]
    pub(super) fn recall(
        &self,
        entry: Entry<W>,
        Clock { vertices, .. }: Clock,
    ) -> Option<Verdict<W>> {
        let (minimiser, vertices) = (self.rules.minimiser(), vertices.min(UNLIMITED));
        if entry.upper <= vertices {
            return Some(Verdict { winner: minimiser, zone: entry.zones[1] });
        }
        (entry.lower > vertices)
            .then(|| Verdict { winner: minimiser.opponent(), zone: entry.zones[0] })
    }

    fn must_stop(&mut self) -> bool {
        if self.nodes.is_multiple_of(POLL) {
            self.table.note::<W>(POLL as usize);
            self.thread.count(POLL);
        }
        self.effort >= self.limit || self.thread.stopped() || self.is_overtaken()
    }

    /// The verdict without the sets of these twins.
    fn without_twins(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        twins: Bits<W>,
    ) -> Option<Verdict<W>> {
        let mut rest = self.spare.pop().unwrap_or_default();
        rest.clear();
        rest.extend(sets.iter().filter(|set| !set.meets(twins)));
        let verdict = self.decide(&rest, clock);
        self.spare.push(rest);
        let Verdict { winner, zone } = verdict?;
        Some(Verdict { winner, zone: zone | twins.when(winner == Dominator) })
    }

    /// The verdict from the moves, the heaviest first, and the move that wins if there is one.
    #[inline]
    pub(super) fn try_moves(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        key: u128,
        duties: [Option<Bits<W>>; 2],
        hint: Option<u8>,
    ) -> Option<(Verdict<W>, Option<u8>)> {
        let (mover, killer) = (clock.turn.mover, usize::from(clock.vertices) % 256);
        let mut survey = self.survey(sets, clock);
        if self.uses(Rule::Twins) {
            let twins = survey.twins().fold(Bits::EMPTY, |all, pair| all | pair);
            if !twins.is_empty() {
                return Some((self.without_twins(sets, clock, twins)?, None));
            }
        }
        // Killers differ between threads and between runs. At a shared node all must try the same move
        // first, and at a costly one a resumed run must try the move that it was working on.
        let (is_shared, is_dealt) = (self.is_shared(clock), self.is_dealt(clock));
        let is_free = !is_shared && !is_dealt && !self.costliness.is_high(clock);
        if mover == Dominator && is_free && self.is_timed(sets, clock) {
            survey.weights[self.killers[killer].into()] += KILLER_WEIGHT;
        }
        hint.into_iter().for_each(|vertex| survey.weights[vertex.into()] = f32::INFINITY);
        let duties = duties.into_iter().flatten();
        let mut zone = duties.clone().fold(Bits::EMPTY, |zone, duty| zone | duty);
        // The options that no refutation has ruled out yet, and those of them that are to be tried.
        let mut unrefuted = duties.fold(survey.vertices, |options, duty| options & duty);
        let (mut untried, mut failures) = (unrefuted, 0);
        if self.uses(Rule::Dominated) {
            untried = survey.undominated(unrefuted);
        }
        if mover == Staller && self.is_narrow {
            let mut all = std::mem::replace(&mut untried, Bits::EMPTY);
            while !all.is_empty() && untried.len() < NARROW {
                untried |= Bits::one(survey.heaviest(all));
                all -= untried;
            }
        }
        let (mut failed, mut knows_orbits) = (Bits::EMPTY, !self.uses(Rule::Symmetry));
        let mut visit = Visit::NEW;
        while !untried.is_empty() {
            let before = self.work;
            let (vertex, verdict) = if is_shared {
                self.try_shared(sets, (key, clock), &survey, untried, failures)?
            } else if is_dealt {
                self.try_dealt((sets, clock), &survey, (untried, failures), &mut visit)?
            } else {
                let vertex = survey.heaviest(untried);
                (vertex, self.after(sets, clock, vertex)?)
            };
            if verdict.winner == mover {
                if mover == Dominator {
                    self.killers[killer] = vertex as u8;
                }
                let zone = verdict.zone | Bits::one(vertex);
                return Some((Verdict { zone, ..verdict }, Some(vertex as u8)));
            }
            unrefuted &=
                (verdict.zone | Bits::ALL.when(!self.uses(Rule::Zones))) - Bits::one(vertex);
            (untried, zone, failures) = (untried & unrefuted, zone | verdict.zone, failures + 1);
            failed |= Bits::one(vertex);
            if self.work - before >= 1 << SYMMETRIC_FROM
                && !std::mem::replace(&mut knows_orbits, true)
                && let Some(orbits) = Orbits::of(sets, mover)
            {
                // A copy of a refutation has another zone.
                let distinct = orbits.distinct(&survey, untried, failed);
                (untried, zone) = (distinct, zone | Bits::ALL.when(distinct != untried));
            }
        }
        // Her dominated moves stay so only if those that dominate them are not given to her.
        if mover == Staller {
            zone = unrefuted.fold(zone, |zone, vertex| zone | survey.companions[vertex]);
        }
        Some((Verdict { winner: Player::opponent(mover), zone }, None))
    }
}
