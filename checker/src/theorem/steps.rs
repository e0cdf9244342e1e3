//! What each step of a proof needs.

use mbd_certificate::theorem::{Choice, Halve, Proof, Split, Step};
use mbd_core::Count;
use mbd_core::Player::{self, Dominator};

use super::goal::{Goal, rules};
use super::meeting::{Part, meet};
use super::runs::{Cut, Position};
use super::shapes::Shape;
use crate::game::opponent;
use crate::library::Library;
use crate::rejection::{Rejection, Result, need, reject};
use crate::sets::Set;

/// Applies proofs, given the lemmas and shapes that they may use.
pub struct Judge<'a> {
    pub library: &'a Library,
    pub shapes: &'a [Shape],
    /// The number of the shape being proved, unless it is a case.
    pub own: Option<usize>,
}

/// What is left to prove.
#[derive(Clone)]
pub struct Task {
    pub position: Position,
    pub mover: Player,
    pub goal: Goal,
    /// The minimiser's counted claims. They are added to what the proof gives, not taken off the goal.
    pub spent: u64,
}

impl Task {
    /// The mover claims a vertex that is on no track.
    fn claim(&mut self, v: u8) {
        let count = self.position.motif.count;
        self.spent += u64::from(self.mover == rules(count).minimiser() && count != Count::None);
        self.position.give(self.mover, v);
        self.mover = opponent(self.mover);
    }

    /// The same for the hero, who may claim only a vertex of the position.
    fn make_move(&mut self, v: u8) -> Result {
        need!(self.mover == self.goal.hero, "the hero is not to move");
        let is_live = self.position.fixed.iter().any(|set| set.has(v));
        need!(is_live, "vertex {v} is not in the position");
        self.claim(v);
        Ok(())
    }

    fn cut(&mut self, cut: Cut) {
        self.position.cut(cut);
        self.goal.cut(cut);
    }

    /// Takes a vertex off its track, if it is on one.
    fn write_out(&mut self, v: u8) -> Result {
        if let Some(cut) = self.position.cut_for(v)? {
            self.cut(cut);
        }
        Ok(())
    }

    /// Prepares one of the options, and returns its vertex.
    fn prepare(&mut self, option: Choice) -> Result<u8> {
        match option {
            Choice::Fixed(v) => Ok(v),
            Choice::InRun(run, before, after, row) => {
                let sides = [before, after].map(usize::from);
                let (periods, cut) = self.position.stretch_for(run.into(), sides)?;
                self.goal.stretch(cut.run, periods);
                let v = self.position.vertex(cut.run, sides[0], row);
                self.cut(cut);
                Ok(v)
            }
        }
    }

    /// Requires that the sum of these bounds on the position meet the goal.
    pub fn is_met_by(&self, parts: &[Part]) -> Result {
        meet(&self.goal, self.position.tracks.len(), self.spent, parts)
    }

    /// The end of a proof with no closing step.
    fn end(&self) -> Result {
        let winner = self.position.winner().unwrap_or(opponent(self.goal.hero));
        let count = self.position.motif.count;
        self.is_met_by(&[Part::new(Goal::constant(
            count,
            self.goal.hero,
            rules(count).win(winner),
        ))])
    }
}

