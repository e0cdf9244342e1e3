//! What is left of a proof, of either version, in the one form that play needs.

use mbd_certificate::{Proof, Replies, Rule, Vertices};
use mbd_checker::Rejection;

use crate::Induction;
use crate::induction::instance::{Cursor, Lead, Name, Options, Parts, Source};

#[derive(Clone)]
pub enum Script {
    Ended,
    Lemma(std::vec::IntoIter<Rule>),
    Instance(Box<Cursor>),
}

pub enum Cue {
    /// The hero's move, or one to which Dominator is forced.
    Claim(Name),
    Replies(Answers),
    Use(Parts),
    Pairing(Vec<Name>),
}

impl Script {
    pub fn of_lemma(proof: &Proof) -> Self {
        Self::Lemma(proof.clone().into_iter())
    }

    /// The next step, unless the proof has ended or leaves the rest to the heaviest vertex.
    pub fn advance(&mut self, induction: &Induction) -> Result<Option<Cue>, Rejection> {
        let cue = match self {
            Self::Ended => None,
            Self::Lemma(rules) => rules.next().and_then(Cue::of_rule),
            Self::Instance(cursor) => cursor.advance(&induction.shapes)?.map(|lead| match lead {
                Lead::Move(v) | Lead::Forced(v) => Cue::Claim(v),
                Lead::Replies(options) => Cue::Replies(Answers::Instance(Box::new(options))),
                Lead::Use(parts) => Cue::Use(parts),
            }),
        };
        if !matches!(cue, Some(Cue::Claim(_))) {
            *self = Self::Ended;
        }
        Ok(cue)
    }
}

impl Cue {
    fn of_rule(rule: Rule) -> Option<Self> {
        Some(match rule {
            Rule::Move(v) | Rule::Forced(v) => Self::Claim(v.into()),
            Rule::Replies(replies) => Self::Replies(Answers::Lemma(replies)),
            Rule::Use(lemmas) => {
                let names =
                    |map: Vertices| Vec::from_iter(map.0.into_iter().map(|v| Some(v.into())));
                let part = |(lemma, map): (u64, _)| (Source::Lemma(lemma as usize), names(map));
                Self::Use(lemmas.into_iter().map(part).collect())
            }
            Rule::Pairing(list) => Self::Pairing(list.0.into_iter().map(Name::from).collect()),
            // The potential asks for the heaviest vertex, and a packing allows it.
            _ => return None,
        })
    }
}

/// The opponent's moves that have a reply.
pub enum Answers {
    Lemma(Replies),
    Instance(Box<Options>),
}

impl Answers {
    /// The first such move that is `wanted`, and the proof that follows it.
    pub fn find(&self, wanted: impl Fn(Name) -> bool) -> Result<Option<(Name, Script)>, Rejection> {
        match self {
            Self::Lemma(replies) => Ok(replies.moves.iter().find_map(|(list, proof)| {
                let v = list.0.iter().map(|&v| Name::from(v)).find(|&v| wanted(v))?;
                Some((v, Script::of_lemma(proof)))
            })),
            Self::Instance(options) => {
                let Some(found) = options.answered().into_iter().find(|it| wanted(it.vertex))
                else {
                    return Ok(None);
                };
                let cursor = options.after(&found)?;
                Ok(cursor.map(|cursor| (found.vertex, Script::Instance(Box::new(cursor)))))
            }
        }
    }
}
