//! Where a proof ends in the use of other bounds, and the parts that those are about.

use mbd_core::Player;
use serde::{Deserialize, Serialize};

use super::Claim;
use crate::goal::{INFINITE, plus};
use crate::oracle::Oracle;
use crate::word::{Canonical, Set, Word};

/// The part of a sum in which the hero opens, if the move is his or hers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Opener {
    /// The parts that have no run, taken together.
    Finite,
    /// The part with this vertex.
    Run(u8),
}

pub(crate) struct Leaf<'a> {
    /// What is left to prove, as a checker has it.
    pub claim: Claim<'a>,
    /// A word that is no better for the hero, and is bounded in its place.
    pub view: Option<Word<'a>>,
    /// If present the parts are bounded one by one. If not, only the cold ones are taken out.
    pub opener: Option<Opener>,
    /// The runs must not be absorbed.
    pub rigid: bool,
}

/// A leaf's word, in the pieces that are bounded apart.
pub(crate) struct Shares<'a> {
    /// The sets that are left to the solver.
    pub finite: Vec<Set>,
    /// Who moves in them.
    pub mover: Player,
    /// Their value, if it is known already.
    pub value: Option<i32>,
    /// The pieces with runs, and who moves in each.
    pub words: Vec<(Canonical<'a>, Player)>,
}

impl<'a> Leaf<'a> {
    pub fn of(claim: Claim<'a>) -> Self {
        Self { claim, view: None, opener: None, rigid: false }
    }

    pub fn view(&self) -> &Word<'a> {
        self.view.as_ref().unwrap_or(&self.claim.word)
    }

    /// With more `patience`, more of Staller's wins among the fixed sets are seen.
    pub fn shares(&self, oracle: &Oracle, patience: u64) -> Shares<'a> {
        let Claim { slope, mover, .. } = self.claim;
        let mut word = self.view().clone();
        word.drop_supersets();
        let all_finite = |finite, value| Shares { finite, mover, value, words: Vec::new() };
        if word.sets.contains(&Set::EMPTY) {
            return all_finite(word.sets, Some(INFINITE));
        }
        if word.tracks.is_empty() {
            return all_finite(word.sets, None);
        }
        if (slope.hero, mover) == (Player::Staller, Player::Staller)
            && let Some(trap) = oracle.trap(&word.sets, patience)
        {
            return all_finite(trap, Some(INFINITE));
        }

        let waiting = slope.hero.opponent();
        let mut shares =
            Shares { finite: Vec::new(), mover: waiting, value: Some(0), words: Vec::new() };
        let mut whole = Set::EMPTY;
        for vertices in word.parts() {
            let part = word.within(vertices);
            let cold = part.tracks.is_empty().then(|| oracle.cold(&part.sets)).flatten();
            if cold.is_some() || (part.tracks.is_empty() && self.opener.is_some()) {
                shares.value = shares.value.zip(cold).map(|(sum, value)| plus(sum, value));
                shares.finite.extend(part.sets);
            } else if let Some(opener) = self.opener {
                let opens = matches!(opener, Opener::Run(vertex) if vertices.has(vertex));
                let mover = if opens { mover } else { waiting };
                shares.words.push((Canonical::of(&part, slope.period), mover));
            } else {
                whole = whole | vertices;
            }
        }
        match self.opener {
            Some(Opener::Finite) => shares.mover = mover,
            Some(Opener::Run(_)) => {}
            None => shares.words.push((Canonical::of(&word.within(whole), slope.period), mover)),
        }
        shares
    }
}
