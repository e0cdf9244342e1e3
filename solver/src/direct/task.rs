//! The direct search's part in splitting a position: one question, within a budget.

use super::leaves::{Survey, Weighing};
use super::search::POLL;
use super::{Board, Direct, sets};
use crate::hypergraph::{Bits, Hypergraph, State};
use crate::range::{INF, Range};
use crate::search::Question;
use crate::turn::{Costs, Turn};
use crate::{Count, Player, Rules};

impl Board {
    /// A position within a board. It keeps the board's numbers, so that all such share the table.
    pub fn within<const W: usize>(board: &Hypergraph<W>, state: State<W>) -> Self {
        let sets = state.open.map(|set| board.members(state, set).collect()).collect();
        Self { names: (0..=board.start.free.last().unwrap_or(0)).collect(), sets }
    }

    /// The vertices, in about the order in which the search would try them.
    pub fn by_promise(&self, rules: Rules, mover: Player) -> Vec<usize> {
        let is_timed = rules.count == Count::Dominator && mover == Player::Dominator;
        let weighing = Weighing { base: if is_timed { 0.5 } else { 0.0 }, ..Weighing::POTENTIAL };
        let survey = Survey::<4>::of(&self.list(), weighing);
        let mut vertices = self.names.clone();
        vertices.sort_by(|&a, &b| survey.weights[b].total_cmp(&survey.weights[a]));
        vertices
    }
}

impl<const W: usize> Direct<'_, W> {
    /// The bound that answers a question, unless that takes more effort than `budget`. If the mover
    /// wins in the middle of a turn, also the rest of that turn.
    pub fn answer(
        &mut self,
        turn: Turn,
        Question { k, expected }: Question,
        budget: u64,
    ) -> Option<(Range, Vec<usize>)> {
        let (k, minimiser) =
            (u8::try_from(k).ok()?.min(self.longest_game()), self.rules.minimiser());
        let (mut clock, mut list) = (self.question(turn, k), self.start.clone());
        if turn.mover == minimiser && turn.taken > 0 {
            // This turn is counted already.
            clock.vertices += self.rules.left(turn) as u16;
        }
        self.limit = budget;
        self.path.begin(clock, expected);
        let verdict = self.decide(&list, clock);
        self.thread.count(self.nodes % POLL);
        let (winner, mut rest, mut after) = (verdict?.winner, Vec::new(), Vec::new());
        self.limit = u64::MAX;
        while clock.turn.taken > 0
            && winner == turn.mover
            && list.first().is_some_and(|set: &Bits<W>| !set.is_empty())
            && let Some(vertex) = self.winning_move(&list, clock)
        {
            sets::play(&list, winner, vertex, &mut after);
            std::mem::swap(&mut list, &mut after);
            clock = self.tick(clock);
            rest.push(self.board.names[vertex]);
        }
        let above = if k < self.longest_game() { k + 1 } else { INF };
        Some((if winner == minimiser { Range::at_most(k) } else { Range::at_least(above) }, rest))
    }
}
