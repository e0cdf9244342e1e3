//! From the boards of a family to its motif, and to the words at which proofs start.

use itertools::Itertools;
use mbd_core::{MAX_VERTICES, Position};

use crate::Obstacle;
use crate::word::{Motif, Place, Set, Word, keep_minimal};

/// The format's limit on a graph that is built for an open case.
const LARGEST_GRAPH: usize = 4096;
/// For the squared orders of all those graphs. It takes a few seconds, and is a quarter of the
/// format's limit, which the small cases count towards too.
pub(crate) const CHECKING_BUDGET: usize = 1 << 28;
/// Two first players need two bounds each, and these may begin later than the shortest run.
const SHARES: usize = 6;

/// A strip for each n, from some n on. This is all that the prover knows of it.
#[derive(Clone, Copy)]
pub struct Family<'a> {
    /// The first n.
    pub least: usize,
    /// The most columns by which the two ends of an edge may be apart.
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

    fn ends(&self) -> (i32, i32) {
        self.places.iter().map(|place| place.column).minmax().into_option().unwrap_or_default()
    }

    /// Whether the middle column is in no set, though it is far from the ends and from each mark.
    fn has_idle_middle(&self, reach: i32) -> bool {
        let (first, last) = self.ends();
        let distance = |vertex: usize| (self.places[vertex].column - (first + last) / 2).abs();
        last - first >= 2 * reach
            && self.pinned.iter().all(|&vertex| distance(vertex) > 2 * reach)
            && self.position.sets().iter().flatten().all(|&vertex| distance(vertex) > 0)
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
        let ((first, last), reach) = (board.ends(), family.reach.min(MAX_VERTICES) as i32);
        if board.has_idle_middle(reach) {
            return Err(Obstacle::NoSets);
        }
        let pattern = Self::shown_by(&board).ok_or(Obstacle::NoPattern)?;
        if !pattern.is_checkable(family.reach) {
            return Err(Obstacle::LongCheck);
        }
        // On a shorter ring, a long edge would pass for a short one the other way round.
        (last - first >= 2 * reach).then_some(pattern).ok_or(Obstacle::NoPattern)
    }

    fn shown_by(board: &Board) -> Option<Self> {
        let (first, last) = board.ends();
        let middle = (first + last) / 2;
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
        Some(Self { motif, margins: (start - first, last - end), ends })
    }

    /// Whether the checker could afford the cases of a whole theorem. A longer step does not help,
    /// since it needs as many more cases as each has fewer graphs.
    pub fn is_checkable(&self, reach: usize) -> bool {
        // The shortest board that can have a run, if its columns are full.
        let margins = (self.margins.0 + self.margins.1) as usize;
        let order = margins * self.motif.rows + 2 * self.motif.port();
        self.cost(reach, order, 1).is_some_and(|cost| cost <= CHECKING_BUDGET / SHARES)
    }

    /// What an open case that begins with so many vertices costs the checker, which builds the
    /// graph of many instances of it; unless the checker would refuse it.
    pub fn cost(&self, reach: usize, order: usize, step: usize) -> Option<usize> {
        let last = (8 * reach.min(LARGEST_GRAPH) + 2 * self.motif.span).div_ceil(step) + 1;
        let order_at = |steps: usize| order + steps * step * self.motif.rows;
        let square = |steps| order_at(steps).pow(2);
        (order_at(last) <= LARGEST_GRAPH)
            .then(|| (0..=last).map(square).fold(0, usize::saturating_add))
    }

    /// The word whose instances are this board and the longer ones, if it is long enough for that.
    pub fn root(&self, board: &Board) -> Option<Word<'_>> {
        let (first, last) = board.ends();
        let word = board.word(&self.motif, first + self.margins.0, last - self.margins.1)?;
        (Self::ends(&word) == self.ends).then_some(word)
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
