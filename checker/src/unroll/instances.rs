//! The lemmas of an unrolled proof: one for each instance that occurs, after those that it uses.

use std::collections::HashMap;
use std::io;

use mbd_certificate::{Lemma, Line, Rule};

use super::{UnrollError, play};
use crate::Induction;
use crate::sets::Set;
use crate::theorem::runs::{Position, union};
use crate::theorem::shapes::Shape;

/// A shape or a case, with each run stretched by some periods.
pub struct Instance<'a> {
    pub shape: &'a Shape,
    pub periods: usize,
    pub position: Position,
    /// The vertices that lie in some set. Its lemma has only these, numbered in rising order.
    pub live: Set,
}

impl<'a> Instance<'a> {
    pub fn new(shape: &'a Shape, periods: &[usize]) -> Result<Self, UnrollError> {
        let too_large = |_| UnrollError::TooLarge("a lemma has more than 256 vertices".into());
        let position = shape.position.instance(periods.iter().copied()).map_err(too_large)?;
        Ok(Self { shape, periods: periods.iter().sum(), live: union(&position.base()), position })
    }
}

/// What becomes a lemma of the output.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Lemma(usize),
    /// A shape's number, and the periods for each of its runs.
    Instance(usize, Vec<usize>),
}

/// A lemma whose `use` rules have places in `sources` for numbers.
pub struct Draft {
    pub lemma: Lemma,
    pub sources: Vec<Source>,
}

pub struct Lemmas<'a> {
    induction: &'a Induction,
    stopped: &'a mut dyn FnMut() -> bool,
    emit: &'a mut dyn FnMut(&Line) -> io::Result<()>,
    numbers: HashMap<Source, u64>,
    written: u64,
}

impl<'a> Lemmas<'a> {
    pub fn new(
        induction: &'a Induction,
        stopped: &'a mut dyn FnMut() -> bool,
        emit: &'a mut dyn FnMut(&Line) -> io::Result<()>,
    ) -> Self {
        Self { induction, stopped, emit, numbers: HashMap::new(), written: 0 }
    }

    pub fn emit(&mut self, line: &Line) -> Result<(), UnrollError> {
        line.within_limits().map_err(|why| UnrollError::TooLarge(why.to_string()))?;
        Ok((self.emit)(line)?)
    }

    /// Writes a case's lemma after all that it needs, and returns its number.
    pub fn write(&mut self, case: Draft) -> Result<u64, UnrollError> {
        // Each draft waits for the one above it. The rule of progress leaves no circle.
        let mut stack = vec![(None, case, Vec::new())];
        while let Some((source, mut draft, mut numbers)) = stack.pop() {
            if (self.stopped)() {
                return Err(UnrollError::Stopped);
            }
            let rest = draft.sources[numbers.len()..].iter();
            numbers.extend(rest.map_while(|source| self.numbers.get(source).copied()));
            if let Some(next) = draft.sources.get(numbers.len()).cloned() {
                let above = self.induction.draft(&next)?;
                stack.extend([(source, draft, numbers), (Some(next), above, Vec::new())]);
                continue;
            }
            renumber(&mut draft.lemma.proof, &mut |place| numbers[place as usize]);
            self.emit(&Line::Lemma(draft.lemma))?;
            self.numbers.extend(source.map(|source| (source, self.written)));
            self.written += 1;
        }
        Ok(self.written - 1)
    }
}

impl Induction {
    pub(crate) fn draft(&self, source: &Source) -> Result<Draft, UnrollError> {
        match source {
            Source::Instance(shape, periods) => {
                play::draft(&self.shapes, &Instance::new(&self.shapes[*shape], periods)?)
            }
            Source::Lemma(number) => {
                let (mut lemma, mut sources) = (self.lemmas[*number].clone(), Vec::new());
                renumber(&mut lemma.proof, &mut |used| {
                    sources.push(Source::Lemma(used as usize));
                    sources.len() as u64 - 1
                });
                Ok(Draft { lemma, sources })
            }
        }
    }
}

fn renumber(proof: &mut [Rule], new: &mut impl FnMut(u64) -> u64) {
    for rule in proof {
        match rule {
            Rule::Use(parts) => parts.iter_mut().for_each(|(number, _)| *number = new(*number)),
            Rule::Replies(replies) => {
                let inner = replies.moves.iter_mut().map(|(_, proof)| proof);
                inner.chain(&mut replies.pass).for_each(|proof| renumber(proof, new));
            }
            _ => {}
        }
    }
}
