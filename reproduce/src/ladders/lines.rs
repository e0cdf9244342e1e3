//! Clauses about lines of play: openings, passes, forced replies and traps.

use mbd_engine::Player::{Dominator, Staller};
use mbd_engine::Value;

use super::ON;
use super::values::Sizes;
use crate::claim::Clause;
use crate::domination::{Case, Instance};

/// The length of the ladder whose openings the paper goes through.
const TWELVE: usize = 12;

/// The games after each move of Dominator's on a ladder, other than the `allowed` ones.
fn deviations(game: &Instance, columns: usize, allowed: &str) -> Vec<Instance> {
    (1..=columns)
        .flat_map(|column| [format!("u{column}"), format!("v{column}")])
        .filter(|label| !game.has_played(label) && !allowed.split(' ').any(|kept| kept == label))
        .map(|label| game.clone().after(Dominator, &label))
        .collect()
}

/// After each opening, which Dominator begins, he loses with every move but the `allowed` ones.
pub(super) fn only_replies(sizes: Sizes, openings: &[&str], allowed: &str) -> Clause<Case> {
    let lost = |opening: &&str| {
        let moves = [Dominator, Staller].into_iter().cycle().zip(opening.split(' '));
        let start = Instance::new(format!("ladder:{TWELVE}"), Dominator);
        let game = moves.fold(start, |game, (player, label)| game.after(player, label));
        let games = deviations(&game, TWELVE, allowed).into_iter();
        games.map(|game| Case::Equals(game, Value::Infinite))
    };
    let scope = |n: &str| format!("every excluded move on ladder:{n}");
    sizes.clause(TWELVE..=TWELVE, scope, |_| openings.iter().flat_map(lost))
}

/// A chain of traps from the third column to the last. `rows` gives the row of Staller's vertex in
/// a column, and then that of the forced reply.
pub(super) fn traps(sizes: Sizes, rows: fn(usize) -> [char; 2]) -> Clause<Case> {
    let chain = |columns| {
        let hers = |column| format!("{}{column}", rows(column)[0]);
        let other = |column| format!("{}{column}", rows(column)[1]);
        let start = Instance::new(format!("ladder:{columns}"), Staller);
        let mut game = start.after(Staller, &hers(2)).after(Staller, &hers(3));
        let mut cases = Vec::new();
        for column in 3..columns {
            game = game.after(Staller, &hers(column + 1));
            let others = deviations(&game, columns, &other(column));
            cases.extend(others.into_iter().map(|game| Case::Trapped(game, 1)));
            game = game.after(Dominator, &other(column));
        }
        cases.push(Case::Trapped(game.after(Staller, &other(columns)), 0));
        cases
    };
    let scope = |range: &str| format!("every other reply, and the last move, on ladder:{range}");
    sizes.clause(4..=TWELVE, scope, chain)
}

/// Dominator passes after any of Staller's `openings` on W, and needs at most `most` moves.
pub(super) fn pass_on_w(sizes: Sizes, m: usize, openings: &str, most: u32) -> Clause<Case> {
    let game = |label| Instance::new(format!("W:{m}"), Staller).after(Staller, label).passed();
    let scope = |m: &str| format!("W:{m} after {}", openings.replace(' ', ", "));
    sizes.clause(m..=m, scope, |_| openings.split(' ').map(|v| Case::AtMost(game(v), most)))
}

/// R is X after the opening v2, on every ladder that has this vertex.
pub(super) fn opening_of_x(sizes: Sizes) -> Clause<Case> {
    let case = |m| {
        let opened = Instance::new(format!("X:{m}"), Staller).after(Staller, "v2");
        [Case::Same(Instance::new(format!("R:{m}"), Dominator), opened)]
    };
    sizes.clause(2..=ON, |range| format!("the positions of R:{range} and X:{range}"), case)
}
