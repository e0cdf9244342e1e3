//! Games against the strategies of the theorems that were checked last.

use std::cell::RefCell;
use std::rc::Rc;

use mbd_drawing::Layout;
use mbd_engine::{Duel, Game, Induction, Player, Setting};
use mbd_prose::{outcome, promise};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::certificates::kept;
use crate::drawing::Drawing;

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

#[derive(Serialize)]
pub struct Round {
    game: Game,
    /// Only before the visitor's first move.
    drawing: Option<Drawing>,
    owners: Vec<Option<Player>>,
    dominated: Vec<bool>,
    history: Vec<(Player, usize)>,
    promise: String,
    /// Who has won and how, once the game is over.
    ending: Option<String>,
}

pub fn duel(challenge: Challenge) -> Result<Round> {
    let (induction, hero) = (kept()?, challenge.you.opponent());
    let last = LAST.take().filter(|(old, ..)| Rc::ptr_eq(old, &induction));
    let (start, played) = match last.filter(|(_, old, _)| challenge.goes_on_from(old)) {
        Some((_, old, duel)) => (duel, old.moves.len()),
        None => (Duel::new(induction.clone(), challenge.theorem, challenge.n, hero)?, 0),
    };
    let duel = challenge.moves[played..].iter().copied().try_fold(start, Duel::after)?;

    let Setting { labels, places, neighbours, game, count, .. } = duel.setting();
    let draw = || Drawing::new(labels, &Layout::of_strip(places, neighbours));
    let his = duel.history().iter().filter(|(player, _)| *player == Player::Dominator).count();
    let round = Round {
        game: *game,
        drawing: challenge.moves.is_empty().then(draw),
        owners: duel.owners().to_vec(),
        dominated: (0..labels.len()).map(|vertex| duel.is_dominated(vertex)).collect(),
        history: duel.history().to_vec(),
        promise: promise(hero, duel.bound(), *count),
        ending: duel.winner().map(|winner| outcome(winner, his, *count)),
    };
    LAST.set(Some((induction, challenge, duel)));
    Ok(round)
}
