//! The driver above both searches: it chooses the way in which a position is solved, and then follows
//! that way to the value, a best turn or a proof. Every way gives the same values.

use mbd_certificate::{Proof, Rule as Step};
use mbd_core::{Player, Skip};

use super::job::{Found, Job, Pen, finished, together};
use super::winner::Way;
use super::{Query, Solver};
use crate::direct::{LEAST_ORDER, used_vertices};
use crate::hypergraph::{is_over, is_wide, with_board};
use crate::proof::{Halt, Proofs, Prover, Use};
use crate::pruning::{Rule, Switches};
use crate::range::{INF, Range};
use crate::search::root;
use crate::turn::Turn;

impl Solver {
    /// Whether there is a choice: if not, a position has the one search that can take it.
    pub(super) fn may_choose(&self, Query { position, rules, .. }: Query) -> bool {
        #[cfg(feature = "faults")]
        if self.options.fault.is_some() {
            return false;
        }
        self.switches.has(Rule::Direct)
            && rules.skip != Skip::Must
            && used_vertices(position).len() >= LEAST_ORDER
            && !is_over(position)
    }

    /// This searches too, but the tables keep what it finds. So it is quick the second time.
    pub(super) fn way(&self, query: Query, job: Job) -> Way {
        if !self.may_choose(query) {
            return if is_wide(query.position) { Way::Direct(Range::UNKNOWN) } else { Way::Main };
        }
        let mut known = Range::UNKNOWN;
        if let Some(sum) = self.sum(query, job) {
            known = sum.range(query);
            if job.aim.is_met(known) || job.control.is_stopped() {
                return Way::Sum(sum);
            }
        }
        match self.way_as_whole(query, job.control, u64::MAX) {
            Way::Direct(range) => Way::Direct(range.meet(known)),
            way => way,
        }
    }

    pub(super) fn drive(&self, query: Query, job: Job) -> Found {
        let Query { position, rules, mover } = query;
        let turn = Turn::first(mover, rules);
        match self.way(query, job) {
            Way::Main => together(with_board!(position, |board| {
                self.broadcast(board, rules, self.switches, job.control, |worker| {
                    root::solve(worker, turn, job.aim.question(), job.control, job.report)
                })
            })),
            Way::Direct(known) => self.solve_directly(query, known, job),
            Way::Sum(sum) => self.solve_by_sum(query, sum, job),
            Way::Win(win) => self.solve_by_win(query, &win, job),
        }
    }

    /// Proves both ends of a value.
    pub(super) fn prove_value(
        &self,
        query: Query,
        value: u8,
        way: &Way,
        pen: Pen,
    ) -> Result<Proofs, Halt> {
        let (Query { position, rules, mover }, Pen { lemmas, sink, control, .. }) = (query, pen);
        if let Way::Main = way {
            return finished(with_board!(position, |board| {
                self.broadcast(board, rules, Switches::ALL, control, |worker| {
                    Prover { worker, lemmas, sink }.value(Turn::first(mover, rules), value)
                })
            }));
        }
        let half = |hero: Player, is_trivial: bool| match way {
            _ if is_trivial || is_over(position) => Ok(Proof::new()),
            Way::Sum(sum) => self.prove_by_sum(query, sum, (hero, value), pen),
            _ => Ok(vec![Step::Use(self.uses(query, way, (hero, value), pen)?)]),
        };
        let upper = half(rules.minimiser(), value == INF)?;
        Ok(Proofs { upper, lower: half(rules.minimiser().opponent(), value == 0)? })
    }

    /// Lemmas that, side by side, give a bound that is not trivial, in a game that is not over.
    pub(super) fn uses(
        &self,
        query: Query,
        way: &Way,
        (hero, bound): (Player, u8),
        pen: Pen,
    ) -> Result<Vec<Use>, Halt> {
        let (Query { position, rules, mover }, Pen { lemmas, sink, control, .. }) = (query, pen);
        let turn = Turn::first(mover, rules);
        match way {
            Way::Main => finished(with_board!(position, |board| {
                self.broadcast(board, rules, Switches::ALL, control, |worker| {
                    Prover { worker, lemmas, sink }.one_side(turn, hero, bound)
                })
            })),
            Way::Win(win) => self.prove_by_win(query, win, hero, pen),
            Way::Direct(_) | Way::Sum(_) => {
                Ok(vec![self.prove_directly(query, 0, (hero, bound), rules.count, pen)?])
            }
        }
    }
}
