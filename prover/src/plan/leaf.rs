//! Where a proof ends in the use of other bounds, and the parts that those are about.

use mbd_core::{Count, Player};
use serde::{Deserialize, Serialize};

use super::Claim;
use crate::gauges::Gauges;
use crate::goal::{INFINITE, is_infinite, plus, won};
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

    /// What one of its words would have to give, if that had to meet the leaf's bound alone.
    pub fn demand(&self, word: &Canonical) -> (i32, Gauges) {
        let (claim, gauges) = (&self.claim, self.gauges(word));
        let (slope, runs) = (claim.slope, word.periods.len());
        // Under Dominator's count, the other runs have their share in the rise.
        let lacks_rise = slope.count == Count::Staller
            && slope.is_gain(slope.rise)
            && runs < claim.word.tracks.len();
        let lacks_gauge = slope.is_keeper() && gauges.iter().count() < claim.gauges.iter().count();
        if lacks_rise || lacks_gauge {
            (slope.win(), Gauges::default())
        } else if is_infinite(claim.bound) || gauges.is_empty() {
            (claim.bound, Gauges::default())
        } else if slope.is_keeper() {
            (claim.bound, gauges)
        } else {
            (claim.bound + claim.change(gauges.greatest()), gauges)
        }
    }

    fn gauges(&self, word: &Canonical) -> Gauges {
        if self.claim.gauges.is_empty() {
            return Gauges::default();
        }
        let gauge = |track: &Vec<u8>| {
            self.claim.gauges.get(self.claim.word.cell(word.names[usize::from(track[0])])?.run)
        };
        Gauges(word.skeleton.tracks.iter().map(gauge).collect())
    }

    /// With more `patience`, more of Staller's wins among the fixed sets are seen.
    pub fn shares(&self, oracle: &Oracle, patience: u64) -> Shares<'a> {
        let Claim { slope, mover, .. } = self.claim;
        let mut word = self.view().clone();
        word.drop_supersets();
        let all_finite = |finite, value| Shares { finite, mover, value, words: Vec::new() };
        if self.claim.is_trivial() {
            return all_finite(Vec::new(), Some(slope.trivial()));
        }
        if word.sets.contains(&Set::EMPTY) {
            return all_finite(word.sets, Some(won(slope.count, Player::Staller)));
        }
        let is_hers = slope.count == Count::Staller;
        if is_hers && slope.hero == Player::Dominator {
            // He leaves the sets that she cannot fill in fewer moves than his bound.
            let moves = self.claim.limit().unsigned_abs() as usize;
            word.sets.retain(|set| set.len() < moves);
            word.tracks.retain(|_| word.motif.sets.iter().any(|set| set.len() < moves));
        }
        if word.tracks.is_empty() {
            return all_finite(word.sets, None);
        }
        let enough = if is_hers { self.claim.limit() } else { INFINITE };
        if (slope.hero, mover) == (Player::Staller, Player::Staller)
            && let Some(trap) = oracle.trap(&word.sets, enough, patience)
        {
            return all_finite(trap, Some(enough));
        }

        let waiting = slope.hero.opponent();
        let value = Some(won(slope.count, Player::Dominator));
        let mut shares = Shares { finite: Vec::new(), mover: waiting, value, words: Vec::new() };
        // He has to finish every part, and she only one.
        let together = |(a, b): (i32, i32)| if is_hers { a.max(b) } else { plus(a, b) };
        let mut whole = Set::EMPTY;
        for vertices in word.parts() {
            let part = word.within(vertices);
            let cold = part.tracks.is_empty().then(|| oracle.cold(&part.sets)).flatten();
            if cold.is_some() || (part.tracks.is_empty() && self.opener.is_some()) {
                shares.value = shares.value.zip(cold).map(together);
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
        if !self.claim.gauges.is_empty() {
            // In a sum, the last word bears the logarithm.
            let bears =
                |(word, own): &(_, Player)| (!self.gauges(word).is_empty(), *own != waiting);
            shares.words.sort_by_key(bears);
        }
        shares
    }
}
