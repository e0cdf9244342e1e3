//! Joining certificates: taking over another's lemmas, less those that are known already.

use mbd_certificate::{Bound, Lemma, Proof, Rule as Step, each_rule};
use mbd_core::{Count, Error, Player, Position};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::lemmas::{Use, join_parts};
use super::{Goal, Lemmas};
use crate::drafts::Subject;
use crate::evaluation::salt;
use crate::hypergraph::Hypergraph;
use crate::hypergraph::relabel::Relabeller;
use crate::range::INF;
use crate::turn::Turn;

impl Lemmas {
    /// Takes over all the lemmas of another certificate, so that later proofs rest on them. `sink` is
    /// given those that are new, renumbered; they are not checked here. One with no proof, as an
    /// outline has them, is left out unless it is known, and so is all that rests on it.
    ///
    /// # Errors
    /// If a lemma is malformed.
    pub fn adopt(
        &self,
        others: impl Iterator<Item = Lemma>,
        sink: &mut dyn FnMut(Lemma),
    ) -> Result<(), Error> {
        let mut relabeller = Relabeller::new();
        // For each of the others, the lemma that stands for it, and that one's vertices in its terms.
        let mut aliases: Vec<Option<Use>> = Vec::new();
        for mut lemma in others {
            let (subject, goal, by_label) =
                statement(&lemma, &mut relabeller).ok_or(Error::ForeignLemma)?;
            let is_proved = (goal.is_trivial() || !lemma.proof.is_empty())
                && redirect(&mut lemma.proof, &aliases);
            aliases.push(match is_proved {
                true => Some(self.add(subject, goal, &by_label, lemma, sink)),
                false => self.find(subject, goal, &by_label),
            });
        }
        Ok(())
    }

    /// A written lemma that states as much as this one, with its map onto this one's vertices.
    pub(crate) fn stated(&self, lemma: &Lemma) -> Option<Use> {
        let (subject, goal, by_label) = statement(lemma, &mut Relabeller::new())?;
        self.find(subject, goal, &by_label)
    }

    /// Writes a lemma that has no empty set, unless it is [`Self::stated`].
    pub(crate) fn state(&self, lemma: Lemma, sink: &mut dyn FnMut(Lemma)) -> Use {
        let (subject, goal, by_label) =
            statement(&lemma, &mut Relabeller::new()).expect("no set is empty");
        self.add(subject, goal, &by_label, lemma, sink)
    }
}

/// What a lemma is about, what it says, and its vertices by the labels that its key gives them.
fn statement(lemma: &Lemma, relabeller: &mut Relabeller<4>) -> Option<(Subject, Goal, Vec<u8>)> {
    let &Lemma { count, bias, mover, taken, owed, hero, .. } = lemma;
    let sets = lemma.sets.iter().map(|set| set.0.iter().copied().map(usize::from));
    let position =
        Position::new(256, sets).ok().filter(|it| !it.sets().iter().any(Vec::is_empty))?;
    let (key, by_label) = if lemma.sets.len() > 256 {
        // Too many sets to relabel, so only the same statement is known again.
        let keys = lemma.sets.iter().map(|set| xxh3_128_with_seed(&set.0, 0));
        let last = lemma.sets.iter().flat_map(|set| &set.0).max()?;
        (keys.fold(salt(count, bias.0), u128::wrapping_add), (0..=*last).collect())
    } else {
        let board = Hypergraph::<4>::new(&position);
        join_parts(board.parts(board.start).map(|part| {
            let key = relabeller.key(&board, part).wrapping_add(salt(count, bias.0));
            (key, relabeller.order().take(part.free.len()).collect())
        }))
    };
    let upper = (hero == Player::Staller) == (count == Count::Staller);
    let bound = match lemma.bound {
        Bound::Finite(moves) => moves.min(INF.into()) as u8,
        Bound::Infinite => INF,
    };
    Some(((key, Turn { mover, taken, owed }, hero), Goal { hero, upper, bound }, by_label))
}

/// Makes a proof use the lemmas that stand for its own. Returns whether each has one.
fn redirect(proof: &mut Proof, aliases: &[Option<Use>]) -> bool {
    let follow = |(number, map): &mut Use| {
        let (alias, vertices) = aliases.get(usize::try_from(*number).ok()?)?.as_ref()?;
        let vertices = vertices.0.iter().map(|&vertex| map.0.get(usize::from(vertex)).copied());
        map.0 = vertices.collect::<Option<Vec<u8>>>()?;
        *number = *alias;
        Some(())
    };
    let mut is_whole = true;
    each_rule(proof, &mut |step| {
        if let Step::Use(uses) = step {
            is_whole &= uses.iter_mut().try_for_each(follow).is_some();
        }
    });
    is_whole
}
