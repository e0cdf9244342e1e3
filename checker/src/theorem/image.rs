//! The step `use`: lemmas and shapes side by side, their seams, and the rule of progress.

use std::ops::Range;

use mbd_certificate::theorem::Use;
use mbd_certificate::{Bias, Vertices};
use mbd_core::Player::{self, Dominator, Staller};

use super::runs::Position;
use super::shapes::Shape;
use super::steps::{Judge, Task};
use crate::game::{Rules, Value};
use crate::rejection::{Rejection, Result, need, reject};
use crate::sets::{Set, containing_none};

/// The parts of a `use`, renamed.
struct Image<'a> {
    fixed: Vec<Set>,
    tracks: Vec<Track<'a>>,
    mapped: Set,
    sum: Value,
    /// Whether a further part may have the hero to move.
    may_open: bool,
}

struct Track<'a> {
    vertices: Vec<u8>,
    shape: &'a Shape,
    /// The seams that it matches, as numbers of its own columns.
    seams: Vec<usize>,
}

/// What a lemma or an instance brings to an image, besides its sets.
struct Part {
    hero: Player,
    mover: Player,
    size: usize,
    bound: Value,
}

impl Image<'_> {
    fn admit(&mut self, hero: Player, part: &Part, map: &Vertices) -> Result {
        need!(part.hero == hero, "it has the other hero");
        let (size, entries) = (part.size, map.0.len());
        need!(entries == size, "it has {size} vertices, but its map has {entries}");
        let targets = Set::from_list(map)?;
        need!(!self.mapped.meets(targets), "two maps hold {}", self.mapped & targets);
        self.mapped = self.mapped | targets;
        need!(part.mover != hero || self.may_open, "it needs a move that the hero does not have");
        self.may_open &= part.mover != hero;
        self.sum = self.sum + part.bound;
        Ok(())
    }
}

impl<'a> Judge<'a> {
    pub fn compare(&self, task: &Task, parts: &Use) -> Result {
        let Task { position, goal, .. } = task;
        let mut image = Image {
            fixed: Vec::with_capacity(2 * position.size),
            tracks: Vec::new(),
            mapped: Set::EMPTY,
            sum: Value::Finite(0),
            may_open: task.mover == goal.hero,
        };
        for (number, map) in &parts.lemmas {
            let added = self.add_lemma(&mut image, task, *number, map);
            added.map_err(|r| r.within(format!("lemma {number}")))?;
        }
        for (number, periods, map) in &parts.shapes {
            let added = self.add_shape(&mut image, task, (*number as usize, periods), map);
            added.map_err(|r| r.within(format!("shape {number}")))?;
        }

        let (seams, tracks) = (parts.seams.len(), position.tracks.len());
        need!(seams == tracks, "there are {seams} seams for {tracks} tracks");
        let mut sets = Vec::with_capacity(2 * position.size);
        sets.extend(&position.fixed);
        for (run, seam) in parts.seams.iter().map(|&seam| usize::from(seam)).enumerate() {
            sew(&mut image, task, run, seam).map_err(|r| r.within(format!("seam {run}")))?;
            position.motif.carried(&position.tracks[run], |on| !crosses(&on, seam), &mut sets);
        }
        for Track { vertices, seams, .. } in &image.tracks {
            let is_kept = |on| !seams.iter().any(|&seam| crosses(&on, seam));
            position.motif.carried(vertices, is_kept, &mut image.fixed);
        }
        let (large, small, [whose, other]) = match goal.hero {
            Dominator => (&sets, &image.fixed, ["position", "image"]),
            Staller => (&image.fixed, &sets, ["image", "position"]),
        };
        if let Some(set) = containing_none(large, small) {
            reject!("the {whose}'s set {set} contains none of the {other}");
        }
        task.is_met_by(image.sum)
    }

