//! The program's own pictures, beside the figures of `mbd_drawing`. `terminal` draws a board with
//! characters, `chart`, `rounds` and `polluted` plot results as SVG, `pgfplots` does so for LaTeX,
//! and `lattice` draws a percolation game.

pub mod chart;
pub mod lattice;
pub mod pgfplots;
pub mod polluted;
pub mod rounds;
pub mod terminal;

use mbd_drawing::svg;
use mbd_engine::State;
use mbd_runner::Board;

pub use mbd_drawing::{Figure, Layout, Status, latex};

/// The status of each vertex of `board`, after the turns of `state`.
pub fn statuses(board: &Board, state: &State) -> Vec<Status> {
    mbd_drawing::statuses(&board.graph, board.game, state)
}
