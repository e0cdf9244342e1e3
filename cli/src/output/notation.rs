//! How players, turns and values are written for people.

use itertools::Itertools;
use mbd_engine::{Bounds, Count, Player, Rules, State, Turn, Value, Variant};
use mbd_runner::Board;

use crate::message::{count, one_line};
use crate::wording;

/// The title of the values in which `first` starts.
pub fn title(first: Player) -> &'static str {
    if first == Player::Dominator { "Dominator first" } else { "Staller first" }
}

/// A value, or the interval that it lies in.
pub fn interval(bounds: Bounds) -> String {
    bounds.exact().map_or(format!("[{}, {}]", bounds.lower, bounds.upper), |v| v.to_string())
}

/// Writes the turns and values of one board under its rules.
pub struct Notation {
    pub board: Board,
    pub rules: Rules,
}

impl Notation {
    pub fn variant(&self) -> Variant {
        Variant { game: self.board.game, rules: self.rules }
    }

    pub fn title(&self, first: Player) -> String {
        let variant = self.variant().to_string();
        let variant = if variant.is_empty() { variant } else { format!(" ({variant})") };
        let rest = wording::title(&format!("{variant}, {}", title(first)));
        one_line(&format!("{}{rest}", self.board.spec))
    }

    pub fn labels(&self, vertices: &[usize]) -> Vec<&str> {
        vertices.iter().map(|&vertex| self.board.graph.labels()[vertex].as_str()).collect()
    }

    pub fn turn(&self, turn: &[usize]) -> String {
        if turn.is_empty() { "pass".to_owned() } else { one_line(&self.labels(turn).join("+")) }
    }

    /// The turns so far, as in `D u2, S v2`.
    pub fn line(&self, state: &State) -> String {
        let turn = |(player, turn): &(Player, Turn)| {
            format!("{:.1} {}", wording::name(*player), self.turn(turn))
        };
        state.history().iter().map(turn).join(", ")
    }

    /// A value as a clause, such as `Dominator wins in 4 moves`.
    pub fn verdict(&self, bounds: Bounds) -> String {
        let Some(winner) = bounds.winner(self.rules).map(wording::name) else {
            return "the winner is not known".to_owned();
        };
        let noun = if self.rules.is_unbiased() { "move" } else { "turn" };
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
