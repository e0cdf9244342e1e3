//! One question of the direct search.

use super::leaves::{self, Survey, Weighing};
use super::sets::{self, within_reach};
use super::table::{self, Entry};
use super::{Clock, Direct, UNLIMITED, Verdict};
use crate::Player::{Dominator, Staller};
use crate::hypergraph::Bits;
use crate::turn::Costs;
use crate::{Count, Player};

/// The nodes between two looks at the limits, where the sets are few.
pub(super) const POLL: u64 = 64;
/// Under his count, what a set adds to its vertices' weights whatever its size: for him, and for her.
const BASE_WEIGHTS: [f32; 2] = [0.75, 0.05];
/// Unless his moves are counted, she cares more for the small sets than the potential does.
const HER_WEIGHING: Weighing = Weighing { base: 0.0, decay: 3 };
const KILLER_WEIGHT: f32 = 0.35;
/// With fewer vertices on the clock, a short list is searched sooner than it is fetched from memory.
const STORED_FROM: u16 = 3;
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

    /// Whether the sets of twins can go.
    #[inline]
    pub(super) fn drops_twins(&self) -> bool {
        self.rules.count != Count::Dominator && self.rules.is_unbiased()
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
        Some(Verdict { zone: verdict.zone | Bits([u64::MAX; W]).when(by_the_clock), ..verdict })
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
            if let Some(verdict) =
                (turn.mover == Staller).then(|| self.by_pairs(sets, clock)).flatten()
            {
                return verdict;
            }
            if !self.is_timed(sets, clock) && leaves::potential(sets, turn.mover) {
                return won(Dominator, sets::span(sets));
            }
        }

        // The sets of which he has to hit one now: a threat, or a packing that leaves him no move to spare.
        let mut duties = [None; 2];
        if his {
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

    /// Staller's double threat, or her exchange at a pendant pair. The inner `None` is a stop.
    #[inline]
    fn by_pairs(&mut self, sets: &[Bits<W>], clock: Clock) -> Option<Option<Verdict<W>>> {
        let pairs = &sets[..sets.iter().take_while(|set| set.len() == 2).count()];
        let mut paired = Bits::EMPTY;
        for &pair in pairs {
            if pair.meets(paired) {
                let other = pairs.iter().find(|other| other.meets(pair))?;
                return (*other != pair)
                    .then_some(Some(Verdict { winner: Staller, zone: pair | *other }));
            }
            paired |= pair;
        }
        if pairs.is_empty() || self.rules.count == Count::Staller {
            return None;
        }
        let pendant = paired - sets::span(&sets[pairs.len()..]);
        let &pair = pairs.iter().find(|pair| pair.meets(pendant))?;
        let verdict = self.after(sets, clock, (pair - Bits::one((pair & pendant).first())).first());
        Some(verdict.map(|verdict| Verdict { zone: verdict.zone | pair, ..verdict }))
    }

    /// Looks a position up, or else searches it and stores the verdict.
    fn expand(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        duties: [Option<Bits<W>>; 2],
    ) -> Option<Verdict<W>> {
        if clock.vertices < STORED_FROM && sets.len() <= 64 {
            return self.search(sets, clock, 0, duties, None).map(|found| found.0);
        }
        let (key, before) = (self.key(sets, clock), self.nodes);
        let known = self.table.get(key);
        if let Some(verdict) = known.and_then(|entry| self.recall(entry, clock)) {
            return Some(verdict);
        }
        let is_shared = self.is_shared(clock);
        if is_shared {
            self.path.enter(key, clock);
        }
        let found = self.search(sets, clock, key, duties, known.map(|entry| entry.best));
        if let Some(verdict) = is_shared.then(|| self.path.leave()).flatten() {
            return Some(verdict);
        }
        let (verdict, best) = found?;
        // What took one node is as quickly found again.
        if self.nodes == before + 1 {
            return Some(verdict);
        }
        let (vertices, his) = (clock.vertices, self.rules.count != Count::Staller);
        let mut entry = known.unwrap_or(Entry::UNKNOWN);
        // With a vertex for each set, or for each vertex, the minimiser has all that he could use.
        let enough = if his { sets.len().min(256) } else { sets::span(sets).len() } as u16;
        if verdict.winner == self.rules.minimiser() {
            (entry.upper, entry.zones[1]) = (vertices.min(enough), verdict.zone);
        } else {
            entry.lower = if vertices >= enough { Entry::<W>::NEVER } else { vertices + 1 };
            entry.zones[0] = verdict.zone;
        }
        entry.best = best.unwrap_or(entry.best);
        entry.work = entry.work.max((self.nodes - before).ilog2() as u8);
        self.table.put(key, entry);
        Some(verdict)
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
        self.nodes += 1;
        self.effort += 1 + (sets.len() / SETS_PER_EFFORT) as u64;
        if (self.nodes.is_multiple_of(POLL) || sets.len() > 256) && self.must_stop() {
            return None;
        }
        let bias = self.rules.bias;
        if clock.turn.mover == Staller && bias.dominator >= bias.staller {
            let most = if self.rules.count == Count::Staller { UNLIMITED } else { clock.vertices };
            if let Some(zone) =
                leaves::pairing(sets, usize::from(bias.of(Staller)) + 1, most, |_| ())
            {
                return Some((Verdict { winner: Dominator, zone }, None));
            }
        }
        self.try_moves(sets, clock, key, duties, hint)
    }

    #[inline]
    pub(super) fn key(&self, sets: &[Bits<W>], Clock { turn, .. }: Clock) -> u128 {
        let (bias, hers) = (self.rules.bias, self.rules.count == Count::Staller);
        let salt = [
            turn.mover as u8,
            turn.taken,
            hers.into(),
            bias.dominator.get(),
            bias.staller.get(),
            W as u8,
            0,
            0,
        ];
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
        verdict.map(|Verdict { winner, zone }| Verdict {
            winner,
            zone: zone | twins.when(winner == Dominator),
        })
    }

    /// The verdict from the moves, the heaviest first, and the move that wins if there is one.
    #[inline]
    fn try_moves(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        key: u128,
        duties: [Option<Bits<W>>; 2],
        hint: Option<u8>,
    ) -> Option<(Verdict<W>, Option<u8>)> {
        let (mover, killer) = (clock.turn.mover, usize::from(clock.vertices) % 256);
        let is_timed = self.is_timed(sets, clock);
        let weighing = match (is_timed, mover, self.rules.count) {
            (true, ..) => Weighing { base: BASE_WEIGHTS[mover as usize], ..Weighing::POTENTIAL },
            (false, Staller, Count::Staller | Count::None) => HER_WEIGHING,
            (false, ..) => Weighing::POTENTIAL,
        };
        let mut survey = Survey::of(sets, weighing);
        if self.drops_twins() {
            let twins = survey.twins().fold(Bits::EMPTY, |all, pair| all | pair);
            if !twins.is_empty() {
                return Some((self.without_twins(sets, clock, twins)?, None));
            }
        }
        // Each thread has killers of its own, and at a shared node all must try the same move first.
        let is_shared = self.is_shared(clock);
        if is_timed && mover == Dominator && !is_shared {
            survey.weights[self.killers[killer].into()] += KILLER_WEIGHT;
        }
        hint.into_iter().for_each(|vertex| survey.weights[vertex.into()] = f32::INFINITY);
        let duties = duties.into_iter().flatten();
        let mut zone = duties.clone().fold(Bits::EMPTY, |zone, duty| zone | duty);
        // The options that no refutation has ruled out yet, and those of them that are to be tried.
        let mut unrefuted = duties.fold(survey.vertices, |options, duty| options & duty);
        let (mut untried, mut failures) = (survey.undominated(unrefuted), 0);
        while !untried.is_empty() {
            let (vertex, verdict) = if is_shared {
                self.try_shared(sets, (key, clock), &survey, untried, failures)?
            } else {
                let vertex = survey.heaviest(untried);
                (vertex, self.after(sets, clock, vertex)?)
            };
            if verdict.winner == mover {
                if mover == Dominator {
                    self.killers[killer] = vertex as u8;
                }
                return Some((
                    Verdict { zone: verdict.zone | Bits::one(vertex), ..verdict },
                    Some(vertex as u8),
                ));
            }
            unrefuted &= verdict.zone - Bits::one(vertex);
            (untried, zone, failures) = (untried & unrefuted, zone | verdict.zone, failures + 1);
        }
        // Her dominated moves stay so only if those that dominate them are not given to her.
        if mover == Staller {
            zone = unrefuted.fold(zone, |zone, vertex| zone | survey.companions[vertex]);
        }
        Some((Verdict { winner: Player::opponent(mover), zone }, None))
    }
}