impl Judge<'_> {
    /// Requires that a proof show a goal for every instance of a position.
    pub fn prove(&self, position: Position, mover: Player, goal: Goal, proof: &[Step]) -> Result {
        self.proof(Task { position, mover, goal, spent: 0 }, proof)
    }

    fn proof(&self, mut task: Task, proof: &[Step]) -> Result {
        for (number, step) in (1..).zip(proof) {
            let place = |r: Rejection| r.within(format!("step {number} ({})", name(step)));
            if self.step(&mut task, step, number == proof.len()).map_err(place)? {
                return Ok(());
            }
        }
        task.end()
    }

    /// Returns whether the step closes the proof.
    fn step(&self, task: &mut Task, step: &Step, is_last: bool) -> Result<bool> {
        let closes = !matches!(step, Step::Move(_) | Step::Forced(_));
        need!(is_last || !closes, "a closing step must be the last");
        need!(task.position.winner().is_none(), "the game is over");
        match *step {
            Step::Move(v) => {
                task.write_out(v)?;
                task.make_move(v)?;
            }
            Step::Forced(v) => {
                need!(task.mover == Dominator, "Dominator is not to move");
                task.write_out(v)?;
                let is_set = task.position.fixed.contains(&Set::of([v]));
                need!(is_set, "{{{v}}} is not a set of the position");
                task.claim(v);
            }
            Step::Split(ref split) => self.split(task, split)?,
            Step::Replies(ref replies) => self.replies(task, replies)?,
            Step::Longest(ref proofs) => self.longest(task, proofs)?,
            Step::Halve(ref halve) => self.halve(task, halve)?,
            Step::Use(ref parts) => self.compare(task, parts)?,
        }
        Ok(closes)
    }

    fn split(&self, task: &Task, split: &Split) -> Result {
        let run = usize::from(split.run);
        need!(run < task.position.tracks.len(), "the position has no track {run}");
        let (mut exact, mut longer) = (task.clone(), task.clone());
        exact.cut(Cut { run, keep: [0, 0] });
        self.proof(exact, &split.exact).map_err(|r| r.within("exact"))?;
        longer.position.stretch(run, 1)?;
        longer.goal.stretch(run, 1);
        self.proof(longer, &split.longer).map_err(|r| r.within("longer"))
    }

    fn longest(&self, task: &Task, proofs: &[Proof]) -> Result {
        let tracks = 0..task.position.tracks.len();
        let gauged = Vec::from_iter(tracks.filter(|&run| task.goal.gauge(run).is_some()));
        let (gauges, given) = (gauged.len(), proofs.len());
        need!(gauges > 0, "no track has a gauge");
        need!(gauges == given, "there are {given} proofs for {gauges} gauges");
        gauged.into_iter().zip(proofs).try_for_each(|(run, proof)| {
            let mut task = task.clone();
            task.goal.only(run);
            self.proof(task, proof).map_err(|r| r.within(format!("track {run}")))
        })
    }

    fn halve(&self, task: &Task, halve: &Halve) -> Result {
        let branch = |odd: bool, proof: &Proof| {
            let mut task = task.clone();
            let (v, cut) = task.position.stretch_to_halve(halve, odd)?;
            task.position.cut(cut);
            task.goal.stretch(cut.run, odd.into());
            task.goal.halve(cut.run)?;
            task.make_move(v)?;
            self.proof(task, proof)
        };
        branch(false, &halve.even).map_err(|r| r.within("even"))?;
        branch(true, &halve.odd).map_err(|r| r.within("odd"))
    }

    fn replies(&self, task: &Task, replies: &[(Choice, Proof)]) -> Result {
        need!(task.mover != task.goal.hero, "the hero's opponent is not to move");
        let options = task.position.options();
        let mut proofs = vec![None; options.len()];
        for (option, proof) in replies {
            let Ok(place) = options.binary_search(option) else {
                reject!("{} is not an option", spelt(*option))
            };
            need!(proofs[place].replace(proof).is_none(), "{} has two replies", spelt(*option));
        }
        options.into_iter().zip(proofs).try_for_each(|(option, proof)| {
            let answered = self.reply(task.clone(), option, proof);
            answered.map_err(|r| r.within(format!("option {}", spelt(option))))
        })
    }

    fn reply(&self, mut task: Task, option: Choice, proof: Option<&Proof>) -> Result {
        let a = task.prepare(option)?;
        if let Some(proof) = proof {
            task.claim(a);
            return self.proof(task, proof);
        }
        // The vertices that are in every set with a, and those that are in a set without it.
        let (mut with, mut without) = (None, Set::EMPTY);
        for set in task.position.base() {
            match set.has(a) {
                true => with = Some(with.unwrap_or(set) & set),
                false => without = without | set,
            }
        }
        need!(
            with.is_none_or(|with| with.meets(without)),
            "it has no reply, and its vertex is not strictly dominated"
        );
        Ok(())
    }
}

fn name(step: &Step) -> &'static str {
    match step {
        Step::Move(_) => "move",
        Step::Forced(_) => "forced",
        Step::Split(_) => "split",
        Step::Replies(_) => "replies",
        Step::Use(_) => "use",
        Step::Longest(_) => "longest",
        Step::Halve(_) => "halve",
    }
}

/// An option as the file spells it.
fn spelt(option: Choice) -> String {
    match option {
        Choice::Fixed(v) => v.to_string(),
        Choice::InRun(run, before, after, row) => format!("[{run},{before},{after},{row}]"),
    }
}