    fn add_lemma(&self, image: &mut Image, task: &Task, number: u64, map: &Vertices) -> Result {
        let lemma = self.library.get(number);
        let lemma = lemma.ok_or_else(|| Rejection::new("it does not come before the theorem"))?;
        let rules = Rules { count: task.position.motif.count, bias: Bias::default() };
        need!(lemma.rules == rules, "it has another count or bias");
        need!(!lemma.turn.owed, "it owes a pass");
        let (hero, mover, size) = (lemma.hero, lemma.turn.mover, lemma.vertices.into());
        image.admit(task.goal.hero, &Part { hero, mover, size, bound: lemma.bound.into() }, map)?;
        image.fixed.extend(self.library.renamed(lemma, &map.0));
        Ok(())
    }

    fn add_shape(
        &self,
        image: &mut Image<'a>,
        task: &Task,
        (number, periods): (usize, &[u8]),
        map: &Vertices,
    ) -> Result {
        let shape = self.shapes.get(number);
        let shape = shape.ok_or_else(|| Rejection::new("it does not come before the theorem"))?;
        let (runs, numbers) = (shape.position.tracks.len(), periods.len());
        need!(runs == numbers, "it has {runs} runs, but comes with {numbers} numbers");
        let periods = periods.iter().map(|&e| usize::from(e));
        let Position { fixed, tracks, size, .. } = shape.position.instance(periods.clone())?;
        if let Some(own) = self.own {
            let present = task.position.size;
            need!(size <= present, "there is no progress: its size is {size}, above {present}");
            need!(
                size < present || number < own,
                "there is no progress: its size is {size} too, and it is not an earlier shape"
            );
        }
        let (hero, bound) = (shape.goal.hero, shape.goal.after(periods.sum()));
        image.admit(task.goal.hero, &Part { hero, mover: shape.mover, size, bound }, map)?;
        let renamed = |v: u8| map.0[usize::from(v)];
        image.fixed.extend(fixed.iter().map(|set| Set::of(set.iter().map(renamed))));
        for track in tracks {
            let vertices = track.into_iter().map(renamed).collect();
            image.tracks.push(Track { vertices, shape, seams: Vec::new() });
        }
        Ok(())
    }
}

/// The vertices of the columns around a seam, which must lie between the ports.
pub fn collar(position: &Position, run: usize, seam: usize) -> &[u8] {
    let motif = &position.motif;
    motif.columns(&position.tracks[run], seam - motif.span..seam + motif.span)
}

/// Matches a seam with a track of the image, if it can be, and tests its slope.
fn sew(image: &mut Image, task: &Task, run: usize, seam: usize) -> Result {
    let Task { position, goal, .. } = task;
    let (s, period) = (position.motif.span, position.period);
    need!((s..=position.length(run) - s).contains(&seam), "it is not between the ports");
    let collar = collar(position, run, seam);
    let matched = image.tracks.iter_mut().find_map(|track| {
        let found = position.motif.matching(collar, &track.vertices)?;
        track.seams.push(found.seam);
        Some(track.shape)
    });
    const UNMATCHED: &str = "its collar lies on no track of the image by a symmetry of the motif";
    need!(matched.is_some() || goal.hero == Staller, "{UNMATCHED}");
    let mut slope = 0;
    if let Some(shape) = matched {
        let its = shape.position.period;
        need!(period.is_multiple_of(its), "the period {its} does not divide {period}");
        slope = shape.goal.rise * (period / its) as u64;
    }
    let is_moot = image.sum == Value::Infinite || goal.bound == Value::Infinite;
    let holds = is_moot || goal.implies(Value::Finite(slope), Value::Finite(goal.rise));
    need!(holds || matched.is_some(), "the goal has a rise, but {UNMATCHED}");
    need!(holds, "its slope is {slope}, not {}", goal.rise);
    Ok(())
}

fn crosses(columns: &Range<usize>, seam: usize) -> bool {
    columns.start < seam && seam < columns.end
}
