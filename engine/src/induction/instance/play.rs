//! A position with runs in play, and the vertices of one instance for which it stands.

use mbd_certificate::theorem::Halve;
use mbd_checker::Rejection;
use mbd_checker::parts::{Cut, Goal, Position};
use mbd_core::Count;
use mbd_core::Player;

use super::{Instance, Name};

/// A vertex that is idle from the start has no name.
#[derive(Clone)]
pub struct Play {
    pub position: Position,
    /// As the checker has it here. Only its gauges are read.
    pub goal: Goal,
    mover: Player,
    /// The name of each vertex that is on no track.
    pub names: Vec<Option<Name>>,
    /// Each track at its length in the instance.
    pub tracks: Vec<Vec<Option<Name>>>,
    /// The minimiser's counted claims so far.
    pub spent: u64,
}

impl Play {
    pub fn new(Instance { shape, tracks, names, .. }: &Instance) -> Self {
        let tracks = tracks.iter().map(|track| track.iter().map(|&v| names[v]).collect()).collect();
        // The names past the shape's size will be those of columns that its proof puts in.
        let mut names = names[..shape.position.size].to_vec();
        names.resize(256, None);
        let (position, goal) = (shape.position.clone(), shape.goal);
        Self { position, goal, mover: shape.mover, names, tracks, spent: 0 }
    }

    /// The periods by which a track is longer in the instance.
    pub fn periods(&self, run: usize) -> usize {
        let Position { motif, period, .. } = &self.position;
        (motif.length(&self.tracks[run]) - self.position.length(run)) / period
    }

    /// Takes the branch of `longest` for the track with the greatest gauge, and returns its place.
    pub fn longest(&mut self) -> usize {
        let grown = |run: usize| {
            Some((self.goal.gauge(run)? + self.goal.period * self.periods(run) as i64, run))
        };
        let gauges = (0..self.tracks.len()).filter_map(grown).enumerate();
        let (place, (_, run)) = gauges.max_by_key(|found| found.1).expect("a track has a gauge");
        self.goal.only(run);
        place
    }

    /// Cuts a track for `halve`. Returns the vertex to claim, and whether the branch is the odd one.
    pub fn halve(&mut self, halve: &Halve) -> Result<(u8, bool), Rejection> {
        let periods = self.periods(halve.run.into());
        let (v, cut) = self.position.stretch_to_halve(halve, periods % 2 == 1)?;
        self.goal.stretch(cut.run, periods % 2);
        self.goal.halve(cut.run)?;
        self.cut_tracks(cut, cut.keep.map(|end| end + periods / 2 * self.position.period));
        Ok((v, periods % 2 == 1))
    }

    /// Makes any other cut, which keeps ends of these lengths in the instance.
    pub fn cut(&mut self, cut: Cut, ends: [usize; 2]) {
        self.goal.cut(cut);
        self.cut_tracks(cut, ends);
    }

    fn cut_tracks(&mut self, cut: Cut, [front, back]: [usize; 2]) {
        let (motif, track) = (self.position.motif.clone(), self.tracks.remove(cut.run));
        let (length, freed) =
            (motif.length(&track), cut.keep[0]..self.position.length(cut.run) - cut.keep[1]);
        let vertices = motif.columns(&self.position.tracks[cut.run], freed);
        for (&v, &name) in vertices.iter().zip(motif.columns(&track, front..length - back)) {
            self.names[usize::from(v)] = name;
        }
        let ends = [0..front, length - back..length].into_iter().filter(|end| !end.is_empty());
        self.tracks.splice(cut.run..cut.run, ends.map(|end| motif.columns(&track, end).to_vec()));
        self.position.cut(cut);
    }

    /// The mover claims a vertex. Returns its name.
    pub fn claim(&mut self, v: u8) -> Result<Name, Rejection> {
        if let Some(cut) = self.position.cut_for(v)? {
            let more = self.periods(cut.run) * self.position.period;
            self.cut(cut, cut.keep.map(|end| if end > 0 { end + more } else { 0 }));
        }
        let is_minimiser = (self.mover == self.goal.hero) == self.goal.minimises;
        self.spent += u64::from(is_minimiser && self.position.motif.count != Count::None);
        self.position.give(self.mover, v);
        self.mover = self.mover.opponent();
        Ok(self.names[usize::from(v)].expect("a vertex that lies in a set has a name"))
    }

    /// The option that stands for a vertex with so many columns of the instance on each side.
    pub fn sides_of_option(&self, run: usize, sides: [usize; 2]) -> [usize; 2] {
        let least = self.position.least_run(run);
        sides.map(
            |side| if side < least { side } else { least + (side - least) % self.position.period },
        )
    }

    /// Names the vertices on the tracks too, with the instance's further columns at the seams.
    /// Returns those columns for each track.
    pub fn open_at(&mut self, seams: &[u8]) -> Vec<Vec<Option<Name>>> {
        let rows = self.position.motif.rows;
        let mut further = Vec::new();
        for ((track, long), &seam) in self.position.tracks.iter().zip(&mut self.tracks).zip(seams) {
            let start = usize::from(seam) * rows;
            further.push(long.drain(start..start + long.len() - track.len()).collect());
            track.iter().zip(long).for_each(|(&v, name)| self.names[usize::from(v)] = *name);
        }
        further
    }
}
