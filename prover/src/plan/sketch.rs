//! Spelling a plan out as the steps of a proof.

use itertools::iproduct;
use mbd_certificate::theorem::{Choice, Step};
use mbd_core::{Count, Player};

use super::claim::Division;
use super::{Claim, Leaf, Plan};
use crate::word::{Cell, Set, Word, is_dominated};

/// The most options inside one run that are answered.
const MOST_OPTIONS: usize = 4096;

pub(crate) struct Sketch<'a> {
    pub moves: Vec<Step>,
    pub end: End<'a>,
}

pub(crate) enum End<'a> {
    Leaf(Box<Leaf<'a>>),
    /// A run, its exact case and its longer one.
    Split(u8, Box<[Sketch<'a>; 2]>),
    Replies(Vec<(Choice, Sketch<'a>)>),
    /// A case for each run with a gauge.
    Longest(Vec<Sketch<'a>>),
    /// A run, a row, and the columns before the vertex in the even case and in the odd one.
    Halve(u8, u8, Box<[(u16, Sketch<'a>); 2]>),
}

impl<'a> Sketch<'a> {
    fn of(end: End<'a>) -> Self {
        Self { moves: Vec::new(), end }
    }

    fn leaf(leaf: Leaf<'a>) -> Self {
        Self::of(End::Leaf(Box::new(leaf)))
    }

    /// The leaves, with the longer case of each split first.
    pub fn leaves(self, leaves: &mut Vec<Leaf<'a>>) {
        match self.end {
            End::Leaf(leaf) => leaves.push(*leaf),
            End::Split(_, cases) => (*cases).into_iter().rev().for_each(|case| case.leaves(leaves)),
            End::Replies(replies) => replies.into_iter().for_each(|reply| reply.1.leaves(leaves)),
            End::Longest(cases) => cases.into_iter().for_each(|case| case.leaves(leaves)),
            End::Halve(.., cases) => (*cases).into_iter().for_each(|case| case.1.leaves(leaves)),
        }
    }
}

impl<'a> Claim<'a> {
    /// `None` if the plan does not apply, or its words grow too large. A root has no plan.
    pub fn sketch(self, plan: Option<Plan>) -> Option<Sketch<'a>> {
        let Some(plan) = plan else { return self.settle() };
        match plan {
            Plan::Move { vertex, depth } => self.take(vertex, Some(depth), Step::Move),
            Plan::Sum { cut: None, opener } => {
                Some(Sketch::leaf(Leaf { opener: Some(opener), ..Leaf::of(self) }))
            }
            Plan::Sum { cut: Some(cut), opener } => {
                let run = self.word.cell(cut.corner)?.run;
                self.with_room(run, cut.columns(), &|claim| {
                    let view = Some(cut.apply(&claim.word, claim.slope.hero)?);
                    Some(Sketch::leaf(Leaf { view, opener: Some(opener), ..Leaf::of(claim) }))
                })
            }
            Plan::Replies => self.replies(&|claim, _| claim.settle()),
            Plan::Halve { vertex, offsets } => {
                let Cell { run, row, .. } = self.word.cell(vertex)?;
                let aside = usize::from(offsets[0].unsigned_abs().max(offsets[1].unsigned_abs()));
                let spare = 2 * (self.word.motif.span + aside) + 1;
                self.with_room(run, spare, &|claim| claim.halve(run, row, offsets))
            }
            Plan::Lengthen { vertex } => {
                let run = self.word.cell(vertex)?.run;
                self.split(run, &|claim| {
                    Some(Sketch::leaf(Leaf { rigid: true, ..Leaf::of(claim) }))
                })
            }
            Plan::Trim { vertex, depth } => {
                let end = self.word.cell(vertex)?;
                let trimmed = |claim: Self| {
                    let mut view = claim.word.clone();
                    view.write_out(Cell { depth, ..end });
                    Some(Sketch::leaf(Leaf { view: Some(view), rigid: true, ..Leaf::of(claim) }))
                };
                self.split(end.run, &|longer| longer.with_room(end.run, depth, &trimmed))
            }
            Plan::Forgo(set) => {
                let mut view = self.word.clone();
                view.drop_supersets();
                view.sets.retain(|&other| other != set);
                Some(Sketch::leaf(Leaf { view: Some(view), ..Leaf::of(self) }))
            }
            Plan::Join => {
                let (word, motif) = (&self.word, self.word.motif);
                let [track] = &word.tracks[..] else { return None };
                let implied = |set: &Set| word.sets.iter().any(|&own| set.contains(own));
                let mut closures = motif.twists().map(|twist| motif.closure(track, twist));
                let sets = closures.find(|sets| sets.iter().all(implied))?;
                let view = Some(Word { sets, ..word.clone() });
                Some(Sketch::leaf(Leaf { view, ..Leaf::of(self) }))
            }
        }
    }

    /// Dominator's answer to a threat, if he is to give one, and then a leaf.
    fn settle(self) -> Option<Sketch<'a>> {
        if let Some(cases) = self.longest() {
            let cases = cases.into_iter().map(Self::settle).collect::<Option<_>>()?;
            return Some(Sketch::of(End::Longest(cases)));
        }
        let goes_on = self.mover == Player::Dominator
            && !self.word.tracks.is_empty()
            && !self.word.sets.contains(&Set::EMPTY);
        let threats = self.word.sets.iter().filter(|set| goes_on && set.len() == 1);
        let threat =
            threats.flat_map(|set| set.iter()).min_by_key(|&v| self.word.cell(v).is_some());
        match threat {
            Some(vertex) => self.take(vertex, None, Step::Forced),
            None => Some(Sketch::leaf(Leaf::of(self))),
        }
    }

    /// Claims a vertex or, in a run, the one of its row at `depth` from that end, if that is given.
    fn take(self, vertex: u8, depth: Option<usize>, step: fn(u8) -> Step) -> Option<Sketch<'a>> {
        let Some(mut cell) = self.word.cell(vertex) else { return self.step(vertex, step) };
        cell.depth = depth.unwrap_or(cell.depth);
        self.with_room(cell.run, cell.depth + 1, &|claim| {
            let vertex = claim.word.vertex(cell);
            claim.step(vertex, step)
        })
    }

    fn step(mut self, vertex: u8, step: fn(u8) -> Step) -> Option<Sketch<'a>> {
        self.claim(vertex);
        let mut sketch = self.settle()?;
        sketch.moves.insert(0, step(vertex));
        Some(sketch)
    }

    fn halve(self, run: usize, row: usize, offsets: [i8; 2]) -> Option<Sketch<'a>> {
        // Below level 1 there is no level to lose.
        if self.slope.scale?.level(self.gauges.get(run)?) == 0 {
            return self.split(run, &|longer| longer.halve(run, row, offsets));
        }
        let case = |periods: usize| {
            let mut claim = self.longer(run, periods)?;
            let middle = (claim.word.columns(run) - 1) / 2;
            let before = middle.checked_add_signed(offsets[periods].into())?;
            let vertex = claim.word.tracks[run][before * claim.word.motif.rows + row];
            claim.divide(run, before, 0, Division::Halves);
            claim.claim(vertex);
            let is_race =
                (claim.slope.count, claim.slope.hero) == (Count::Staller, Player::Staller);
            let is_quiet = claim.word.sets.iter().all(|set| set.len() > 1);
            Some((
                before as u16,
                if is_race && is_quiet { claim.evade()? } else { claim.settle()? },
            ))
        };
        Some(Sketch::of(End::Halve(run as u8, row as u8, Box::new([case(0)?, case(1)?]))))
    }

    /// Splits off a run's short cases until it has some columns to spare.
    fn with_room(self, run: usize, spare: usize, then: Then<'_, 'a>) -> Option<Sketch<'a>> {
        if self.word.columns(run) >= 2 * self.word.motif.span + spare {
            return then(self);
        }
        self.split(run, &|longer| longer.with_room(run, spare, then))
    }

    fn split(mut self, run: usize, then: Then<'_, 'a>) -> Option<Sketch<'a>> {
        let longer = then(self.longer(run, 1)?)?;
        self.write_out(run);
        Some(Sketch::of(End::Split(run as u8, Box::new([self.settle()?, longer]))))
    }

    /// Whatever Dominator claims, Staller goes on with one run alone, if she can with one that he
    /// has not touched.
    fn evade(self) -> Option<Sketch<'a>> {
        let alone = |track: &Vec<u8>| {
            let others = self.word.tracks.iter().filter(|&other| other != track);
            let others: Set = others.flatten().copied().collect();
            let mut word = self.word.clone();
            word.sets.retain(|set| !set.meets(others));
            word.parts()
                .into_iter()
                .find(|part| part.has(track[0]))
                .map(|part| (track.clone(), part))
        };
        let sides: Vec<_> = self.word.tracks.iter().map(alone).collect::<Option<_>>()?;
        self.replies(&|claim, vertex| {
            let whole = sides.iter().filter(|side| claim.word.tracks.contains(&side.0));
            let (_, side) = whole.min_by_key(|side| side.1.has(vertex))?;
            let mut view = claim.word.within(*side);
            view.sets.retain(|&set| side.contains(set));
            Some(Sketch::leaf(Leaf { view: Some(view), ..Leaf::of(claim) }))
        })
    }

    /// `then` is given the claim after each option, and the vertex that was taken.
    fn replies(self, then: &dyn Fn(Self, u8) -> Option<Sketch<'a>>) -> Option<Sketch<'a>> {
        let (motif, period, base) = (self.word.motif, self.slope.period, self.word.base());
        let mut replies = Vec::new();
        for vertex in self.word.fixed().iter().filter(|&vertex| !is_dominated(&base, vertex)) {
            let mut after = self.clone();
            after.claim(vertex);
            replies.push((Choice::Fixed(vertex), then(after, vertex)?));
        }
        // A gauge belongs to a run between two ends.
        let twist = self.word.twist().filter(|_| self.gauges.is_empty());
        for run in 0..self.word.tracks.len() {
            let columns = self.word.columns(run);
            let open = columns.saturating_sub(period).max(2 * motif.span);
            if motif.rows * (open + period).pow(2) / period > MOST_OPTIONS {
                return None;
            }
            for (before, after) in iproduct!(0..open + period, 0..open + period) {
                let more = (before + 1 + after).checked_sub(columns);
                let Some(more) = more.filter(|more| more % period == 0) else { continue };
                let mut prepared = self.longer(run, more / period)?;
                let ring = twist.filter(|_| before.max(after) >= open);
                let ring = ring.map(|twist| prepared.word.rotated(twist, before));
                let (track, base) = (prepared.word.tracks[run].clone(), prepared.word.base());
                let column = &track[before * motif.rows..][..motif.rows];
                prepared.divide(run, before, open, Division::Any);

                for (row, &vertex) in column.iter().enumerate() {
                    if is_dominated(&base, vertex) {
                        continue;
                    }
                    let mut claim = prepared.clone();
                    claim.claim(vertex);
                    // On a ring the two sides are one run, and every column is like the first.
                    let sketch = match ring.clone() {
                        Some(mut view) => {
                            view.claim(self.mover, vertex);
                            Sketch::leaf(Leaf { view: Some(view), ..Leaf::of(claim) })
                        }
                        None => then(claim, vertex)?,
                    };
                    let choice = Choice::InRun(run as u8, before as u16, after as u16, row as u8);
                    replies.push((choice, sketch));
                }
            }
        }
        Some(Sketch::of(End::Replies(replies)))
    }
}

type Then<'t, 'a> = &'t dyn Fn(Claim<'a>) -> Option<Sketch<'a>>;
