//! Positions with runs: stretching, writing out, claiming, and the opponent's options.

use std::rc::Rc;

use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Choice, Halve};
use mbd_core::Player::{self, Dominator, Staller};

use super::motif::Motif;
use crate::rejection::{Result, need};
use crate::sets::Set;

const MAX_SIZE: usize = 256;
pub const MAX_TRACKS: usize = 8;

#[derive(Clone)]
pub struct Position {
    pub motif: Rc<Motif>,
    pub fixed: Vec<Set>,
    /// Each column by column.
    pub tracks: Vec<Vec<u8>>,
    pub period: usize,
    pub size: usize,
}

/// A track, and how many of its first and of its last columns stay tracks. 0 stands for no track.
#[derive(Clone, Copy)]
pub struct Cut {
    pub run: usize,
    pub keep: [usize; 2],
}

impl Position {
    pub fn new(
        motif: Rc<Motif>,
        fixed: Vec<Set>,
        runs: &[Vertices],
        (period, size): (usize, usize),
    ) -> Result<Self> {
        need!(period > 0, "the period is 0");
        need!(runs.len() <= MAX_TRACKS, "there are more than {MAX_TRACKS} tracks");
        let (mut on_tracks, in_fixed) = (Set::EMPTY, union(&fixed));
        for (r, run) in runs.iter().enumerate() {
            let (vertices, s) = (Set::from_list(run)?, motif.span);
            need!(!on_tracks.meets(vertices), "two tracks hold {}", on_tracks & vertices);
            need!(Set::below(size).contains(vertices), "track {r} has a vertex past the size");
            on_tracks = on_tracks | vertices;
            need!(run.0.len().is_multiple_of(motif.rows), "track {r} ends within a column");
            let length = motif.length(&run.0);
            need!(length >= 2 * s, "track {r} is shorter than its two ports");
            let met = in_fixed & Set::of(motif.columns(&run.0, s..length - s).iter().copied());
            need!(met.is_empty(), "a fixed set meets the middle of track {r}, in {met}");
        }
        let tracks = runs.iter().map(|run| run.0.clone()).collect();
        Ok(Self { motif, fixed, tracks, period, size })
    }

    pub fn length(&self, run: usize) -> usize {
        self.motif.length(&self.tracks[run])
    }

    /// The fixed sets and the carried ones.
    pub fn base(&self) -> Vec<Set> {
        let mut sets = self.fixed.clone();
        self.tracks.iter().for_each(|track| self.motif.carried(track, |_| true, &mut sets));
        sets
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        if self.fixed.contains(&Set::EMPTY) {
            return Some(Staller);
        }
        (self.fixed.is_empty() && self.tracks.is_empty()).then_some(Dominator)
    }

    /// Stretches a track by so many periods.
    pub fn stretch(&mut self, run: usize, periods: usize) -> Result {
        let size = self.size + periods * self.period * self.motif.rows;
        need!(size <= MAX_SIZE, "stretching gives the size {size}, and the limit is {MAX_SIZE}");
        let port = self.motif.span * self.motif.rows;
        self.tracks[run].splice(port..port, (self.size..size).map(|v| v as u8));
        self.size = size;
        Ok(())
    }

    /// The instance in which each track is stretched by so many periods.
    pub fn instance(&self, periods: impl IntoIterator<Item = usize>) -> Result<Self> {
        let mut instance = self.clone();
        periods.into_iter().enumerate().try_for_each(|(run, e)| instance.stretch(run, e))?;
        Ok(instance)
    }

    /// Puts a track's ends in its place, and makes fixed the sets that they do not carry.
    pub fn cut(&mut self, Cut { run, keep: [front, back] }: Cut) {
        let (length, track) = (self.length(run), self.tracks.remove(run));
        let is_freed = |on: std::ops::Range<usize>| on.end > front && on.start < length - back;
        self.motif.carried(&track, is_freed, &mut self.fixed);
        for end in [length - back..length, 0..front].into_iter().filter(|end| !end.is_empty()) {
            self.tracks.insert(run, self.motif.columns(&track, end).to_vec());
        }
    }

