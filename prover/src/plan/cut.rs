//! Cutting a word near the end of a run.
//!
//! Dominator shrinks each set that crosses the cut to one side, and Staller gives it up. By
//! weakening, neither makes the game better for the one who does it.

use itertools::{Itertools, iproduct};
use mbd_core::Player;
use serde::{Deserialize, Serialize};

use crate::word::{Cell, Set, Word};

/// With more rows than this, only slanting cuts are tried beside the straight ones.
const MOST_JAGGED_ROWS: usize = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
    /// The ways to cut at the very end of a run, the straight one first.
    pub fn styles(word: &Word, end: Cell, hero: Player) -> Vec<Self> {
        let column = (0..word.motif.rows).map(|row| word.vertex(Cell { row, ..end })).collect_vec();
        let ties = if hero == Player::Dominator { &[false, true][..] } else { &[false] };
        let style = |(deeper, &inwards)| Self { corner: column[0], depth: 0, deeper, inwards };
        iproduct!(jags(&column), ties).map(style).collect()
    }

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

/// For each style of cut, the sets between two such cuts that are so many columns apart.
pub(crate) fn tiles(word: &Word, hero: Player, columns: usize) -> Vec<Vec<Set>> {
    let end = Cell { run: 0, from_last: false, depth: 0, row: 0 };
    let bare = Word { sets: Vec::new(), ..word.clone() };
    let Some(long) = bare.stretched(0, word.motif.span + columns + 1) else { return Vec::new() };
    let tile = |style: usize| {
        let first = Cut { depth: long.motif.span, ..Cut::styles(&long, end, hero)[style] };
        let rest = first.apply(&long, hero)?;
        let rest = rest.within(rest.parts().into_iter().find(|part| part.has(rest.tracks[0][0]))?);
        let second = Cut::styles(&rest, end, hero)[style];
        let mut cut = Cut { depth: columns - second.columns(), ..second }.apply(&rest, hero)?;
        let run = cut.parts().into_iter().find(|part| part.has(cut.tracks[0][0]))?;
        cut.sets.retain(|set| !set.meets(run));
        Some(cut.sets)
    };
    (0..Cut::styles(&long, end, hero).len()).filter_map(tile).collect()
}

/// The rows in which a cut may go one column deeper.
fn jags(column: &[u8]) -> Vec<Set> {
    if column.len() <= MOST_JAGGED_ROWS {
        let proper = column.iter().copied().powerset().filter(|rows| rows.len() < column.len());
        return proper.map(Set::from_iter).collect();
    }
    let slants = (1..column.len()).flat_map(|rows| [&column[..rows], &column[rows..]]);
    [Set::EMPTY].into_iter().chain(slants.map(Set::of)).collect()
}
