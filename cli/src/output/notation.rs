//! How players, turns and values are written for people.

use itertools::Itertools;
use mbd_runner::analysis::State;
use mbd_runner::{Board, Variant};
use mbd_solver::{Bias, Bounds, Count, Player, Rules, Value};

use crate::message::{count, one_line};

pub fn name(player: Player) -> &'static str {
    if player == Player::Dominator { "Dominator" } else { "Staller" }
}

/// The title of the values in which `first` starts.
pub fn title(first: Player) -> &'static str {
    if first == Player::Dominator { "Dominator first" } else { "Staller first" }
}

/// A value, or the interval that it lies in.
pub fn interval(bounds: Bounds) -> String {
    bounds.exact().map_or(format!("[{}, {}]", bounds.lower, bounds.upper), |v| v.to_string())
}

/// Who wins, if the bounds settle that.
pub fn winner(rules: Rules, bounds: Bounds) -> Option<Player> {
    match (bounds.lower, bounds.upper) {
        (Value::Infinite, _) => Some(rules.minimiser().opponent()),
        (_, Value::Finite(_)) => Some(rules.minimiser()),
        _ => None,
    }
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
        one_line(&format!("{}{variant}, {}", self.board.spec, title(first)))
    }

    pub fn labels(&self, vertices: &[usize]) -> Vec<&str> {
        vertices.iter().map(|&vertex| self.board.graph.labels()[vertex].as_str()).collect()
    }

    pub fn turn(&self, turn: &[usize]) -> String {
        if turn.is_empty() { "pass".to_owned() } else { one_line(&self.labels(turn).join("+")) }
    }

    /// The turns so far, as in `D u2, S v2`.
    pub fn line(&self, state: &State) -> String {
        let turns = state.history().iter();
        turns
            .map(|(player, turn)| format!("{} {}", &name(*player)[..1], self.turn(turn)))
            .join(", ")
    }

    /// A value as a clause, such as `Dominator wins in 4 moves`.
    pub fn verdict(&self, bounds: Bounds) -> String {
        let Some(winner) = winner(self.rules, bounds).map(name) else {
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
