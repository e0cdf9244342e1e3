//! What every method returns.

use mbd_core::Bounds;

/// The result of solving one position for one first player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was proven. The bounds differ only if the search was stopped.
    pub bounds: Bounds,
    /// The vertices of an optimal first turn; empty for a pass. `None` if the game is already
    /// over, or the search was stopped before it found one.
    pub best_move: Option<Vec<usize>>,
    /// The positions that this call expanded.
    pub nodes: u64,
}
