//! Joining certificates: taking over another's lemmas, less those that are known already.

use mbd_certificate::{Bound, Lemma, Proof, Rule as Step};

use super::lemmas::{Use, join_parts};
use super::{Goal, Lemmas};
use crate::evaluation::salt;
use crate::hypergraph::Hypergraph;
use crate::hypergraph::relabel::Relabeller;
use crate::range::INF;
use crate::turn::Turn;
use crate::{Error, Position, Rules};

impl Lemmas {
    /// Takes over all the lemmas of another certificate about `rules`, so that later proofs rest on
    /// them. `sink` is given those that are new, renumbered; they are not checked here.
    ///
    /// # Errors
    /// If a lemma is malformed.
    pub fn adopt(
        &self,
        others: impl Iterator<Item = Lemma>,
        rules: Rules,
        sink: &mut dyn FnMut(Lemma),
    ) -> Result<(), Error> {
        let mut relabeller = Relabeller::<4>::new();
        // For each of the others, the lemma that stands for it, and that one's vertices in its terms.
        let mut aliases: Vec<Use> = Vec::new();
        for mut lemma in others {
            redirect(&mut lemma.proof, &aliases).ok_or(Error::ForeignLemma)?;
            if lemma.sets.len() > 256 || lemma.sets.iter().any(|set| set.0.is_empty()) {
                return Err(Error::ForeignLemma);
            }
            let sets = lemma.sets.iter().map(|set| set.0.iter().copied().map(usize::from));
            let board = Hypergraph::<4>::new(&Position::new(256, sets)?);
            let (key, by_label) = join_parts(board.parts(board.start).map(|part| {
                let key = relabeller.key(&board, part).wrapping_add(salt(rules));
                (key, relabeller.order().take(part.free.len()).collect())
            }));
            let (hero, turn) =
                (lemma.hero, Turn { mover: lemma.mover, taken: lemma.taken, owed: lemma.owed });
            let bound = match lemma.bound {
                Bound::Finite(moves) => moves.min(INF.into()) as u8,
                Bound::Infinite => INF,
            };
            let goal = Goal { hero, upper: hero == rules.minimiser(), bound };
            aliases.push(self.add((key, turn, hero), goal, &by_label, lemma, sink));
        }
        Ok(())
    }
}

fn redirect(proof: &mut Proof, aliases: &[Use]) -> Option<()> {
    for step in proof {
        match step {
            Step::Replies(replies) => {
                let mut proofs =
                    replies.moves.iter_mut().map(|(_, proof)| proof).chain(&mut replies.pass);
                proofs.try_for_each(|proof| redirect(proof, aliases))?;
            }
            Step::Use(uses) => {
                for (number, map) in uses {
                    let (alias, vertices) = aliases.get(usize::try_from(*number).ok()?)?;
                    map.0 = vertices
                        .0
                        .iter()
                        .map(|&vertex| map.0.get(usize::from(vertex)).copied())
                        .collect::<Option<_>>()?;
                    *number = *alias;
                }
            }
            _ => {}
        }
    }
    Some(())
}
