//! Which of the two searches a position gets. Either gives the same values.
//!
//! The direct search's time grows with the length of the game, and the main search's with the width
//! of the board. One game between greedy players measures the first, and the thinnest even cut the
//! second. On a symmetric board the main search also meets each position under many names.

use mbd_core::{Bits, Count, Player, Position, Rules};

use super::leaves::{Survey, Weighing};
use super::symmetry::Orbits;
use super::{Part, sets, used_vertices};
use crate::hypergraph::{Hypergraph, State, layout, with_board};
use crate::pruning::cut;
use crate::turn::{Costs, Turn};

/// Either search solves a smaller position at once.
pub(crate) const LEAST_ORDER: usize = 16;
/// In a shorter game on a wide board, symmetry does not repay the main search.
const SHORT: usize = 8;
/// The width of a grid of four rows.
const THIN: usize = 8;

/// Whether the direct search is likely to be the faster, on a position that both can take.
pub(crate) fn suits(position: &Position, rules: Rules) -> bool {
    if used_vertices(position).len() < LEAST_ORDER {
        return false;
    }
    let width = with_board!(position, |main| width(main));
    if rules.count != Count::Dominator {
        // She wins soon or not at all, however long his game would be.
        return width > THIN;
    }
    let sets = Part::whole(position).list::<4>();
    let length = greedy_game(sets.clone(), rules);
    let is_dense = length < SHORT && 2 * length < width;
    5 * length < 7 * width && (is_dense || !is_symmetric(&sets))
}

/// The vertices that Dominator claims in a game between greedy players. A set that she fills
/// counts as one more, and the game goes on.
fn greedy_game(mut sets: Vec<Bits<4>>, rules: Rules) -> usize {
    let (mut turn, mut after, mut claimed) = (Turn::STALLER, Vec::new(), 0);
    while let Some(&smallest) = sets.first() {
        let is_his = turn.mover == Player::Dominator;
        if smallest.len() <= usize::from(!is_his) {
            sets.remove(0);
            claimed += 1;
            continue;
        }
        let base = if is_his { 0.5 } else { 0.0 };
        let survey = Survey::of(&sets, Weighing { base, ..Weighing::POTENTIAL });
        let is_threat = smallest.len() <= rules.bias.of(Player::Staller).into();
        let options = if is_threat { smallest } else { survey.vertices };
        let vertex = options.max_by_key(|&vertex| survey.weights[vertex].to_bits()).unwrap_or(0);
        sets::play(&sets, turn.mover, vertex, &mut after);
        std::mem::swap(&mut sets, &mut after);
        (turn, claimed) = (rules.claim(turn).0, claimed + usize::from(is_his));
    }
    claimed
}

/// The fewest vertices that the crossing sets lose in a cut that leaves a third on each side.
fn width<const W: usize>(board: &Hypergraph<W>) -> usize {
    let state = State { free: board.span(board.start, board.start.open), ..board.start };
    let cuts = cut::along(board, state, layout::order(board, state));
    let even =
        cuts.filter(|cut| cut.sides.iter().all(|side| 3 * side.free.len() >= state.free.len()));
    even.map(|cut| cut.loss).min().unwrap_or(0)
}

/// Whether a third of Staller's first moves lead to copies of where others lead.
fn is_symmetric(sets: &[Bits<4>]) -> bool {
    let survey = Survey::of(sets, Weighing::POTENTIAL);
    let distinct = |orbits: Orbits<4>| orbits.distinct(&survey, survey.vertices, Bits::EMPTY).len();
    Orbits::of(sets, Player::Staller)
        .is_some_and(|it| 3 * distinct(it) <= 2 * survey.vertices.len())
}
