//! The bare rules: all that backward induction knows of the game.
//!
//! A cell holds the scores of one position, a byte each, for every state of the turn:
//!
//! ```text
//! byte     0           1          2           3          4 ...
//! to move  Dominator   Staller    Dominator   Staller
//!          none taken yet         one taken in this turn
//! ```
//!
//! Under `Skip::Must` there is no bias, and bytes 2 and 3 are the states where the pass is owed.
//!
//! Dominator wants a low score under every count. It is 0 once he has won and [`LOST`] once Staller
//! has. Each counted turn moves it one step towards the end that the counted player dislikes, and
//! that end, which stands for infinity, absorbs the steps.

use mbd_core::{Count, Player, Rules, Skip, Value};

pub(super) type Cell<const W: usize> = [u8; W];

const DOMINATOR: usize = 0;
const STALLER: usize = 1;
const OWED: usize = 2;

/// The score of a position where Staller has won.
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

/// The vertices in a turn on a board of this order. A longer turn would outlast the game.
pub(super) fn turn_length(rules: Rules, player: Player, order: usize) -> usize {
    order.min(rules.bias.of(player).into())
}

/// The bytes of a cell: a power of two.
pub(super) fn width(rules: Rules, order: usize) -> usize {
    let length = |player| turn_length(rules, player, order);
    let longest = length(Player::Dominator).max(length(Player::Staller));
    2 * if rules.skip == Skip::Must { 2 } else { longest.next_power_of_two() }
}

/// The best that each player has before any claim is tried: his worst.
pub(super) fn untried<const W: usize>() -> Cell<W> {
    std::array::from_fn(|byte| if byte % 2 == DOMINATOR { LOST } else { 0 })
}

/// Improves `best` by the claim of one vertex, given the cells after he and after she takes it.
#[inline]
pub(super) fn try_claim<const W: usize>(
    rules: Rules,
    best: &mut Cell<W>,
    his: Cell<W>,
    hers: Cell<W>,
) {
    for pair in 0..W / 2 {
        let (dominator, staller) = (2 * pair + DOMINATOR, 2 * pair + STALLER);
        let goes_on = |player| pair + 1 < (W / 2).min(rules.bias.of(player).into());
        let next = |cell: Cell<W>, player, byte: usize| {
            if W > OWED && rules.skip == Skip::Must {
                cell[byte ^ 1]
            } else if goes_on(player) {
                cell[(byte + 2) % W]
            } else {
                cell[(byte % 2) ^ 1]
            }
        };
        let begins = pair == 0 || rules.skip == Skip::Must;
        let cost = |count| u8::from(begins && rules.count == count);
        let his = next(his, Player::Dominator, dominator).saturating_add(cost(Count::Dominator));
        let hers = next(hers, Player::Staller, staller).saturating_sub(cost(Count::Staller));
        best[dominator] = best[dominator].min(his);
        best[staller] = best[staller].max(hers);
    }
}

/// A position's cell, from the best of all its claims.
///
/// A pass is a whole turn, and leads to another byte of the same cell. There the player to move
/// may not pass, so that byte is already final.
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
        Some(End::AllHit) => {
            std::array::from_fn(
                |byte| if byte >= OWED && rules.skip == Skip::Must { LOST } else { 0 },
            )
        }
        Some(End::SetTaken) => [LOST; W],
    }
}

/// The value of a game that is over before it starts.
pub(super) fn final_value(rules: Rules, end: End, first: Player) -> Value {
    start_value(rules, first, settle::<{ 2 * OWED }>(rules, Some(end), untried()))
}

/// The value of the game that `first` starts from this cell.
pub(super) fn start_value<const W: usize>(rules: Rules, first: Player, cell: Cell<W>) -> Value {
    let owed = if rules.skip == Skip::Must { OWED } else { 0 };
    let score = cell[owed + if first == Player::Dominator { DOMINATOR } else { STALLER }];
    match if rules.count == Count::Staller { LOST - score } else { score } {
        LOST => Value::Infinite,
        turns => Value::Finite(turns.into()),
    }
}

/// The value of the game if the opening turn of `first` leads to this cell.
pub(super) fn opening_value<const W: usize>(rules: Rules, first: Player, cell: Cell<W>) -> Value {
    let counted = rules.count != Count::None && first == rules.minimiser();
    match start_value(rules, first.opponent(), cell) {
        Value::Finite(turns) => Value::Finite(turns + u32::from(counted)),
        Value::Infinite => Value::Infinite,
    }
}
