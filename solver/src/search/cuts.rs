//! Answering all Staller's moves at once, by cutting the position in two and searching the sides.
//!
//! A side is far smaller than the position, and turns up again in many others. So on a long board the
//! search comes to rest on a stock of pieces, and stops multiplying what happens at the two ends.

use mbd_core::{Count, Player};

use super::{Question, Worker};
use crate::evaluation::Node;
use crate::hypergraph::{Hypergraph, State, layout};
use crate::pruning::sum::RangePair;
use crate::pruning::{Rule, cut};
use crate::range::Range;
use crate::turn::{Costs, Turn};

/// Smaller positions are searched as quickly as their cuts are.
const LEAST_ORDER: usize = 16;
/// Cuts that take more vertices than this out of their crossing sets are seldom tight.
const MOST_LOSS: usize = 7;
/// The most cuts that are tried.
const TRIES: usize = 8;
/// The work for the cuts at a first visit, and their share of the work at later ones.
const FIRST_BUDGET: f32 = 1000.0;
const SHARE: f32 = 0.3;
/// With less work than this, the cuts are not worth listing.
const LEAST_BUDGET: f32 = 20.0;

impl<const W: usize> Worker<'_, W> {
    /// Tightens a node through its cuts, if Staller is to move. `spent` was spent on it before.
    pub(super) fn search_cuts(
        &mut self,
        node: &mut Node<W>,
        question: Question,
        limit: u64,
        spent: f32,
    ) {
        let budget = if spent > 0.0 {
            SHARE * spent.min(limit.saturating_sub(self.eval.work) as f32)
        } else if question.expected == Player::Dominator {
            FIRST_BUDGET
        } else {
            0.0
        };
        if budget >= LEAST_BUDGET
            && !node.is_sum
            && let Some((_, range)) =
                self.find_cut(node.state, node.turn, question.k, budget as u64)
        {
            self.eval.tighten(node, range);
        }
    }

    /// A cut whose sides answer "at most `k`?" in Dominator's favour, and the bound that it gives.
    #[inline(never)]
    pub fn find_cut(
        &mut self,
        state: State<W>,
        turn: Turn,
        k: i32,
        budget: u64,
    ) -> Option<([State<W>; 2], Range)> {
        if turn != Turn::STALLER || !self.eval.uses(Rule::Cut) || state.free.len() < LEAST_ORDER {
            return None;
        }
        let (rules, limit) = (self.eval.rules, self.eval.work.saturating_add(budget));
        let question = Question { k, expected: Player::Dominator };
        let is_won = |range| question.winner(rules.minimiser(), range) == Some(Player::Dominator);
        likely_cuts(self.eval.board, state).into_iter().flatten().find_map(|(_, sides)| {
            // Under her count each side must hold out. Under his, the smaller one's value is added.
            let mut small = self.eval.probe(sides[0], turn);
            let added = if rules.count == Count::Staller {
                self.try_until(&mut small, question, limit);
                0
            } else {
                if self.eval.work < limit {
                    self.settle(&mut small, limit);
                }
                small.total().upper
            };
            if !is_won(small.total()) {
                return None;
            }
            let mut large = self.eval.probe(sides[1], turn);
            self.try_until(&mut large, Question { k: k - i32::from(added), ..question }, limit);
            let [small, large] =
                [small, large].map(|side| RangePair { s: side.total(), ..RangePair::UNKNOWN });
            let range = rules.enforced_by(Player::Dominator, small.plus(large, rules.count).s);
            is_won(range).then_some((sides, range))
        })
    }

    fn try_until(&mut self, node: &mut Node<W>, question: Question, limit: u64) {
        if self.eval.work < limit && !node.total().decides(question.k) {
            self.decide(node, question, limit);
        }
    }
}

/// The thinnest and most even cuts, best first, each with its cost and the smaller side first.
/// None leaves more than three quarters of the vertices on one side.
fn likely_cuts<const W: usize>(
    board: &Hypergraph<W>,
    state: State<W>,
) -> [Option<(usize, [State<W>; 2])>; TRIES] {
    let (order, mut best) = (state.free.len(), [None; TRIES]);
    for cut::Cut { mut sides, loss } in cut::along(board, state, layout::order(board, state)) {
        if sides[0].free.len() > sides[1].free.len() {
            sides.swap(0, 1);
        }
        let larger = sides[1].free.len();
        let cost = loss * order + 5 * larger;
        if loss <= MOST_LOSS
            && 4 * larger <= 3 * order
            && sides.iter().all(|side| !side.open.is_empty())
            && let Some(place) =
                best.iter().position(|known| known.is_none_or(|(other, _)| cost < other))
        {
            best[place..].rotate_right(1);
            best[place] = Some((cost, sides));
        }
    }
    best
}
