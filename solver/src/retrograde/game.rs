//! The bare rules: all that backward induction knows of the game.
//!
//! A cell holds the values of one position, a byte each, for every state of the turn:
//!
//! ```text
//! byte     0           1          2           3
//! to move  Dominator   Staller    Dominator   Staller
//!          no pass is owed        a pass is owed (only under `Skip::Must`)
//! ```

use crate::{Player, Rules, Skip, Value};

pub(super) type Cell<const W: usize> = [u8; W];

/// The bytes of a cell where no pass is ever owed, and where one may be.
pub(super) const NARROW: usize = 2;
pub(super) const WIDE: usize = 4;

const DOMINATOR: usize = 0;
const STALLER: usize = 1;
const OWED: usize = 2;

/// The value of a position that Dominator loses.
const LOST: u8 = u8::MAX;

/// How a game has ended.
#[derive(Clone, Copy)]
pub(super) enum End {
    /// Dominator has a vertex in every set.
    AllHit,
    /// Staller has all of some set.
    SetTaken,
}

impl End {
    pub fn of(set_left: bool, set_taken: bool) -> Option<Self> {
        if set_taken { Some(Self::SetTaken) } else { (!set_left).then_some(Self::AllHit) }
    }
}

pub(super) fn width(rules: Rules) -> usize {
    if rules.skip == Skip::Must { WIDE } else { NARROW }
}

/// The best that each player has before any claim is tried: his worst.
pub(super) fn untried<const W: usize>() -> Cell<W> {
    std::array::from_fn(|byte| if byte % 2 == DOMINATOR { LOST } else { 0 })
}

/// Improves `best` by the claim of one vertex, given the cells after he and after she takes it.
#[inline]
pub(super) fn try_claim<const W: usize>(best: &mut Cell<W>, his: Cell<W>, hers: Cell<W>) {
    for pair in 0..W / 2 {
        let (dominator, staller) = (2 * pair + DOMINATOR, 2 * pair + STALLER);
        best[dominator] = best[dominator].min(his[staller].saturating_add(1));
        best[staller] = best[staller].max(hers[dominator]);
    }
}

/// A position's cell, from the best of all its claims.
///
/// A pass leads to another byte of the same cell. There the player to move may not pass, so that
/// byte is already final.
#[inline]
pub(super) fn settle<const W: usize>(rules: Rules, end: Option<End>, mut best: Cell<W>) -> Cell<W> {
    match rules.skip {
        Skip::None => {}
        Skip::Dominator => best[DOMINATOR] = best[DOMINATOR].min(best[STALLER]),
        Skip::Staller => best[STALLER] = best[STALLER].max(best[DOMINATOR]),
        Skip::Must => best[OWED + DOMINATOR] = best[OWED + DOMINATOR].min(best[STALLER]),
    }
    match end {
        None => best,
        Some(End::AllHit) => std::array::from_fn(|byte| if byte < OWED { 0 } else { LOST }),
        Some(End::SetTaken) => [LOST; W],
    }
}

/// The value of a game that is over before it starts.
pub(super) fn final_value(rules: Rules, end: End, first: Player) -> Value {
    start_value(rules, first, settle::<WIDE>(rules, Some(end), untried()))
}

/// The value of an unfinished game, and the best of `claims`; none if only a pass will do.
/// Each claim is the pair of cells that [`try_claim`] takes.
pub(super) fn choose<const W: usize>(
    rules: Rules,
    first: Player,
    claims: &[(Cell<W>, Cell<W>)],
) -> (Value, Option<usize>) {
    let improve = |mut best, &(his, hers): &(Cell<W>, Cell<W>)| {
        try_claim(&mut best, his, hers);
        best
    };
    let value = |cell| start_value(rules, first, cell);
    let best = value(settle(rules, None, claims.iter().fold(untried(), improve)));
    (best, claims.iter().position(|claim| value(improve(untried(), claim)) == best))
}

fn start_value<const W: usize>(rules: Rules, first: Player, cell: Cell<W>) -> Value {
    let owed = if rules.skip == Skip::Must { OWED } else { 0 };
    match cell[owed + if first == Player::Dominator { DOMINATOR } else { STALLER }] {
        LOST => Value::Infinite,
        moves => Value::Finite(moves.into()),
    }
}
