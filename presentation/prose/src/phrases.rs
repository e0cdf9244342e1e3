//! The sentences that `explain --why` and a theorem's write-up have in common. The rules of
//! inference are in a write-up's markup: `*emphasis*` and `$mathematics$`.

use itertools::Itertools;

/// Who chooses a move, and who answers each.
pub const MOVES: &str = "*Moves.* The player whose bound is proved chooses a move, and must answer \
    each move of the other. If a set has only one vertex, Dominator must claim it or lose.";
/// Why a dominated move needs no answer.
pub const INFERIOR: &str = "*Inferior moves.* If every set that holds $x$ also holds $y$, then $y$ \
    is at least as good a move as $x$ for either player. Such an $x$ needs no answer, but of \
    vertices that lie in just the same sets one does.";
/// How to play in several parts.
pub const SUMS: &str = "*Sums.* If a position falls into parts with no vertex in common, a player \
    can open in one, and then always answer in the part where the other has just played.";
/// How to play by pairs.
pub const PAIRING: &str = "*Pairings.* The pairs are disjoint and free, and every set holds one. \
    Dominator takes one vertex of each: the partner of Staller's last vertex if that pair is still \
    open, and otherwise any.";
/// How to play by groups, under a bias.
pub const GROUPS: &str = "*Groups.* The groups are disjoint and free, every set holds one, and \
    Staller cannot fill one in a turn. Dominator takes one vertex of each, first of those that she \
    has just entered.";
/// Why disjoint sets give a lower bound.
pub const PACKING: &str = "*Packings.* If sets have no free vertex in common, Dominator needs a \
    vertex for each, however Staller plays.";
/// What a trap is.
pub const TRAPS: &str = "*Traps.* A trap is a set that Staller can fill in her next turn.";
/// Why one of two symmetric moves needs no answer.
pub const SYMMETRY: &str = "*Symmetry.* Two moves are symmetric if a permutation of the free \
    vertices preserves the sets and takes one to the other. It takes the answer along. A symmetry is \
    written as its cycles: (x, y, z) takes x to y, y to z and z to x. Those that are given may be \
    applied repeatedly, in any order.";
/// How to play by the potential.
pub const POTENTIAL: &str = "*Erdős–Selfridge.* Give a set with $k$ free vertices the weight \
    $2^{-k}$. If the sum is under 1 at Dominator's move, or under 1/2 at Staller's, he wins by always \
    claiming the vertex whose sets weigh most.";
/// Why a pass needs no answer.
pub const PASSES: &str = "*Passes.* A pass is never better than a move, and needs no answer.";

/// What the sum of parts gives.
pub fn sums(is_counted: bool) -> String {
    let so = match is_counted {
        true => "bounds on the parts add up to a bound on the whole",
        false => "Dominator wins if he wins in every part, and Staller if she wins in one",
    };
    format!("{SUMS} So {so}.")
}

/// Such as `Dominator must answer a1`, for the move with this index in a line of play.
pub fn claims(player: &str, vertex: &str, is_forced: bool, index: usize) -> String {
    let verb = match (is_forced, index) {
        (false, _) => "claims",
        (true, 0) => "must claim",
        (true, _) => "must answer",
    };
    format!("{player} {verb} {vertex}")
}

/// Such as `a, b or c`.
pub fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items = items.into_iter().collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Such as `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    series(items, "and")
}

/// A number with its noun, such as `1 row` or `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text without line breaks, or the characters by which a label could command a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(mbd_core::text::is_unprintable, " ")
}
