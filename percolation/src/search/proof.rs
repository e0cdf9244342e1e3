//! Keeping the search's reasons, and writing them as a certificate's lines.

use std::sync::Arc;

use ahash::AHashMap;
use mbd_certificate::Line;
use mbd_certificate::percolation::{self as format, Ref, Step};
use parking_lot::Mutex;

use super::Depth;
use super::enclosure::Reason;
use super::grid::{Id, number};
use super::state::State;
use crate::{Edge, Game};

/// The most steps that are written on one line.
const LINE_STEPS: usize = 1 << 12;

/// Who succeeds from the empty board. The reasons are there only while a certificate is being made.
pub(crate) enum Proof {
    Enclosed(Option<Arc<Reason>>),
    Escaped(Escape),
}

/// That Maker survives.
pub(crate) struct Escape {
    /// The proof, last step first. It is empty unless a certificate is being made.
    steps: Vec<Step>,
    /// It rests on a case that a limited discrepancy search gave up on, and so proves nothing.
    pub guessed: bool,
}

fn numbers(ids: &[Id]) -> Vec<u16> {
    ids.iter().copied().map(number).collect()
}

impl Escape {
    pub fn flow(keep: bool) -> Self {
        Self { steps: if keep { vec![Step::Flow] } else { Vec::new() }, guessed: false }
    }

    fn using(reference: Ref) -> Self {
        Self { steps: vec![Step::Use(reference)], guessed: false }
    }

    pub fn guess() -> Self {
        Self { steps: Vec::new(), guessed: true }
    }

    fn after(mut self, step: Step) -> Self {
        if !self.steps.is_empty() {
            self.steps.push(step);
        }
        self
    }

    pub fn after_wait(self) -> Self {
        self.after(Step::Wait)
    }

    pub fn after_move(self, id: Id) -> Self {
        self.after(Step::Move(number(id)))
    }

    /// `self` is the case in which all the edges are barred. Each comes with its own case, in which
    /// those before it are.
    pub fn after_splits(self, splits: Vec<(Id, Self)>) -> Self {
        splits.into_iter().rev().fold(self, |mut rest, (id, taken)| {
            rest.steps.extend(taken.steps);
            rest.guessed |= taken.guessed;
            rest.after(Step::Split(number(id)))
        })
    }
}

/// The escapes of one certificate, and where to find them again.
pub(crate) struct EscapeLog {
    game: Game,
    entries: Mutex<Entries>,
}

#[derive(Default)]
struct Entries {
    escapes: Vec<format::Escape>,
    /// By key: the escape's number and rounds, and the symmetry that gives the key's image.
    index: AHashMap<u128, (u64, u32, u8)>,
}

/// The symmetry that makes `first` followed by it the same as `wanted`.
fn symmetry_after(first: impl Fn(Edge) -> Edge, wanted: impl Fn(Edge) -> Edge) -> u8 {
    let probe = Edge { x: 5, y: 2, vertical: false };
    (0..8)
        .find(|&symmetry| first(probe).turned(symmetry) == wanted(probe))
        .expect("symmetries form a group")
}

impl EscapeLog {
    pub fn new(game: Game) -> Self {
        Self { game, entries: Mutex::default() }
    }

    pub(super) fn recall(&self, (key, own): (u128, u8), rounds: u32) -> Option<Escape> {
        let &(number, _, theirs) =
            self.entries.lock().index.get(&key).filter(|known| known.1 >= rounds)?;
        let undo = symmetry_after(|edge| edge.turned(own), |edge| edge);
        let symmetry = symmetry_after(|edge| edge, |edge| edge.turned(theirs).turned(undo));
        Some(Escape::using((number, symmetry)))
    }

    /// Gives an escape a line of its own, if all Breaker's edges are named.
    pub(super) fn remember<const W: usize>(
        &self,
        (key, symmetry): (u128, u8),
        state: &State<W>,
        depth: Depth,
        escape: Escape,
    ) -> Escape {
        if state.unnamed() > 0 {
            return escape;
        }
        let proof = escape.steps.into_iter().rev().collect();
        let [maker, breaker] = [state.hers, state.his].map(|own| own.iter().map(number).collect());
        let bias = [self.game.maker as u8, self.game.breaker as u8];
        let (left, rounds) = (depth.left as u16, depth.rounds as u8);
        let mut entries = self.entries.lock();
        let number = entries.escapes.len() as u64;
        entries.escapes.push(format::Escape { bias, maker, breaker, left, rounds, proof });
        entries.index.insert(key, (number, depth.rounds, symmetry));
        Escape::using((number, 0))
    }

    /// Writes the lines that a proof rests on, and returns its own line's number.
    pub fn write(&self, proof: Proof, rounds: u32, sink: &mut dyn FnMut(Line)) -> u64 {
        match proof {
            // On the empty board, any image of an enclosure serves.
            Proof::Enclosed(root) => {
                let root = root.expect("reasons are kept for a certificate");
                write_enclosure(&root, &mut AHashMap::new(), sink).0
            }
            Proof::Escaped(escape) => {
                let depth = Depth { left: self.game.maker + self.game.boost, rounds };
                self.remember((0, 0), &State::<1>::new(), depth, escape);
                write_escapes(std::mem::take(&mut *self.entries.lock()).escapes, sink)
            }
        }
    }
}

/// Writes the last escape and those that it uses, renumbered.
fn write_escapes(escapes: Vec<format::Escape>, sink: &mut dyn FnMut(Line)) -> u64 {
    let mut needed = vec![false; escapes.len()];
    for (index, escape) in escapes.iter().enumerate().rev() {
        needed[index] |= index + 1 == escapes.len();
        for step in &escape.proof {
            if let Step::Use((number, _)) = *step {
                needed[number as usize] |= needed[index];
            }
        }
    }
    let (mut numbers, mut count) = (Vec::new(), 0);
    for (mut escape, needed) in escapes.into_iter().zip(needed) {
        numbers.push(count);
        if needed {
            for step in &mut escape.proof {
                if let Step::Use((number, _)) = step {
                    *number = numbers[*number as usize];
                }
            }
            let last = escape.proof.len().saturating_sub(LINE_STEPS);
            escape.proof[..last]
                .chunks(LINE_STEPS)
                .for_each(|steps| sink(Line::Steps(steps.to_vec())));
            escape.proof.drain(..last);
            sink(Line::Escape(escape));
            count += 1;
        }
    }
    count - 1
}

fn write_enclosure(
    reason: &Arc<Reason>,
    written: &mut AHashMap<*const Reason, u64>,
    sink: &mut dyn FnMut(Line),
) -> Ref {
    if let Some(&number) = written.get(&Arc::as_ptr(reason)) {
        return (number, 0);
    }
    let line = match reason.as_ref() {
        Reason::Turned(second, original) => {
            let (number, first) = write_enclosure(original, written, sink);
            let both = |edge: Edge| edge.turned(first).turned(*second);
            return (number, symmetry_after(|edge| edge, both));
        }
        Reason::Cut(edges) => format::Enclosure::Cut(numbers(edges)),
        Reason::Take(edges, then) => {
            format::Enclosure::Take(numbers(edges), write_enclosure(then, written, sink))
        }
        Reason::Any(answers) => format::Enclosure::Any(
            answers.iter().map(|answer| write_enclosure(answer, written, sink)).collect(),
        ),
    };
    sink(Line::Enclosure(line));
    let number = written.len() as u64;
    written.insert(Arc::as_ptr(reason), number);
    (number, 0)
}
