//! Asking the direct search, and passing bounds between it and the main search.

use mbd_core::{Control, Count, Player, Position, Rules};
use mbd_storage::Entry;

use super::job::{Found, Job, Pen, finished};
use super::{Query, Solver};
use crate::direct::{Aim, Goal, Part, Setting, Written, with_direct};
use crate::evaluation::{Evaluator, Node};
use crate::hypergraph::{is_wide, with_board};
use crate::proof::{Halt, Use};
use crate::pruning::{Switches, supersets};
use crate::range::Range;
use crate::search::{ThreadState, root};
use crate::turn::Turn;

/// The main search's work on a position before it is passed on. That settles those that are large and easy.
const GLANCE: u64 = 400;
/// With a smaller budget, waking the other threads costs more than they bring.
const SHARED_FROM: u64 = 1 << 10;

/// What the direct search is asked, and whether [narrowly](Setting::is_narrow).
pub(crate) struct Asked<'q> {
    pub query: Query<'q>,
    pub is_narrow: bool,
}

impl<'q> From<Query<'q>> for Asked<'q> {
    fn from(query: Query<'q>) -> Self {
        Self { query, is_narrow: false }
    }
}

impl Solver {
    /// What the direct search's threads share, and the first turn.
    pub(super) fn setting<'q>(&self, asked: impl Into<Asked<'q>>) -> (Setting<'_>, Turn) {
        let Asked { query: Query { position, rules, mover }, is_narrow } = asked.into();
        // Only the main search runs without rules.
        let switches = if self.switches == Switches::NONE { Switches::ALL } else { self.switches };
        let (board, table, facts) = (Part::whole(position), &*self.direct_table, &*self.table);
        (Setting { board, rules, switches, is_narrow, table, facts }, Turn::first(mover, rules))
    }

    fn within_budget(
        &self,
        budget: u64,
        control: &Control,
        job: impl Fn(ThreadState) -> Range + Send + Sync,
    ) -> Range {
        match budget {
            ..SHARED_FROM => self.on_one_thread(control, job),
            _ => self.on_every_thread(control, job).into_iter().fold(Range::UNKNOWN, Range::meet),
        }
    }

    /// The main search's bounds after so much work.
    pub(super) fn glance(
        &self,
        Query { position, rules, mover }: Query,
        work: u64,
        control: &Control,
    ) -> Range {
        with_board!(position, |board| self.within_budget(work, control, |thread| {
            self.with_worker(board, rules, self.switches, thread, |worker| {
                root::glance(worker, Turn::first(mover, rules), work)
            })
        }))
    }

    /// The bounds with which the direct search begins, unless the main search is done at a glance.
    pub(super) fn passed_on(&self, query: Query, control: &Control) -> Option<Range> {
        let Query { position, rules, .. } = query;
        if is_wide(position) {
            return Some(Range::UNKNOWN);
        }
        let range = self.glance(query, GLANCE, control);
        let is_marked = || self.table.get(self.mark(position, rules)) != Entry::UNKNOWN;
        (!range.is_exact() || is_marked()).then_some(range)
    }

    /// The key of an entry which says that a position's bounds are from the direct search. The main
    /// search then has no moves to show for them.
    fn mark(&self, position: &Position, rules: Rules) -> u128 {
        const MARK: u128 = 0x3C6E_F372_FE94_F82B_A54F_F53A_5F1D_36F1;
        self.run(|| {
            with_board!(position, |board| {
                let mut eval = Evaluator::new(board, rules, Switches::ALL, &self.table, &|| false);
                let parts = board.parts(supersets::reduce(board, board.start, board.start.open));
                parts.fold(MARK, |key, part| key.wrapping_add(eval.relabel(part).0))
            })
        })
    }

    /// Puts a position's bounds into the main table, for its other start and for sums that hold it.
    fn remember(&self, Query { position, rules, mover }: Query, range: Range, work: u64) {
        let marked = Entry { lower: [1; 2], ..Entry::UNKNOWN };
        self.table.tighten(self.mark(position, rules), marked, work);
        with_board!(position, |board| {
            let mut eval = Evaluator::new(board, rules, Switches::ALL, &self.table, &|| false);
            let Node { key, turn, offset, range: own, .. } =
                eval.probe(board.start, Turn::first(mover, rules));
            if !own.is_exact() {
                eval.store(key, turn.mover, own.meet(range.minus(offset)), work);
            }
        });
    }

    /// The direct search's bounds, once each thread has spent `budget` if not before.
    pub(crate) fn narrow_directly<'q>(
        &self,
        asked: impl Into<Asked<'q>>,
        known: Range,
        job: Job,
        budget: u64,
    ) -> Range {
        let ((setting, turn), aim) = (self.setting(asked), (job.aim, budget));
        self.within_budget(budget, job.control, |thread| {
            with_direct!(setting, thread, |direct| direct.narrow(turn, known, aim, job.report))
        })
    }

    pub(super) fn best_turn_directly<'q>(
        &self,
        asked: impl Into<Asked<'q>>,
        value: u8,
        control: &Control,
    ) -> Option<Vec<usize>> {
        let (setting, turn) = self.setting(asked);
        let turns = self.on_every_thread(control, |thread| {
            with_direct!(setting, thread, |direct| direct.best_turn(turn, value))
        });
        turns.into_iter().flatten().next()
    }

    pub(crate) fn solve_directly(&self, query: Query, known: Range, job: Job) -> Found {
        (job.report)(known);
        let range = self.narrow_directly(query, known, job, u64::MAX);
        let is_kept = !is_wide(query.position) && query.rules.count != Count::None;
        if is_kept && range.lower <= range.upper {
            self.run(|| self.remember(query, range, job.control.nodes()));
        }
        let wants_turn = range.lower == range.upper && job.aim == Aim::Value;
        let best = wants_turn.then(|| self.best_turn_directly(query, range.lower, job.control));
        (range, best.flatten())
    }

    /// One lemma for a bound that is not trivial, in a game that is not over. It speaks of `count`.
    pub(crate) fn prove_directly<'q>(
        &self,
        asked: impl Into<Asked<'q>>,
        taken: u8,
        (hero, bound): (Player, u8),
        count: Count,
        Pen { lemmas, sink, control, gaps }: Pen,
    ) -> Result<Use, Halt> {
        let (setting, Turn { mover, .. }) = self.setting(asked);
        let goal = Goal { turn: Turn { mover, taken, owed: false }, hero, bound, count, gaps };
        let written = Written::new(lemmas, sink, self.options.memory / 4);
        let prove = |thread: ThreadState| {
            with_direct!(setting, thread, |direct| direct.prove(goal, &written))
        };
        match gaps {
            Some(_) => self.on_one_thread(control, prove),
            None => finished(self.on_every_thread(control, prove)),
        }
    }
}
