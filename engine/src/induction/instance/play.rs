//! A position with runs in play, and the vertices of one instance for which it stands.

use mbd_checker::Rejection;
use mbd_checker::parts::{Cut, Position};
use mbd_core::Count;
use mbd_core::Player::{self, Dominator};

use super::{Instance, Name};

/// A vertex that is idle from the start has no name.
#[derive(Clone)]
pub struct Play {
    pub position: Position,
    mover: Player,
    /// The name of each vertex that is on no track.
    pub names: Vec<Option<Name>>,
    /// Each track at its length in the instance.
    pub tracks: Vec<Vec<Option<Name>>>,
    /// Dominator's counted claims so far.
    pub spent: u64,
}

impl Play {
    pub fn new(Instance { shape, tracks, names, .. }: &Instance) -> Self {
        let tracks = tracks.iter().map(|track| track.iter().map(|&v| names[v]).collect()).collect();
        // The names past the shape's size will be those of columns that its proof puts in.
        let mut names = names[..shape.position.size].to_vec();
        names.resize(256, None);
        Self { position: shape.position.clone(), mover: shape.mover, names, tracks, spent: 0 }
    }

    /// The periods by which a track is longer in the instance.
    pub fn periods(&self, run: usize) -> usize {
        let Position { motif, period, .. } = &self.position;
        (motif.length(&self.tracks[run]) - self.position.length(run)) / period
    }

    /// Makes a cut, which keeps ends of these lengths in the instance.
    pub fn cut(&mut self, cut: Cut, [front, back]: [usize; 2]) {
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
        let counts = self.mover == Dominator && self.position.motif.count == Count::Dominator;
        self.spent += u64::from(counts);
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
