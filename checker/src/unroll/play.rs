//! Follows a checked proof with runs in one instance, and writes down the rules of version 1.

use std::collections::HashMap;

use mbd_certificate::Player::{self, Dominator, Staller};
use mbd_certificate::theorem::{self, Choice, Step, Use};
use mbd_certificate::{Bias, Count, Lemma, Proof, Replies, Rule, Vertices};

use super::instances::{Draft, Instance, Source};
use super::{UnrollError, as_bound};
use crate::game::{Value, opponent};
use crate::sets::Set;
use crate::theorem::image::collar;
use crate::theorem::runs::{Cut, Position};
use crate::theorem::shapes::Shape;

/// A vertex of the lemma, or none for one that is idle from the start.
type Name = Option<u8>;

/// A position with runs, and the lemma's vertices for which it stands.
#[derive(Clone)]
struct Play {
    position: Position,
    mover: Player,
    /// The name of each vertex that is on no track.
    names: Vec<Name>,
    /// Each track at its length in the instance.
    tracks: Vec<Vec<Name>>,
    /// Dominator's counted claims so far.
    spent: u64,
}

impl Play {
    /// The periods by which a track is longer in the instance.
    fn periods(&self, run: usize) -> usize {
        let Position { motif, period, .. } = &self.position;
        (motif.length(&self.tracks[run]) - self.position.length(run)) / period
    }

