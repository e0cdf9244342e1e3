//! Positions with runs, and what can be done to one.
//!
//! Each operation names new vertices as `docs/theorem-certificates.md` does, so a word can follow a
//! proof step by step.

mod canonical;
mod motif;
mod set;

use mbd_core::{MAX_VERTICES, Player};
use serde::{Deserialize, Serialize};

pub(crate) use self::canonical::Canonical;
pub(crate) use self::motif::{Motif, Symmetry};
pub(crate) use self::set::{Set, keep_minimal, spans};

/// Up to this span a second part costs the search little, and counting it gives shorter proofs.
const SHORT_SPAN: usize = 2;

/// Where a vertex lies in a picture of the strip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// Only the differences between columns mean anything.
    pub column: i32,
    /// The row, from 0.
    pub row: usize,
}

/// A position with runs.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Word<'a> {
    /// It is not saved, so whoever reads a word back has to set it.
    #[serde(skip, default = "no_motif")]
    pub motif: &'a Motif,
    /// The fixed sets.
    pub sets: Vec<Set>,
    /// Each run's track, column by column.
    pub tracks: Vec<Vec<u8>>,
    /// One for each vertex below the size. No proof depends on them.
    pub places: Vec<Place>,
}

fn no_motif() -> &'static Motif {
    static NONE: Motif = Motif { rows: 0, span: 0, sets: Vec::new(), symmetries: Vec::new() };
    &NONE
}

/// A vertex of a track.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub run: usize,
    /// The track's nearer end is its last column.
    pub from_last: bool,
    /// The columns between that end and the vertex.
    pub depth: usize,
    pub row: usize,
}

impl<'a> Word<'a> {
    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn columns(&self, run: usize) -> usize {
        self.tracks[run].len() / self.motif.rows
    }

    /// The fixed sets and the carried ones.
    pub fn base(&self) -> Vec<Set> {
        let carried = self.tracks.iter().flat_map(|track| self.motif.carried(track));
        self.sets.iter().copied().chain(carried).collect()
    }

    /// The vertices that are in a fixed set and in no track.
    pub fn fixed(&self) -> Set {
        self.tracks.iter().fold(Set::union(&self.sets), |fixed, track| fixed - Set::of(track))
    }

    pub fn cell(&self, vertex: u8) -> Option<Cell> {
        self.tracks.iter().enumerate().find_map(|(run, track)| {
            let index = track.iter().position(|&other| other == vertex)?;
            let (before, row) = (index / self.motif.rows, index % self.motif.rows);
            let after = self.columns(run) - 1 - before;
            Some(Cell { run, from_last: after < before, depth: before.min(after), row })
        })
    }

    pub fn vertex(&self, Cell { run, from_last, depth, row }: Cell) -> u8 {
        let column = if from_last { self.columns(run) - 1 - depth } else { depth };
        self.tracks[run][column * self.motif.rows + row]
    }

    /// The word with more columns in a track, unless it would be too large.
    pub fn stretched(mut self, run: usize, columns: usize) -> Option<Self> {
        let (port, rows, size) = (self.motif.port(), self.motif.rows, self.size());
        if size + columns * rows > MAX_VERTICES {
            return None;
        }
        let way = self.make_room(run, columns as i32);
        for index in 0..columns * rows {
            let mut place = self.places[usize::from(self.tracks[run][port - rows + index % rows])];
            place.column += way * (1 + index / rows) as i32;
            self.places.push(place);
        }
        let new = (size..self.size()).map(|vertex| vertex as u8);
        self.tracks[run].splice(port..port, new);
        Some(self)
    }

    /// The word with each run longer by so many periods.
    pub fn instance(&self, periods: &[usize], period: usize) -> Option<Self> {
        let mut runs = periods.iter().enumerate();
        runs.try_fold(self.clone(), |word, (run, periods)| word.stretched(run, periods * period))
    }

    /// Takes columns out of a track's middle.
    fn absorb(&mut self, run: usize, columns: usize) {
        let port = self.motif.port();
        self.make_room(run, -(columns as i32));
        self.tracks[run].drain(port..port + columns * self.motif.rows);
    }

    /// Moves the places beyond a track's first port. Returns the way in which the track runs.
    fn make_room(&mut self, run: usize, columns: i32) -> i32 {
        let column = |index: usize| self.places[usize::from(self.tracks[run][index])].column;
        let edge = column(self.motif.port() - 1);
        let way = (column(self.motif.port()) - edge).signum();
        let beyond = self.places.iter_mut().filter(|place| (place.column - edge) * way > 0);
        beyond.for_each(|place| place.column += way * columns);
        way
    }

