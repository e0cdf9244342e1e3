//! How `explain` and `play` speak of players, turns and values.

use itertools::Itertools;
use mbd_runner::analysis::State;
use mbd_runner::{Board, Variant};
use mbd_solver::{Bias, Bounds, Count, Player, Rules, Value};

use crate::console::count;

/// A board and its rules.
pub struct Words {
    pub board: Board,
    pub rules: Rules,
}

pub fn name(player: Player) -> &'static str {
    match player {
        Player::Dominator => "Dominator",
        Player::Staller => "Staller",
    }
}

/// A user's text without the characters that would steer a terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Words {
    pub fn variant(&self) -> Variant {
        Variant { game: self.board.game, rules: self.rules }
    }

    pub fn title(&self, first: Player) -> String {
        let variant = self.variant().to_string();
        let variant = if variant.is_empty() { variant } else { format!(" ({variant})") };
        plain(&format!("{}{variant}, {} first", self.board.spec, name(first)))
    }

    pub fn labels(&self, vertices: &[usize]) -> Vec<&str> {
        vertices.iter().map(|&vertex| self.board.graph.labels()[vertex].as_str()).collect()
    }

    pub fn turn(&self, turn: &[usize]) -> String {
        if turn.is_empty() { "pass".to_owned() } else { plain(&self.labels(turn).join("+")) }
    }

    /// The turns so far, as in `D u2, S v2`.
    pub fn line(&self, state: &State) -> String {
        let turns = state.history().iter();
        turns
            .map(|(player, turn)| format!("{} {}", &name(*player)[..1], self.turn(turn)))
            .join(", ")
    }

    pub fn winner(&self, bounds: Bounds) -> Option<Player> {
        match (bounds.lower, bounds.upper) {
            (Value::Infinite, _) => Some(self.rules.minimiser().opponent()),
            (_, Value::Finite(_)) => Some(self.rules.minimiser()),
            _ => None,
        }
    }

    /// A value as a clause, such as `Dominator wins in 4 moves`.
    pub fn verdict(&self, bounds: Bounds) -> String {
        let Some(winner) = self.winner(bounds).map(name) else {
            return "the winner is not known".to_owned();
        };
        let noun = if self.rules.bias == Bias::default() { "move" } else { "turn" };
        match bounds.upper {
            Value::Finite(most) if self.rules.count != Count::None => {
                let least =
                    bounds.exact().map_or(format!("{} to ", bounds.lower), |_| String::new());
                format!("{winner} wins in {least}{}", count(most as usize, noun))
            }
            _ => format!("{winner} wins"),
        }
    }
}
