//! Cutting a word near the end of a run.
//!
//! Dominator shrinks each set that crosses the cut to one side, and Staller gives it up. By
//! weakening, neither makes the game better for the one who does it.

use mbd_core::Player;

use crate::word::{Cell, Set, Word};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// A vertex in the run's outermost column at that end.
    pub corner: u8,
    /// The columns that are cut off.
    pub depth: usize,
    /// The outermost column's vertices in whose rows one more is cut off.
    pub deeper: Set,
    /// A set with as many vertices on each side stays with the run.
    pub inwards: bool,
}

impl Cut {
    /// The columns that leave the track.
    pub fn columns(self) -> usize {
        self.depth + usize::from(self.deeper != Set::EMPTY)
    }

    /// The word after the cut. Its track must have two ports beyond [`Self::columns`].
    pub fn apply<'a>(self, word: &Word<'a>, hero: Player) -> Option<Word<'a>> {
        let end = word.cell(self.corner)?;
        let at = |depth, row| word.vertex(Cell { depth, row, ..end });
        let beyond = |row| {
            let first = self.depth + usize::from(self.deeper.has(at(0, row)));
            (first..self.columns() + word.motif.span).map(move |depth| at(depth, row))
        };
        let inner: Set = (0..word.motif.rows).flat_map(beyond).collect();

        let mut word = word.clone();
        word.write_out(Cell { depth: self.columns(), ..end });
        word.sets.retain_mut(|set| {
            let (inside, outside) = (*set & inner, *set - inner);
            let crosses = inside != Set::EMPTY && outside != Set::EMPTY;
            if crosses {
                let stays = inside.len() + usize::from(self.inwards) > outside.len();
                *set = if stays { inside } else { outside };
            }
            !crosses || hero == Player::Dominator
        });
        Some(word)
    }
}