    /// What is written out before the hero, or a forced Dominator, claims a vertex.
    pub fn cut_for(&self, v: u8) -> Result<Option<Cut>> {
        for (run, track) in self.tracks.iter().enumerate() {
            if let Some(place) = track.iter().position(|&u| u == v) {
                let before = place / self.motif.rows;
                let after = self.length(run) - 1 - before;
                need!(
                    before.max(after) >= 2 * self.motif.span,
                    "writing out vertex {v} leaves track {run} shorter than its two ports"
                );
                let keep = if before <= after { [0, after] } else { [before, 0] };
                return Ok(Some(Cut { run, keep }));
            }
        }
        Ok(None)
    }

    /// Gives a player a vertex that is on no track.
    pub fn give(&mut self, player: Player, v: u8) {
        match player {
            Dominator => self.fixed.retain(|set| !set.has(v)),
            Staller => self.fixed.iter_mut().for_each(|set| *set = *set - Set::of([v])),
        }
    }

    /// M: so many columns on one side of an option stay a track.
    pub fn least_run(&self, run: usize) -> usize {
        (2 * self.motif.span).max(self.length(run).saturating_sub(self.period))
    }

    /// The opponent's options, in rising order.
    pub fn options(&self) -> Vec<Choice> {
        let on_tracks = Set::of(self.tracks.iter().flatten().copied());
        let mut options =
            Vec::from_iter((union(&self.fixed) - on_tracks).iter().map(Choice::Fixed));
        for run in 0..self.tracks.len() {
            let (length, most) = (self.length(run), self.least_run(run) + self.period);
            for before in 0..most {
                let wholes = (length..=before + most).step_by(self.period);
                for after in wholes.filter_map(|whole| whole.checked_sub(before + 1)) {
                    let option =
                        |row| Choice::InRun(run as u8, before as u16, after as u16, row as u8);
                    options.extend((0..self.motif.rows).map(option));
                }
            }
        }
        options
    }

    /// Stretches a track to an option's length. Returns by how many periods, and the cut to follow.
    pub fn stretch_for(&mut self, run: usize, sides: [usize; 2]) -> Result<(usize, Cut)> {
        let keep = sides.map(|side| if side >= self.least_run(run) { side } else { 0 });
        let is_full = self.tracks.len() == MAX_TRACKS;
        need!(!is_full || keep.contains(&0), "there are more than {MAX_TRACKS} tracks");
        let periods = (sides[0] + 1 + sides[1] - self.length(run)) / self.period;
        self.stretch(run, periods)?;
        Ok((periods, Cut { run, keep }))
    }

    /// The vertex of a track that has so many columns before it.
    pub fn vertex(&self, run: usize, before: usize, row: u8) -> u8 {
        self.tracks[run][before * self.motif.rows + usize::from(row)]
    }

    /// Stretches a track for one branch of `halve`. Returns the vertex, and the cut to follow.
    pub fn stretch_to_halve(&mut self, halve: &Halve, odd: bool) -> Result<(u8, Cut)> {
        let run = usize::from(halve.run);
        need!(run < self.tracks.len(), "the position has no track {run}");
        need!(self.tracks.len() < MAX_TRACKS, "there are more than {MAX_TRACKS} tracks");
        need!(usize::from(halve.row) < self.motif.rows, "the motif has no row {}", halve.row);
        self.stretch(run, odd.into())?;
        let before = usize::from(halve.before[usize::from(odd)]);
        let after = self.length(run).saturating_sub(before + 1);
        need!(before.min(after) >= 2 * self.motif.span, "a side is shorter than its two ports");
        Ok((self.vertex(run, before, halve.row), Cut { run, keep: [before, after] }))
    }
}

pub fn union(sets: &[Set]) -> Set {
    sets.iter().fold(Set::EMPTY, |all, &set| all | set)
}
