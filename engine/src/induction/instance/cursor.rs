//! Follows a checked proof with runs in one instance, and tells its steps as version 1 would.

use std::collections::HashMap;

use mbd_certificate::theorem::{Choice, Proof, Step, Use};
use mbd_checker::Rejection;
use mbd_checker::parts::{Cut, Shape, Value, collar};

use super::play::Play;
use super::{Instance, Name, Source};

/// The parts of a `use`, each with the instance's name for each of its vertices. One that has none
/// is not the instance's.
pub type Parts = Vec<(Source, Vec<Option<Name>>)>;

/// What a proof does next.
pub enum Lead {
    Move(Name),
    Forced(Name),
    Replies(Box<Options>),
    Use(Parts),
}

/// A place in an instance's proof.
#[derive(Clone)]
pub struct Cursor {
    play: Play,
    steps: std::vec::IntoIter<Step>,
    pub bound: Value,
}

impl Cursor {
    pub fn new(instance: &Instance) -> Self {
        let Shape { goal, proof, .. } = instance.shape;
        let (play, steps) = (Play::new(instance), proof.clone().into_iter());
        Self { play, steps, bound: goal.at(&instance.periods) }
    }

    /// Takes the next step, if the instance needs one. Of several branches it takes the instance's.
    pub fn advance(&mut self, shapes: &[Shape]) -> Result<Option<Lead>, Rejection> {
        while let Some(step) = self.steps.next().filter(|_| !self.is_trivial()) {
            return Ok(Some(match step {
                Step::Move(v) => Lead::Move(self.play.claim(v)?),
                Step::Forced(v) => Lead::Forced(self.play.claim(v)?),
                Step::Split(split) => {
                    let run = usize::from(split.run);
                    if self.play.periods(run) == 0 {
                        self.play.cut(Cut { run, keep: [0, 0] }, [0, 0]);
                        self.steps = split.exact.into_iter();
                    } else {
                        self.play.position.stretch(run, 1)?;
                        self.play.goal.stretch(run, 1);
                        self.steps = split.longer.into_iter();
                    }
                    continue;
                }
                Step::Replies(entries) => {
                    Lead::Replies(Box::new(Options { before: self.clone(), entries }))
                }
                Step::Longest(mut proofs) => {
                    self.steps = proofs.swap_remove(self.play.longest()).into_iter();
                    continue;
                }
                Step::Halve(halve) => {
                    let (v, is_odd) = self.play.halve(&halve)?;
                    self.steps = if is_odd { halve.odd } else { halve.even }.into_iter();
                    Lead::Move(self.play.claim(v)?)
                }
                Step::Use(parts) => Lead::Use(self.compare(shapes, &parts)?),
            }));
        }
        Ok(None)
    }

    /// Whether this instance needs no more proof, though longer ones may.
    fn is_trivial(&self) -> bool {
        if self.play.goal.minimises {
            return self.bound == Value::Infinite;
        }
        self.bound <= Value::Finite(self.play.spent)
    }

    fn compare(&mut self, shapes: &[Shape], parts: &Use) -> Result<Parts, Rejection> {
        let further = self.play.open_at(&parts.seams);
        let play = &self.play;
        let (motif, name) = (&play.position.motif, |v: &u8| play.names[usize::from(*v)]);
        let mut maps = Parts::new();
        for (number, map) in &parts.lemmas {
            maps.push((Source::Lemma(*number as usize), map.0.iter().map(name).collect()));
        }
        for (number, periods, map) in &parts.shapes {
            let shape = &shapes[*number as usize];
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
            let instance = Instance::new(shape, &periods);
            let mut names = Vec::from_iter(map.0.iter().map(name));
            names.resize(instance.size(), None);
            for (&v, &name) in instance.tracks.iter().flatten().zip(tracks.iter().flatten()) {
                names[v] = name;
            }
            let live = instance.live().map(|v| names[v]).collect();
            maps.push((Source::Instance(*number as usize, periods), live));
        }
        Ok(maps)
    }
}

/// The opponent's moves at a step `replies`.
pub struct Options {
    before: Cursor,
    entries: Vec<(Choice, Proof)>,
}

/// A vertex whose option has a reply.
pub struct Answered {
    pub vertex: Name,
    entry: usize,
    /// On a track: the instance's columns before it and after it.
    sides: [usize; 2],
}

impl Options {
    /// A vertex that is left out is idle or, as version 1 asks, dominated by one of these.
    pub fn answered(&self) -> Vec<Answered> {
        let (play, mut all) = (&self.before.play, Vec::new());
        let mut add = |name: Option<Name>, entry, sides| {
            all.extend(name.map(|vertex| Answered { vertex, entry, sides }));
        };
        for (entry, (option, _)) in self.entries.iter().enumerate() {
            if let Choice::Fixed(v) = *option {
                add(play.names[usize::from(v)], entry, [0, 0]);
            }
        }
        let entries: HashMap<_, _> = self.entries.iter().map(|entry| entry.0).zip(0..).collect();
        let rows = play.position.motif.rows;
        for (run, track) in play.tracks.iter().enumerate() {
            for (place, &name) in track.iter().enumerate() {
                let sides = [place, track.len() - 1 - place].map(|cells| cells / rows);
                let [before, after] = play.sides_of_option(run, sides).map(|side| side as u16);
                let option = Choice::InRun(run as u8, before, after, (place % rows) as u8);
                entries.get(&option).into_iter().for_each(|&entry| add(name, entry, sides));
            }
        }
        all
    }

    /// The proof after the opponent has claimed that vertex, unless it is idle.
    pub fn after(&self, answered: &Answered) -> Result<Option<Cursor>, Rejection> {
        let (option, proof) = &self.entries[answered.entry];
        let mut cursor = Cursor { steps: proof.clone().into_iter(), ..self.before.clone() };
        let play = &mut cursor.play;
        let v = match *option {
            Choice::Fixed(v) => v,
            Choice::InRun(run, before, after, row) => {
                let sides = [before, after].map(usize::from);
                let (periods, cut) = play.position.stretch_for(run.into(), sides)?;
                play.goal.stretch(cut.run, periods);
                let v = play.position.vertex(cut.run, sides[0], row);
                let kept = |end: usize| if cut.keep[end] > 0 { answered.sides[end] } else { 0 };
                play.cut(cut, [0, 1].map(kept));
                v
            }
        };
        if !play.position.fixed.iter().any(|set| set.has(v)) {
            return Ok(None);
        }
        play.claim(v)?;
        Ok(Some(cursor))
    }
}
