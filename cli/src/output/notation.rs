//! How players, turns and values are written for people.

use std::ops::Deref;

use mbd_engine::{Bounds, Player, Problem, Rules, Variant};
use mbd_runner::Board;

use crate::wording;

/// The title of the values in which `first` starts.
pub fn title(first: Player) -> &'static str {
    if first == Player::Dominator { "Dominator first" } else { "Staller first" }
}

/// A value, or the interval that it lies in.
pub fn interval(bounds: Bounds) -> String {
    bounds.exact().map_or(format!("[{}, {}]", bounds.lower, bounds.upper), |v| v.to_string())
}

/// One board under its rules, with the library's notation for it in the user's words.
pub struct Notation {
    pub board: Board,
    pub rules: Rules,
    written: mbd_drawing::Notation,
}

impl Notation {
    pub fn new(board: Board, rules: Rules) -> Self {
        let mut problem = Problem::new(board.graph.clone());
        problem.variant = Variant { game: board.game, rules };
        let written = mbd_drawing::Notation::new(problem).named(&board.spec);
        Self { board, rules, written: written.with_names(wording::names()) }
    }
}

impl Deref for Notation {
    type Target = mbd_drawing::Notation;

    fn deref(&self) -> &Self::Target {
        &self.written
    }
}
