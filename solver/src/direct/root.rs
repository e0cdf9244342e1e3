//! From the direct search's answers to a value and a best turn.

use mbd_core::{Bits, Count, Player};

use super::leaves::{Survey, Weighing};
use super::{Clock, Direct, UNLIMITED, sets};
use crate::range::{INF, Range};
use crate::turn::Turn;

/// The effort for the first try at the lower bound. Each later try has twice as much.
const FIRST_SLICE: u64 = 1 << 10;
/// The upper bound gets one part in so many of that.
const UPPER_SHARE: u64 = 16;
/// The same under Staller's count, while the winner is not known. If that is Dominator, the lower
/// bound would have to climb through every length of game.
const WINNER_SHARE: u64 = 4;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Value,
    /// Whether the value is at most this.
    AtMost(u8),
    /// The value, if it is small: no work goes into the upper bound.
    Finite,
}

impl Aim {
    /// The `k` of the question, if only a yes or no is wanted.
    pub fn question(self) -> Option<u8> {
        if let Self::AtMost(k) = self { Some(k) } else { None }
    }

    pub fn is_met(self, range: Range) -> bool {
        range.is_exact() || self.question().is_some_and(|k| range.decides(k.into()))
    }
}

impl<const W: usize> Direct<'_, W> {
    /// No finite value is above this.
    pub(super) fn longest_game(&self) -> u8 {
        if self.rules.count == Count::None { 0 } else { self.board.names.len().div_ceil(2) as u8 }
    }

    /// The clock that asks whether the value is at most `turns`.
    pub(super) fn clock(&self, turn: Turn, turns: u8) -> Clock {
        let each = self.rules.bias.of(self.rules.minimiser());
        let vertices = u16::from(turns.min(self.longest_game())) * u16::from(each);
        Clock { turn, vertices: if self.rules.count == Count::None { UNLIMITED } else { vertices } }
    }

    /// A clock that asks the same. Under Staller's count, the one for the longest game lets her claim
    /// every vertex. Then Dominator never wins by the clock, and his zones stay small.
    pub(super) fn question(&self, turn: Turn, turns: u8) -> Clock {
        let clock = self.clock(turn, turns);
        let is_open = self.rules.count == Count::Staller && turns >= self.longest_game();
        Clock { vertices: clock.vertices << u8::from(is_open), ..clock }
    }

    /// What the answer to "at most `k`?" says of the value.
    pub(super) fn bound(&self, k: u8, winner: Player) -> Range {
        match winner == self.rules.minimiser() {
            true => Range::at_most(k),
            false => Range::at_least(if k < self.longest_game() { k + 1 } else { INF }),
        }
    }

    /// Narrows what is known of the value, mostly from below, until that is done or the effort has
    /// reached `budget`. `report` hears of each step.
    pub fn narrow(
        &mut self,
        turn: Turn,
        mut range: Range,
        (aim, budget): (Aim, u64),
        report: impl Fn(Range),
    ) -> Range {
        let (start, minimiser) = (self.start.clone(), self.rules.minimiser());
        let mut slice = FIRST_SLICE;
        while !aim.is_met(range) && !self.thread.stopped() && self.effort < budget {
            for from_below in [true, false] {
                let before = self.effort;
                let favourite = if from_below { minimiser.opponent() } else { minimiser };
                while !aim.is_met(range) {
                    let (k, share) = match (from_below, aim, self.rules.count, range.upper) {
                        (true, Aim::AtMost(k), ..) => (k, 1),
                        (true, ..) => (range.lower, 1),
                        (false, Aim::Finite, ..) => break,
                        (false, _, Count::Staller, INF) => (INF, WINNER_SHARE),
                        (false, ..) => (range.upper - 1, UPPER_SHARE),
                    };
                    self.limit = budget.min(before + slice / share);
                    let k = k.min(self.longest_game());
                    let clock = self.question(turn, k);
                    self.path.begin(clock, favourite);
                    let Some(verdict) = self.decide(&start, clock) else { break };
                    range = range.meet(self.bound(k, verdict.winner));
                    report(range);
                }
            }
            slice *= 2;
        }
        self.limit = u64::MAX;
        range
    }

    /// A first turn that keeps the value.
    pub fn best_turn(&mut self, turn: Turn, value: u8) -> Option<Vec<usize>> {
        // The minimiser keeps to the value, and the other keeps him from anything less. If there is
        // nothing to keep to, any move will do.
        let is_minimiser = turn.mover == self.rules.minimiser();
        let finite = (value != INF).then_some(value);
        let turns = if is_minimiser { finite } else { value.checked_sub(1) };
        let (mut clock, mut sets) = (self.question(turn, turns.unwrap_or(INF)), self.start.clone());
        self.path.begin(clock, turn.mover);
        let (mut vertices, mut after) = (Vec::new(), Vec::new());
        while clock.turn.mover == turn.mover && sets.first().is_some_and(|set| !set.is_empty()) {
            let vertex = match turns {
                Some(_) => self.winning_move(&sets, clock)?,
                None => sets[0].first(),
            };
            sets::play(&sets, turn.mover, vertex, &mut after);
            std::mem::swap(&mut sets, &mut after);
            clock = self.tick(clock);
            vertices.push(self.board.names[vertex]);
        }
        (!vertices.is_empty()).then_some(vertices)
    }

    /// A move that wins for the mover, if there is one and the search is not stopped.
    fn winning_move(&mut self, sets: &[Bits<W>], clock: Clock) -> Option<usize> {
        let mover = clock.turn.mover;
        let zone = self.decide(sets, clock).filter(|verdict| verdict.winner == mover)?.zone;
        let in_reach = self.in_reach(sets, clock);
        let hint =
            self.table.get::<W>(self.key(in_reach, clock)).map(|entry| usize::from(entry.best));
        let survey = Survey::of(sets, Weighing::POTENTIAL);
        let mut options: Vec<usize> = survey.vertices.collect();
        let promise = |&vertex: &usize| {
            (Some(vertex) == hint, zone.has(vertex), survey.weights[vertex].to_bits())
        };
        options.sort_by_key(promise);
        while let Some(vertex) = options.pop() {
            if self.after(sets, clock, vertex)?.winner == mover {
                return Some(vertex);
            }
        }
        None
    }
}
