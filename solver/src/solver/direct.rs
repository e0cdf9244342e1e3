//! The solver's side of the direct search.

use mbd_certificate::Lemma;

use super::{Query, Solver};
use crate::direct::{self, Board, with_direct};
use crate::hypergraph::{is_wide, with_board};
use crate::proof::{Halt, Lemmas, Proofs};
use crate::pruning::Switches;
use crate::range::Range;
use crate::search::root;
use crate::turn::Turn;
use crate::{Bounds, Control};

/// The main search's work on a position before it is passed on. That settles those that are large and easy.
const GLANCE: u64 = 400;

impl Solver {
    /// If a position goes to the direct search, the bounds with which that begins.
    pub(super) fn passed_on(&self, query: Query, control: &Control) -> Option<Range> {
        let Query { position, rules, mover } = query;
        if is_wide(position) {
            return Some(Range::UNKNOWN);
        }
        #[cfg(feature = "faults")]
        if self.options.fault.is_some() {
            return None;
        }
        if self.switches != Switches::ALL || !direct::suits(position, rules) {
            return None;
        }
        let range = self.on_one_thread(control, |thread| {
            with_board!(position, |board| {
                self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                    root::glance(worker, Turn::first(mover, rules), GLANCE)
                })
            })
        });
        (!range.is_exact()).then_some(range)
    }

    /// Each thread's bounds and best turn.
    pub(crate) fn solve_directly(
        &self,
        query: Query,
        known: Range,
        control: &Control,
    ) -> Vec<(Range, Option<Vec<usize>>)> {
        let Query { position, rules, mover } = query;
        let (board, turn) = (Board::new(position), Turn::first(mover, rules));
        control.report(Bounds::from(known));
        let results = self.on_every_thread(control, |thread| {
            with_direct!(board, (&board, rules, &self.direct_table, thread), |direct| {
                direct.solve(turn, known, control)
            })
        });
        // An exact value would pass for the main search's own, though it has no move to show for it.
        let range = results.iter().fold(known, |range, result| range.meet(result.0));
        if !range.is_exact() && !is_wide(position) {
            self.remember(query, range, control);
        }
        results
    }

    /// Puts a position's bounds into the main table, which a store keeps.
    fn remember(&self, Query { position, rules, mover }: Query, range: Range, control: &Control) {
        // Under a stop, a key may come out differently.
        self.on_one_thread(&Control::default(), |thread| {
            with_board!(position, |board| {
                self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                    let node = worker.eval.probe(board.start, Turn::first(mover, rules));
                    if !node.range.is_exact() {
                        let own = node.range.meet(range.minus(node.offset));
                        worker.eval.store(node.key, node.turn.mover, own, control.nodes());
                    }
                });
            });
        });
    }

    pub(crate) fn prove_directly(
        &self,
        Query { position, rules, mover }: Query,
        value: u8,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Proofs, Halt> {
        let board = Board::new(position);
        self.on_one_thread(control, |thread| {
            with_direct!(board, (&board, rules, &self.direct_table, thread), |direct| {
                direct.prove(Turn::first(mover, rules), value, &mut |lemma| {
                    lemmas.append(lemma, sink)
                })
            })
        })
    }
}
