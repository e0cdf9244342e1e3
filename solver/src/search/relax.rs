//! Bounding a node by harder and easier positions that the table may know already.

use super::{Turn, Worker};
use crate::bits::Bits;
use crate::board::State;
use crate::pruning::sum::Both;
use crate::pruning::{Rule, cut, pairing};
use crate::range::Range;
use crate::{Count, Player, layout};

/// Cuts that take more vertices than this out of their crossing sets are seldom tight.
const MAX_CUT_LOSS: usize = 6;
/// Peels and deletions start from sets of at most this size: the ends of a board.
const SMALL_SET: usize = 3;

/// A position whose value bounds a node's from one side.
#[derive(Clone, Copy)]
pub(super) enum Relaxation<const W: usize> {
    Peel((usize, usize), State<W>),
    Cut([State<W>; 2]),
    Deletion(State<W>),
}

impl<const W: usize> Worker<'_, W> {
    /// Looks up a node's relaxations, and returns the first whose bounds are `enough`.
    #[inline(never)]
    pub(super) fn relax(
        &mut self,
        state: State<W>,
        turn: Turn,
        mut enough: impl FnMut(Range) -> bool,
    ) -> Option<Relaxation<W>> {
        if turn.owed {
            return None;
        }
        let (board, switches) = (self.board, self.setting.switches);
        let small: Bits<W> =
            state.open.filter(|&set| board.members(state, set).len() <= SMALL_SET).collect();
        let peels = small.filter(|_| switches.has(Rule::Peel)).flat_map(|set| {
            let peels = pairing::pairs(board.members(state, set))
                .map(|pair| (pair, pairing::peel(board, state, pair)));
            // A pair is worth peeling if it lies in several sets. Its first small one offers it.
            peels
                .filter(move |(_, peeled)| {
                    (state.open - peeled.open).len() > 1 && (small - peeled.open).first() == set
                })
                .map(|(pair, peeled)| Relaxation::Peel(pair, peeled))
        });
        let cuts = layout::regions(board, state)
            .take_while(|_| switches.has(Rule::Cut))
            .map(|region| cut::around(board, state, region))
            .filter(|cut| {
                cut.loss <= MAX_CUT_LOSS && cut.sides.iter().all(|side| !side.open.is_empty())
            })
            .map(|cut| Relaxation::Cut(cut.sides));
        let deletions = small
            .filter(|_| switches.has(Rule::Deletion))
            .map(|set| Relaxation::Deletion(State { open: state.open - Bits::one(set), ..state }));
        peels
            .chain(cuts)
            .chain(deletions)
            .find(|&relaxation| enough(self.bound_by(relaxation, turn)))
    }

    fn bound_by(&mut self, relaxation: Relaxation<W>, turn: Turn) -> Range {
        let rules = self.setting.rules;
        let (player, range) = match relaxation {
            Relaxation::Peel(_, peeled) => (
                Player::Dominator,
                self.probe(peeled, turn).total().plus((rules.count == Count::Dominator).into()),
            ),
            Relaxation::Cut([a, b]) => {
                (Player::Dominator, self.both(a).plus(self.both(b), rules.count).of(turn.mover))
            }
            Relaxation::Deletion(easier) => {
                (Player::Staller, self.probe_after(easier, Bits::EMPTY, turn).0.total())
            }
        };
        rules.enforced_by(player, range)
    }

    pub(super) fn both(&mut self, state: State<W>) -> Both {
        let [d, s] = [Turn::DOMINATOR, Turn::STALLER].map(|turn| self.probe(state, turn).total());
        Both { d, s }
    }
}
