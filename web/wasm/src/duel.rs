//! Games against the strategies of the theorems that were checked last.

use std::cell::RefCell;
use std::rc::Rc;

use mbd_drawing::Layout;
use mbd_engine::{Count, Duel, Induction, Player, Setting};
use mbd_prose::{outcome, promise};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Result;
use crate::certificates::kept;
use crate::drawing::drawing;
use crate::scene::is_enclosed;

thread_local! {
    /// The last game, which a further move need not play again from its start.
    static LAST: RefCell<Option<(Rc<Induction>, Challenge, Duel)>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
pub struct Challenge {
    theorem: usize,
    n: u32,
    you: Player,
    /// The visitor's own.
    moves: Vec<usize>,
}

impl Challenge {
    fn goes_on_from(&self, old: &Self) -> bool {
        (self.theorem, self.n, self.you) == (old.theorem, old.n, old.you)
            && self.moves.starts_with(&old.moves)
    }
}

pub fn duel(challenge: Challenge) -> Result<Json> {
    let (induction, hero) = (kept()?, challenge.you.opponent());
    let last = LAST.take().filter(|(old, ..)| Rc::ptr_eq(old, &induction));
    let (start, played) = match last.filter(|(_, old, _)| challenge.goes_on_from(old)) {
        Some((_, old, duel)) => (duel, old.moves.len()),
        None => (Duel::new(induction.clone(), challenge.theorem, challenge.n, hero)?, 0),
    };
    let duel = challenge.moves[played..].iter().copied().try_fold(start, Duel::after)?;

    let Setting { labels, places, neighbours, game, count, .. } = duel.setting();
    let draw = || drawing(labels, &Layout::of_strip(places, neighbours));
    let moves = |winner| duel.history().iter().filter(|(player, _)| *player == winner).count();
    let is_cut_off = |&vertex: &usize| {
        !duel.is_dominated(vertex)
            && is_enclosed(*game, vertex, &neighbours[vertex], |near| duel.owners()[near])
    };
    let round = json!({
        "game": game,
        "drawing": challenge.moves.is_empty().then(draw),
        "owners": duel.owners(),
        "dominated": Vec::from_iter((0..labels.len()).map(|vertex| duel.is_dominated(vertex))),
        "cutOff": Vec::from_iter((0..labels.len()).filter(is_cut_off)),
        "history": duel.history(),
        "promise": promise(hero, duel.bound(), *count),
        "counted": if *count == Count::Staller { Player::Staller } else { Player::Dominator },
        "ending": duel.winner().map(|winner| outcome(winner, moves(winner), *count)),
    });
    LAST.set(Some((induction, challenge, duel)));
    Ok(round)
}