    /// Makes a cut, which keeps ends of these lengths in the instance.
    fn cut(&mut self, cut: Cut, [front, back]: [usize; 2]) {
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
    fn claim(&mut self, v: u8) -> Result<u8, UnrollError> {
        if let Some(cut) = self.position.cut_for(v)? {
            let more = self.periods(cut.run) * self.position.period;
            self.cut(cut, cut.keep.map(|end| if end > 0 { end + more } else { 0 }));
        }
        let counts = self.mover == Dominator && self.position.motif.count == Count::Dominator;
        self.spent += u64::from(counts);
        self.position.give(self.mover, v);
        self.mover = opponent(self.mover);
        Ok(self.names[usize::from(v)].expect("a vertex that lies in a set has a name"))
    }

    /// The option that stands for a vertex with so many columns of the instance on each side.
    fn sides_of_option(&self, run: usize, sides: [usize; 2]) -> [usize; 2] {
        let least = self.position.least_run(run);
        sides.map(
            |side| if side < least { side } else { least + (side - least) % self.position.period },
        )
    }

    /// Names the vertices on the tracks too, with the instance's further columns at the seams.
    /// Returns those columns for each track.
    fn open_at(&mut self, seams: &[u8]) -> Vec<Vec<Name>> {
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

/// The lemma of an instance.
pub fn draft(shapes: &[Shape], instance: &Instance) -> Result<Draft, UnrollError> {
    let Shape { position, mover, goal, proof } = instance.shape;
    let mut names = vec![None; 256];
    instance.live.iter().zip(0..=u8::MAX).for_each(|(v, name)| names[usize::from(v)] = Some(name));
    let name = |v: u8| names[usize::from(v)];
    let base = instance.position.base();
    let mut sets: Vec<Vec<_>> =
        base.iter().map(|set| set.iter().filter_map(name).collect()).collect();
    sets.sort();
    sets.dedup();
    let tracks =
        instance.position.tracks.iter().map(|track| track.iter().copied().map(name).collect());
    let tracks = tracks.collect();
    // The names past the shape's size will be those of columns that its proof puts in.
    names[position.size..].fill(None);
    let play = Play { position: position.clone(), mover: *mover, tracks, names, spent: 0 };

    let (hero, bound) = (goal.hero, goal.after(instance.periods));
    let mut writer = Writer { shapes, hero, bound, sources: Vec::new() };
    let lemma = Lemma {
        sets: sets.into_iter().map(Vertices).collect(),
        count: position.motif.count,
        bias: Bias::default(),
        mover: *mover,
        taken: 0,
        owed: false,
        hero,
        bound: as_bound(bound),
        proof: writer.proof(play, proof)?,
    };
    Ok(Draft { lemma, sources: writer.sources })
}

/// Writes one lemma's proof.
struct Writer<'a> {
    shapes: &'a [Shape],
    hero: Player,
    bound: Value,
    sources: Vec<Source>,
}

impl Writer<'_> {
    fn proof(&mut self, mut play: Play, steps: &[Step]) -> Result<Proof, UnrollError> {
        let (mut proof, mut steps) = (Proof::new(), steps.iter());
        while let Some(step) = steps.next().filter(|_| !self.is_trivial(&play)) {
            match *step {
                Step::Move(v) => proof.push(Rule::Move(play.claim(v)?)),
                Step::Forced(v) => proof.push(Rule::Forced(play.claim(v)?)),
                Step::Split(ref split) => {
                    let run = usize::from(split.run);
                    if play.periods(run) == 0 {
                        play.cut(Cut { run, keep: [0, 0] }, [0, 0]);
                        steps = split.exact.iter();
                    } else {
                        play.position.stretch(run, 1)?;
                        steps = split.longer.iter();
                    }
                }
                Step::Replies(ref replies) => proof.push(self.replies(&play, replies)?),
                Step::Use(ref parts) => proof.push(self.compare(&mut play, parts)?),
            }
        }
        Ok(proof)
    }

    /// Whether this instance needs no more proof, though longer ones may.
    fn is_trivial(&self, play: &Play) -> bool {
        match self.hero {
            Dominator => self.bound == Value::Infinite,
            Staller => self.bound <= Value::Finite(play.spent),
        }
    }

    /// A vertex that is left out is dominated in version 1 too, by one that has a reply.
    fn replies(
        &mut self,
        play: &Play,
        replies: &[(Choice, theorem::Proof)],
    ) -> Result<Rule, UnrollError> {
        let proofs: HashMap<_, _> =
            replies.iter().map(|(option, proof)| (*option, proof)).collect();
        let mut answered = Vec::new();
        for (option, proof) in replies {
            if let Choice::Fixed(v) = *option {
                answered.push((play.clone(), v, proof));
            }
        }
        let rows = play.position.motif.rows;
        for (run, track) in play.tracks.iter().enumerate() {
            for place in 0..track.len() {
                let (sides, row) =
                    ([place, track.len() - 1 - place].map(|cells| cells / rows), place % rows);
                let [before, after] = play.sides_of_option(run, sides);
                let option = Choice::InRun(run as u8, before as u16, after as u16, row as u8);
                if let Some(proof) = proofs.get(&option) {
                    let mut play = play.clone();
                    let (_, cut) = play.position.stretch_for(run, [before, after])?;
                    let v = play.position.tracks[run][before * rows + row];
                    play.cut(cut, [0, 1].map(|end| if cut.keep[end] > 0 { sides[end] } else { 0 }));
                    answered.push((play, v, proof));
                }
            }
        }
        let mut moves = Vec::new();
        for (mut play, v, proof) in answered {
            // Version 1 has no reply to an idle vertex.
            if play.position.fixed.iter().any(|set| set.has(v)) {
                moves.push((Vertices(vec![play.claim(v)?]), self.proof(play, proof)?));
            }
        }
        Ok(Rule::Replies(Replies { moves, pass: None, within: None }))
    }

    fn compare(&mut self, play: &mut Play, parts: &Use) -> Result<Rule, UnrollError> {
        let further = play.open_at(&parts.seams);
        let (motif, name) = (&play.position.motif, |v: &u8| play.names[usize::from(*v)]);
        let mut maps: Vec<(Source, Vec<Name>)> = Vec::new();
        for (number, map) in &parts.lemmas {
            maps.push((Source::Lemma(*number as usize), map.0.iter().map(name).collect()));
        }
        for (number, periods, map) in &parts.shapes {
            let shape = &self.shapes[*number as usize];
            let seen = shape.position.instance(periods.iter().map(|&e| e.into()))?;
            let mut tracks = Vec::new();
            for track in &seen.tracks {
                let track = Vec::from_iter(track.iter().map(|&v| map.0[usize::from(v)]));
                let seams = parts.seams.iter().enumerate().filter_map(|(run, &seam)| {
                    Some((motif.matching(collar(&play.position, run, seam.into()), &track)?, run))
                });
                let mut seams = Vec::from_iter(seams);
                seams.sort_by_key(|(found, _)| found.seam);
                let mut long = Vec::from_iter(track.iter().map(name));
                for (found, run) in seams.iter().rev() {
                    let (new, start) = (&further[*run], found.seam * motif.rows);
                    long.splice(start..start, new.iter().copied());
                    for (i, &name) in new.iter().enumerate() {
                        let column =
                            if found.backwards { new.len() - 1 - i } else { i } / motif.rows;
                        long[start + column * motif.rows + found.rows[i % motif.rows]] = name;
                    }
                }
                tracks.push(long);
            }
            let periods = Vec::from_iter(tracks.iter().enumerate().map(|(run, long)| {
                (motif.length(long) - shape.position.length(run)) / shape.position.period
            }));
            let instance = Instance::new(shape, &periods)?;
            let mut names = Vec::from_iter(map.0.iter().map(name));
            names.resize(instance.position.size, None);
            for (&v, &name) in
                instance.position.tracks.iter().flatten().zip(tracks.iter().flatten())
            {
                names[usize::from(v)] = name;
            }
            let live = instance.live.iter().map(|v| names[usize::from(v)]);
            maps.push((Source::Instance(*number as usize, periods), live.collect()));
        }

        // A vertex that is not the position's may have any name that no other has.
        let taken = Set::of(maps.iter().flat_map(|(_, map)| map).flatten().copied());
        let mut spare = (Set::below(256) - taken).iter();
        let mut uses = Vec::new();
        for (source, map) in maps {
            let map: Option<_> =
                map.into_iter().map(|name| name.or_else(|| spare.next())).collect();
            let too_large = || UnrollError::TooLarge("a sum has more than 256 vertices".into());
            uses.push((self.sources.len() as u64, Vertices(map.ok_or_else(too_large)?)));
            self.sources.push(source);
        }
        Ok(Rule::Use(uses))
    }
}
