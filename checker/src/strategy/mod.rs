//! Plays as a checked theorem's proof says, with no search.
//!
//! **This is no part of checking.** `imagined` follows the rules of version 1. The lemma of an
//! instance is written out, as in unrolling, only when play reaches it.

mod imagined;

use std::rc::Rc;

use mbd_certificate::{Claim, Player};

use crate::unroll::{Board, as_bound};
use crate::{Induction, UnrollError};
use imagined::{Book, Imagined};

/// One player's way to keep a theorem's bound on one graph, at some point of a game.
///
/// The players move in turn: call [`Strategy::answer`] when the hero is to move, and otherwise
/// [`Strategy::hear`]. A copy is independent, so it serves to take moves back.
#[derive(Clone)]
pub struct Strategy {
    book: Book,
    claim: Rc<Claim>,
    places: Rc<[(usize, usize)]>,
    game: Imagined,
}

impl Strategy {
    /// The strategy behind `hero`'s bound at `n`, in the theorem with this place in the file.
    ///
    /// # Errors
    /// If the theorem has no bound for the hero at `n`, or the graph has more than 256 vertices.
    ///
    /// # Panics
    /// If there is no such theorem.
    pub fn new(
        induction: Rc<Induction>,
        theorem: usize,
        n: u32,
        hero: Player,
    ) -> Result<Self, UnrollError> {
        let board = Board::new(&induction, &induction.theorems()[theorem], n)?;
        if board.is_trivial(hero) {
            let family = induction.theorems()[theorem].graph.clone();
            return Err(UnrollError::NoBound { family, n, hero });
        }
        let claim = Claim { value: as_bound(board.bound(hero)), ..board.claim() };
        let book = Book { induction: induction.clone(), hero };
        let case = board.side(hero)?.map(|side| side.draft(&induction)).transpose()?;
        let game = Imagined::real(&book, board.sets(), claim.first, case)?;
        Ok(Self { book, claim: claim.into(), places: board.places().into(), game })
    }

    /// The graph, its marks and its rules. Its `value` is the hero's bound, and it has no proofs.
    #[must_use]
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The column and the row of each vertex.
    #[must_use]
    pub fn places(&self) -> &[(usize, usize)] {
        &self.places
    }

    /// The opponent claims a free vertex.
    ///
    /// # Errors
    /// If the proof leads to a lemma that is past the limits. The strategy is then of no use.
    pub fn hear(&mut self, vertex: u8) -> Result<(), UnrollError> {
        self.game.hear(&self.book, vertex)
    }

    /// The hero claims a free vertex, unless the game is over.
    ///
    /// # Errors
    /// As [`Strategy::hear`].
    pub fn answer(&mut self) -> Result<Option<u8>, UnrollError> {
        self.game.answer(&self.book)
    }
}
