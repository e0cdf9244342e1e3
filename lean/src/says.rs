//! What a theorem says of one game, in the terms of `Mbd/Variants.lean` and in words.

use std::fmt::Write;

use mbd_core::{Count, Game, Player};

use crate::text::declaration;

/// A number of moves is a term of Lean's, and the player is the one who wins in it.
pub enum Says {
    Wins(Player),
    Exactly(Player, String),
    AtMost(Player, String),
    AtLeast(Player, String),
}

impl Says {
    /// That the value is this, where `None` is infinity.
    pub fn value(count: Count, moves: Option<String>) -> Self {
        match moves {
            None => Self::Wins(minimiser(count).opponent()),
            Some(_) if count == Count::None => Self::Wins(Player::Dominator),
            Some(moves) => Self::Exactly(minimiser(count), moves),
        }
    }

    pub fn words(&self, game: Game, first: Player) -> String {
        let (player, verb, moves) = match self {
            Self::Wins(player) => (player, "wins", None),
            Self::Exactly(player, moves) => (player, "wins in exactly", Some(moves)),
            Self::AtMost(player, moves) => (player, "wins within", Some(moves)),
            Self::AtLeast(player, moves) => (player, "cannot win in fewer than", Some(moves)),
        };
        let moves = moves.map(|k| format!(" {k} move{}", if k == "1" { "" } else { "s" }));
        let (first, player, moves) =
            (game.title(first), game.title(*player), moves.unwrap_or_default());
        format!("If {first} starts, {player} {verb}{moves}.")
    }

    pub fn proposition(&self, board: &str, first: Player) -> String {
        let about =
            |verb, winner| format!("{board}.{verb} (winner := .{winner}) (first := .{first})");
        match self {
            Self::Wins(winner) => about("Wins", winner),
            Self::Exactly(winner, k) => {
                format!("{} {}", about("WinsInExactly", winner), argument(k))
            }
            Self::AtMost(winner, k) => format!("{} {}", about("WinsWithin", winner), argument(k)),
            Self::AtLeast(winner, k) => format!("∀ k < {k}, ¬ {} k", about("WinsWithin", winner)),
        }
    }
}

pub fn minimiser(count: Count) -> Player {
    if count == Count::Staller { Player::Staller } else { Player::Dominator }
}

/// A term, in brackets if it needs them after a function.
pub fn argument(term: &str) -> String {
    if term.contains(' ') { format!("({term})") } else { term.to_owned() }
}

/// A module's declarations, after which the axioms of its theorems are printed.
#[derive(Default)]
pub struct Module {
    text: String,
    axioms: String,
}

impl Module {
    pub fn declare(&mut self, comment: &str, code: &str) {
        self.text += &declaration(comment, code);
    }

    pub fn theorem(&mut self, comment: &str, name: &str, proposition: &str, proof: &str) {
        self.declare(comment, &format!("theorem {name} :\n    {proposition} :=\n  {proof}"));
        write!(self.axioms, "\n#print axioms {name}").expect("a string takes any text");
    }

    pub fn finish(self) -> String {
        self.text + &self.axioms + "\n"
    }
}
