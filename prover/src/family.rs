//! From the boards of a family to its motif, and to the words at which proofs start.

use std::ops::Range;

use itertools::Itertools;
use mbd_certificate::theorem::Case;
use mbd_core::{MAX_VERTICES, Position};

use crate::Obstacle;
use crate::word::{Motif, Place, Set, Word, keep_minimal};

/// A strip for each n, from some n on. This is all that the prover knows of it.
#[derive(Clone, Copy)]
pub struct Family<'a> {
    /// The first n.
    pub least: usize,
    /// The most columns by which the two ends of a link are apart.
    pub reach: usize,
    /// The strip of this length, unless it is too large to solve.
    pub board: &'a (dyn Fn(usize) -> Option<Board> + Sync),
}

/// One strip of a family.
pub struct Board {
    /// The name of each vertex.
    pub labels: Vec<String>,
    /// The column and the row of each.
    pub places: Vec<Place>,
    /// The columns that repeat. A fixed vertex lies in none of them.
    pub columns: Range<i32>,
    /// Those before which the seam is clear of the ends, the marks and the edges that are no links.
    pub seams: Range<i32>,
    /// The sets that Dominator has to hit.
    pub position: Position,
    /// The vertices that must keep their distance from an end as n grows.
    pub pinned: Vec<usize>,
}

impl Board {
    /// The sets that contain no other.
    pub(crate) fn sets(&self) -> Vec<Set> {
        let mut sets = self.all_sets().collect();
        keep_minimal(&mut sets);
        sets
    }

    fn all_sets(&self) -> impl Iterator<Item = Set> {
        self.position.sets().iter().map(|set| set.iter().map(|&vertex| vertex as u8).collect())
    }

    /// The word whose one run is the columns from `first` to `last`, if that is the same position.
    fn word<'a>(&self, motif: &'a Motif, first: i32, last: i32) -> Option<Word<'a>> {
        let inside = self.places.iter().zip(0..=u8::MAX);
        let inside = inside.filter(|(place, _)| (first..=last).contains(&place.column));
        let track = inside.sorted().map(|(_, vertex)| vertex).collect_vec();
        let whole = track.len() as i32 == (last - first + 1) * motif.rows as i32;
        if !whole || track.len() < 2 * motif.port() {
            return None;
        }
        let (mut sets, carried) = (self.sets(), motif.carried(&track).collect_vec());
        let implied = carried.iter().all(|&set| sets.iter().any(|&other| set.contains(other)));
        sets.retain(|set| !carried.contains(set));
        let middle = Set::of(&track[motif.port()..track.len() - motif.port()]);
        let pinned = self.pinned.iter().map(|&vertex| vertex as u8).collect();
        let clean = implied && !middle.meets(Set::union(&sets) | pinned);
        clean.then(|| Word { motif, sets, tracks: vec![track], places: self.places.clone() })
    }
}

/// What is the same in all the long strips of a family.
pub(crate) struct Pattern {
    pub motif: Motif,
    /// The columns that a run needs on each side of a clear seam.
    room: i32,
    /// The columns before the run, and after it.
    margins: (i32, i32),
    /// The fixed sets, as [`Pattern::ends`] writes them.
    ends: Vec<Vec<(bool, Place)>>,
}

impl Pattern {
    /// Reads it off the longest board, or tells why there can be no induction.
    pub fn of(family: Family) -> Result<Self, Obstacle> {
        let lengths = (family.least..=MAX_VERTICES).collect_vec();
        let fitting = lengths.partition_point(|&n| (family.board)(n).is_some());
        let board = lengths[..fitting].last().copied().and_then(family.board);
        let board = board.ok_or(Obstacle::NoPattern)?;
        // A set that begins here is as far as it can be from all that does not repeat.
        let (Range { start, end }, reach) = (board.seams.clone(), family.reach as i32);
        let middle = ((start + end - 1) / 2 - reach).max(start);
        let is_there = |&vertex: &usize| board.places[vertex].column == middle;
        if board.seams.is_empty() {
            Err(Obstacle::NoPattern)
        } else if board.position.sets().iter().flatten().any(is_there) {
            Self::shown_by(&board, middle, reach).ok_or(Obstacle::NoPattern)
        } else {
            Err(Obstacle::NoSets)
        }
    }

    fn shown_by(board: &Board, middle: i32, reach: i32) -> Option<Self> {
        let (first, last) = (board.columns.start, board.columns.end - 1);
        let rows = board.places.iter().filter(|place| place.column == middle).count();

        let cells = |set: &Set| -> Option<Vec<u8>> {
            let cell = |vertex: u8| {
                let Place { column, row } = board.places[usize::from(vertex)];
                u8::try_from((column - middle) * rows as i32 + row as i32).ok()
            };
            set.iter().map(cell).sorted().collect()
        };
        let column = |vertex: u8| board.places[usize::from(vertex)].column;
        let begins_here = |set: &Set| set.iter().map(column).min() == Some(middle);
        // If Staller has won before play, her empty set would hide all the others.
        let mut sets = board.all_sets().filter(|&set| set != Set::EMPTY).collect();
        keep_minimal(&mut sets);
        let sets = sets.iter().filter(|set| begins_here(set)).map(cells);
        let sets: Vec<_> = sets.sorted().collect::<Option<_>>()?;
        let widest = usize::from(*sets.iter().flatten().max()?) / rows;
        if 2 * widest.max(1) * rows > MAX_VERTICES {
            return None;
        }
        let motif = Motif::new(rows, sets);

        let fits = |first, last| board.word(&motif, first, last).is_some();
        let start = (first..=middle).find(|&start| fits(start, middle + motif.span as i32))?;
        let end = (middle..=last).rev().find(|&end| fits(start, end))?;
        let ends = Self::ends(&board.word(&motif, start, end)?);
        let room = (2 * reach).max(motif.span as i32);
        Some(Self { motif, room, margins: (start - first, last - end), ends })
    }

    /// The word whose instances are this board and the longer ones, if it is long enough for that.
    pub fn root(&self, board: &Board) -> Option<Word<'_>> {
        let (start, end) =
            (board.columns.start + self.margins.0, board.columns.end - self.margins.1);
        let is_clear = board.seams.clone().any(|x| start + self.room <= x && x + self.room <= end);
        let word = board.word(&self.motif, start, end - 1).filter(|_| is_clear)?;
        (Self::ends(&word) == self.ends).then_some(word)
    }

    /// Whether an open case starts at a root. One from notes may start on too short a board.
    pub fn is_root(&self, family: Family, case: &Case) -> bool {
        let word = (family.board)(case.n.into()).and_then(|board| self.root(&board));
        word.zip(case.run.as_ref()).is_some_and(|(word, run)| word.tracks[0] == run.0)
    }

    /// A word's fixed sets, with each vertex placed from the run's start or, if `true`, from its end.
    fn ends(word: &Word) -> Vec<Vec<(bool, Place)>> {
        let start = word.places[usize::from(word.tracks[0][0])].column;
        let place = |vertex: u8| {
            let Place { column, row } = word.places[usize::from(vertex)];
            let far = column - start >= word.motif.span as i32;
            let origin = if far { start + word.columns(0) as i32 } else { start };
            (far, Place { column: column - origin, row })
        };
        word.sets.iter().map(|set| set.iter().map(place).sorted().collect()).sorted().collect()
    }
}
