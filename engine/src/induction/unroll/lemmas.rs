//! The lemmas of an unrolled proof: one for each instance that occurs, after those that it uses.

use std::collections::HashMap;
use std::io;

use mbd_certificate::{Line, each_use};

use super::UnrollError;
use super::draft::Draft;
use crate::Induction;
use crate::induction::instance::Source;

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
                let above = Draft::new(self.induction, &next)?;
                stack.extend([(source, draft, numbers), (Some(next), above, Vec::new())]);
                continue;
            }
            each_use(&mut draft.lemma.proof, &mut |place| *place = numbers[*place as usize]);
            self.emit(&Line::Lemma(draft.lemma))?;
            self.numbers.extend(source.map(|source| (source, self.written)));
            self.written += 1;
        }
        Ok(self.written - 1)
    }
}