    /// Puts other tracks in the place of one, and makes fixed the sets that they do not carry.
    pub fn replace(&mut self, run: usize, tracks: Vec<Vec<u8>>) {
        let kept: Vec<Set> = tracks.iter().map(|track| Set::of(track)).collect();
        let carried = self.motif.carried(&self.tracks[run]);
        self.sets.extend(carried.filter(|&set| !kept.iter().any(|track| track.contains(set))));
        self.tracks.splice(run..=run, tracks);
    }

    /// Writes out the columns of a track between its end and a cell.
    pub fn write_out(&mut self, Cell { run, from_last, depth, .. }: Cell) {
        let (track, out) = (&self.tracks[run], depth * self.motif.rows);
        let rest = if from_last { &track[..track.len() - out] } else { &track[out..] };
        self.replace(run, vec![rest.to_vec()]);
    }

    /// If the vertex is in a track, two ports must remain beyond its column.
    pub fn claim(&mut self, player: Player, vertex: u8) {
        if let Some(cell) = self.cell(vertex) {
            self.write_out(Cell { depth: cell.depth + 1, ..cell });
        }
        match player {
            Player::Dominator => self.sets.retain(|set| !set.has(vertex)),
            Player::Staller => {
                self.sets.iter_mut().for_each(|set| *set = *set - Set::of(&[vertex]))
            }
        }
    }

    /// Drops the fixed sets that contain another set in every instance.
    pub fn drop_supersets(&mut self) {
        keep_minimal(&mut self.sets);
        for track in &self.tracks {
            let port = self.motif.port();
            let ports = [&track[..port], &track[track.len() - port..]];
            for inner in ports.into_iter().flat_map(|port| self.motif.carried(port)) {
                self.sets.retain(|set| !set.contains(inner));
            }
        }
    }

    /// The vertices of each connected part, where a track holds together.
    pub fn parts(&self) -> Vec<Set> {
        spans(self.sets.iter().copied().chain(self.tracks.iter().map(|track| Set::of(track))))
    }

    /// Roughly its columns once every run is as short as can be.
    pub fn width(&self) -> usize {
        self.fixed().len().div_ceil(self.motif.rows) + 2 * self.motif.span * self.tracks.len()
    }

    /// The width of its other parts, beside the widest that has a run, if the span is long. A move
    /// in the middle of a run leaves two parts, which a proof takes apart at once.
    pub fn overhang(&self) -> usize {
        if self.motif.span <= SHORT_SPAN {
            return 0;
        }
        let parts = self.parts().into_iter().map(|part| self.within(part));
        let widest = parts.filter(|part| !part.tracks.is_empty()).map(|part| part.width()).max();
        self.width().saturating_sub(widest.unwrap_or(0))
    }

    /// The word's sets and tracks within some of its parts.
    pub fn within(&self, vertices: Set) -> Self {
        Self {
            motif: self.motif,
            sets: self.sets.iter().copied().filter(|set| set.meets(vertices)).collect(),
            tracks: self.tracks.iter().filter(|track| vertices.has(track[0])).cloned().collect(),
            places: self.places.clone(),
        }
    }

    /// If the word is an untouched ring, the order of rows in which its track goes on at its start.
    pub fn twist(&self) -> Option<&'a Symmetry> {
        let [track] = &self.tracks[..] else { return None };
        let mut sets = self.sets.clone();
        sets.sort_unstable();
        let closed = !sets.is_empty() && self.fixed() == Set::EMPTY;
        self.motif.twists().find(|twist| closed && self.motif.closure(track, twist) == sets)
    }

    /// An untouched ring, with its track begun some columns later.
    pub fn rotated(&self, twist: &Symmetry, columns: usize) -> Self {
        let (track, rows) = (&self.tracks[0], self.motif.rows);
        let (before, after) = track.split_at(columns * rows);
        let track = [after, &twist.apply(before)].concat();
        let mut places = self.places.clone();
        for (index, &vertex) in track.iter().enumerate() {
            let row = self.places[usize::from(track[index % rows])].row;
            places[usize::from(vertex)] = Place { column: (index / rows) as i32, row };
        }
        let (mut sets, carried) = (self.base(), self.motif.carried(&track).collect::<Vec<_>>());
        sets.retain(|set| !carried.contains(set));
        Self { motif: self.motif, sets, tracks: vec![track], places }
    }
}

/// Whether some other vertex lies in every set that holds this one, and in another; or none holds it.
pub(crate) fn is_dominated(sets: &[Set], vertex: u8) -> bool {
    let holders = sets.iter().copied().filter(|set| set.has(vertex));
    let Some(companions) = holders.reduce(|a, b| a & b) else { return true };
    sets.iter().any(|set| !set.has(vertex) && set.meets(companions))
}
