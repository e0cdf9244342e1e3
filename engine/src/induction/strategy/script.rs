//! What is left of a proof, of a lemma or of a shape, in the one form that play needs.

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
    /// A pair, and the proof about the rest.
    Peel(Vec<Name>, Script),
}

impl Script {
    pub fn of_lemma(proof: &Proof) -> Self {
        Self::Lemma(proof.clone().into_iter())
    }

    /// The next step, unless the proof has ended or leaves the rest to the heaviest vertex.
    pub fn advance(&mut self, induction: &Induction) -> Result<Option<Cue>, Rejection> {
        let cue = match self {
            Self::Ended => None,
            Self::Lemma(rules) => Cue::of_rules(rules),
            Self::Instance(cursor) => cursor.advance(&induction.shapes)?.map(|lead| match lead {
                Lead::Move(v) | Lead::Forced(v) => Cue::Claim(v),
                Lead::Replies(options) => Cue::Replies(Answers::Instance(options)),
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
    fn of_rules(rules: &mut std::vec::IntoIter<Rule>) -> Option<Self> {
        Some(match rules.next()? {
            Rule::Move(v) | Rule::Forced(v) => Self::Claim(v.into()),
            Rule::Replies(replies) => Self::Replies(Answers::Lemma(replies)),
            Rule::Zones(zones) => Self::Replies(Answers::Zones(zones)),
            Rule::Peel(pair) => Self::Peel(named(&pair), Script::Lemma(std::mem::take(rules))),
            Rule::Use(lemmas) => {
                let names =
                    |map: Vertices| Vec::from_iter(map.0.into_iter().map(|v| Some(v.into())));
                let part = |(lemma, map): (u64, _)| (Source::Lemma(lemma as usize), names(map));
                Self::Use(lemmas.into_iter().map(part).collect())
            }
            Rule::Pairing(list) => Self::Pairing(named(&list)),
            // The potential asks for the heaviest vertex, and the other rules allow it.
            _ => return None,
        })
    }
}

fn named(list: &Vertices) -> Vec<Name> {
    list.0.iter().copied().map(Name::from).collect()
}

/// The opponent's moves that have a reply.
pub enum Answers {
    Lemma(Replies),
    Zones(Replies),
    Instance(Box<Options>),
}

/// One of those moves, and the proof that follows it.
pub struct Reply {
    pub vertex: Name,
    /// All that the proof gives the opponent for that move.
    pub claimed: Vec<Name>,
    pub script: Script,
}

impl Answers {
    /// The first such move that is `wanted`.
    pub fn find(&self, wanted: impl Fn(Name) -> bool) -> Result<Option<Reply>, Rejection> {
        match self {
            Self::Lemma(replies) | Self::Zones(replies) => {
                Ok(replies.moves.iter().find_map(|(list, proof)| {
                    let vertex = list.0.iter().map(|&v| Name::from(v)).find(|&v| wanted(v))?;
                    let claimed =
                        if let Self::Zones(_) = self { named(list) } else { vec![vertex] };
                    Some(Reply { vertex, claimed, script: Script::of_lemma(proof) })
                }))
            }
            Self::Instance(options) => {
                let Some(found) = options.answered().into_iter().find(|it| wanted(it.vertex))
                else {
                    return Ok(None);
                };
                let script = options.after(&found)?.map(Box::new).map(Script::Instance);
                let vertex = found.vertex;
                Ok(script.map(|script| Reply { vertex, claimed: vec![vertex], script }))
            }
        }
    }
}
