//! The step `use`: lemmas and shapes side by side, their seams, and the rule of progress.

use std::ops::Range;

use mbd_certificate::Vertices;
use mbd_certificate::theorem::Use;
use mbd_core::Count;
use mbd_core::Player::{self, Dominator, Staller};

use super::goal::{Goal, rules};
use super::meeting::Part;
use super::runs::Position;
use super::steps::{Judge, Task};
use crate::game::Value;
use crate::rejection::{Rejection, Result, need};
use crate::sets::{Set, containing_none};

/// The parts of a `use`, renamed.
struct Image {
    hero: Player,
    parts: Vec<Part>,
    fixed: Vec<Set>,
    tracks: Vec<Track>,
    mapped: Set,
    /// Whether a further part may have the hero to move.
    may_open: bool,
}

struct Track {
    vertices: Vec<u8>,
    /// Its part, and its place among that part's tracks.
    owner: (usize, usize),
    /// The seams that it matches, as numbers of its own columns.
    seams: Vec<usize>,
}

impl Image {
    /// Adds a lemma or an instance, all but its sets.
    fn admit(&mut self, goal: Goal, mover: Player, size: usize, map: &Vertices) -> Result {
        need!(goal.hero == self.hero, "it has the other hero");
        let entries = map.0.len();
        need!(entries == size, "it has {size} vertices, but its map has {entries}");
        let targets = Set::from_list(map)?;
        need!(!self.mapped.meets(targets), "two maps hold {}", self.mapped & targets);
        self.mapped = self.mapped | targets;
        need!(mover != self.hero || self.may_open, "it needs a move that the hero does not have");
        self.may_open &= mover != self.hero;
        self.parts.push(Part::new(goal));
        Ok(())
    }

    /// Matches a seam with one of the tracks, and returns whether it could.
    fn sew(&mut self, position: &Position, run: usize, seam: usize) -> Result<bool> {
        let (s, period) = (position.motif.span, position.period);
        need!((s..=position.length(run) - s).contains(&seam), "it is not between the ports");
        let collar = collar(position, run, seam);
        let matched = self.tracks.iter_mut().find_map(|track| {
            let found = position.motif.matching(collar, &track.vertices)?;
            track.seams.push(found.seam);
            Some(track.owner)
        });
        let Some((part, own)) = matched else { return Ok(false) };
        let its = self.parts[part].goal.period as usize;
        need!(period.is_multiple_of(its), "the period {its} does not divide {period}");
        self.parts[part].seams.push((run, own));
        Ok(true)
    }
}

impl Judge<'_> {
    pub fn compare(&self, task: &Task, parts: &Use) -> Result {
        let Task { position, goal, .. } = task;
        let mut image = Image {
            hero: goal.hero,
            parts: Vec::new(),
            fixed: Vec::with_capacity(2 * position.size),
            tracks: Vec::new(),
            mapped: Set::EMPTY,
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
        let staller_counts = position.motif.count == Count::Staller;
        let mut left = Vec::new();
        for (run, seam) in parts.seams.iter().map(|&seam| usize::from(seam)).enumerate() {
            let sewn = image.sew(position, run, seam);
            if !sewn.map_err(|r| r.within(format!("seam {run}")))? && goal.hero == Dominator {
                let why = "lies on no track of the image by a symmetry of the motif";
                need!(staller_counts, "at seam {run} its collar {why}");
                left.extend(position.motif.sets());
            }
            position.motif.carried(&position.tracks[run], |on| !crosses(&on, seam), &mut sets);
        }
        for Track { vertices, seams, .. } in &image.tracks {
            let is_kept = |on| !seams.iter().any(|&seam| crosses(&on, seam));
            position.motif.carried(vertices, is_kept, &mut image.fixed);
        }
        let may_leave = staller_counts && goal.hero == Dominator;
        if may_leave {
            // The first set that contains none is then the smallest.
            sets.sort_by_key(|set| set.len());
        }
        let (large, small, [whose, other]) = match goal.hero {
            Dominator => (&sets, &image.fixed, ["position", "image"]),
            Staller => (&image.fixed, &sets, ["image", "position"]),
        };
        if let Some(set) = containing_none(large, small) {
            need!(may_leave, "the {whose}'s set {set} contains none of the {other}");
            left.push(set);
        }
        if !may_leave {
            need!(!staller_counts || image.parts.len() == 1, "her count needs exactly one part");
            return task.is_met_by(&image.parts);
        }
        if let Some(least) = left.iter().map(|set| set.len()).min() {
            let part = Part::new(Goal::constant(Count::Staller, Dominator, Value::count(least)));
            task.is_met_by(&[part]).map_err(|r| r.within("the sets that are left"))?;
        }
        image.parts.chunks(1).try_for_each(|part| task.is_met_by(part))
    }

    fn add_lemma(&self, image: &mut Image, task: &Task, number: u64, map: &Vertices) -> Result {
        let lemma = self.library.get(number);
        let lemma = lemma.ok_or_else(|| Rejection::new("it does not come before the theorem"))?;
        need!(lemma.rules == rules(task.position.motif.count), "it has another count or bias");
        need!(!lemma.turn.owed, "it owes a pass");
        let goal = Goal::constant(lemma.rules.count, lemma.hero, lemma.bound.into());
        image.admit(goal, lemma.turn.mover, lemma.vertices.into(), map)?;
        image.fixed.extend(self.library.renamed(lemma, &map.0));
        Ok(())
    }

    fn add_shape(
        &self,
        image: &mut Image,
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
        let (mut goal, part) = (shape.goal, image.parts.len());
        periods.enumerate().for_each(|(run, e)| goal.stretch(run, e));
        image.admit(goal, shape.mover, size, map)?;
        let renamed = |v: u8| map.0[usize::from(v)];
        image.fixed.extend(fixed.iter().map(|set| Set::of(set.iter().map(renamed))));
        for (run, track) in tracks.into_iter().enumerate() {
            let vertices = track.into_iter().map(renamed).collect();
            image.tracks.push(Track { vertices, owner: (part, run), seams: Vec::new() });
        }
        Ok(())
    }
}

/// The vertices of the columns around a seam, which must lie between the ports.
pub fn collar(position: &Position, run: usize, seam: usize) -> &[u8] {
    let motif = &position.motif;
    motif.columns(&position.tracks[run], seam - motif.span..seam + motif.span)
}

fn crosses(columns: &Range<usize>, seam: usize) -> bool {
    columns.start < seam && seam < columns.end
}
