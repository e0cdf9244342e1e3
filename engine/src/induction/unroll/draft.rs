//! The version 1 lemma of an instance, or of a theorem's own lemma.

use mbd_certificate::{Bias, Lemma, Proof, Replies, Rule, each_use};
use mbd_checker::parts::{Room, Set, Shape};

use super::{UnrollError, as_bound, list};
use crate::Induction;
use crate::induction::instance::{Cursor, Instance, Lead, Name, Options, Parts, Source};

/// A lemma whose `use` rules have places in `sources` for numbers.
pub struct Draft {
    pub lemma: Lemma,
    pub sources: Vec<Source>,
}

impl Draft {
    pub fn new(induction: &Induction, source: &Source) -> Result<Self, UnrollError> {
        match source {
            Source::Instance(shape, periods) => {
                Self::of_instance(induction, &Instance::new(&induction.shapes[*shape], periods))
            }
            Source::Lemma(number) => {
                let (mut lemma, mut sources) = (induction.lemmas[*number].clone(), Vec::new());
                each_use(&mut lemma.proof, &mut |used| {
                    sources.push(Source::Lemma(*used as usize));
                    *used = sources.len() as u64 - 1;
                });
                Ok(Self { lemma, sources })
            }
        }
    }

    pub fn of_instance(induction: &Induction, instance: &Instance) -> Result<Self, UnrollError> {
        if instance.size() > Room::CLAIM.order() {
            return Err(UnrollError::TooLarge("a lemma has more than 256 vertices".into()));
        }
        let mut sets = instance.sets();
        sets.sort();
        sets.dedup();
        let Shape { position, mover, goal, .. } = instance.shape;
        let cursor = Cursor::new(instance);
        let mut writer = Writer { shapes: &induction.shapes, sources: Vec::new() };
        let lemma = Lemma {
            sets: sets.into_iter().map(list).collect(),
            count: position.motif.count,
            bias: Bias::default(),
            mover: *mover,
            taken: 0,
            owed: false,
            hero: goal.hero,
            bound: as_bound(cursor.bound),
            proof: writer.proof(cursor)?,
        };
        Ok(Self { lemma, sources: writer.sources })
    }
}

/// Writes one lemma's proof.
struct Writer<'a> {
    shapes: &'a [Shape],
    sources: Vec<Source>,
}

impl Writer<'_> {
    fn proof(&mut self, mut cursor: Cursor) -> Result<Proof, UnrollError> {
        let mut proof = Proof::new();
        while let Some(lead) = cursor.advance(self.shapes)? {
            proof.push(match lead {
                Lead::Move(v) => Rule::Move(v as u8),
                Lead::Forced(v) => Rule::Forced(v as u8),
                Lead::Replies(options) => self.replies(&options)?,
                Lead::Use(parts) => self.compare(parts)?,
            });
        }
        Ok(proof)
    }

    fn replies(&mut self, options: &Options) -> Result<Rule, UnrollError> {
        let mut moves = Vec::new();
        for answered in options.answered() {
            // Version 1 has no reply to an idle vertex.
            if let Some(cursor) = options.after(&answered)? {
                moves.push((list([answered.vertex]), self.proof(cursor)?));
            }
        }
        Ok(Rule::Replies(Replies { moves, pass: None, within: None }))
    }

    fn compare(&mut self, parts: Parts) -> Result<Rule, UnrollError> {
        // A vertex that is not the position's may have any name that no other has.
        let taken = Set::of(parts.iter().flat_map(|(_, map)| map).flatten().map(|&v| v as u8));
        let mut spare = (Set::below(256) - taken).iter().map(Name::from);
        let mut uses = Vec::new();
        for (source, map) in parts {
            let map: Option<Vec<_>> =
                map.into_iter().map(|name| name.or_else(|| spare.next())).collect();
            let too_large = || UnrollError::TooLarge("a sum has more than 256 vertices".into());
            uses.push((self.sources.len() as u64, list(map.ok_or_else(too_large)?)));
            self.sources.push(source);
        }
        Ok(Rule::Use(uses))
    }
}
