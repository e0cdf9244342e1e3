//! Writing certificates: a second pass that treats the table as hints.
//!
//! For each bound it finds a rule whose premises the table vouches for, and searches again where the
//! table has forgotten. Nothing here is trusted: a wrong hint ends in a step that a checker rejects.

mod adopt;
mod choose;
mod derive;
mod lemmas;
mod line;
mod uses;

use mbd_certificate::{Lemma, Proof};
use mbd_core::{Error, Player};
use parking_lot::Mutex;

pub use self::lemmas::Lemmas;
pub(crate) use self::lemmas::{Use, lift, list, names, rename};
use crate::hypergraph::State;
use crate::range::{INF, Range};
use crate::search::{Question, Worker};
use crate::turn::Turn;

/// The two halves of a value's proof, for a certificate's claim.
#[derive(Clone, Debug)]
pub struct Proofs {
    /// That the value is no greater.
    pub upper: Proof,
    /// That the value is no smaller.
    pub lower: Proof,
}

/// What is to be proved.
#[derive(Clone, Copy, Debug)]
struct Goal {
    hero: Player,
    /// The hero is the minimiser, so that the bound is an upper one.
    upper: bool,
    bound: u8,
}

impl Goal {
    /// The hero's end of a range.
    fn end(self, range: Range) -> u8 {
        if self.upper { range.upper } else { range.lower }
    }

    fn met_by(self, bound: u8) -> bool {
        if self.upper { bound <= self.bound } else { bound >= self.bound }
    }

    fn is_trivial(self) -> bool {
        self.is_met(Range::UNKNOWN)
    }

    fn is_met(self, range: Range) -> bool {
        self.met_by(self.end(range))
    }

    /// What is left to prove after `moves` are counted.
    fn less(self, moves: u8) -> Result<Self, Halt> {
        if self.upper && moves > self.bound {
            return Err(Halt::Untrue);
        }
        Ok(Self { bound: self.end(Range::exactly(self.bound).minus(moves)), ..self })
    }

    fn question(self) -> Question {
        Question { k: i32::from(self.bound) - i32::from(!self.upper), expected: self.hero }
    }
}

/// Why no proof came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped,
    Untrue,
}

pub(crate) type Sink<'a> = Mutex<&'a mut (dyn FnMut(Lemma) + Send)>;

/// One thread's share of the pass.
pub(crate) struct Prover<'p, 'w, 's, const W: usize> {
    pub worker: &'p mut Worker<'w, W>,
    pub lemmas: &'p Lemmas,
    pub sink: &'p Sink<'s>,
}

/// The result of the thread that finished, if one did.
pub(crate) fn first_of<T>(results: Vec<Result<T, Halt>>) -> Result<Option<T>, Error> {
    if results.iter().any(|result| result.as_ref().err() == Some(&Halt::Untrue)) {
        return Err(Error::Contradiction);
    }
    Ok(results.into_iter().find_map(Result::ok))
}

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// Proves both ends of the board's value.
    pub fn value(&mut self, turn: Turn, bound: u8) -> Result<Proofs, Halt> {
        let (start, minimiser) = (self.worker.eval.board.start, self.worker.eval.rules.minimiser());
        let mut half =
            |hero| self.line(start, turn, Goal { hero, upper: hero == minimiser, bound }, 0);
        Ok(Proofs { upper: half(minimiser)?, lower: half(minimiser.opponent())? })
    }

    /// The lemmas that give one end of the board's value.
    pub fn one_side(&mut self, turn: Turn, hero: Player, bound: u8) -> Result<Vec<Use>, Halt> {
        let goal = Goal { hero, upper: hero == self.worker.eval.rules.minimiser(), bound };
        self.uses(self.worker.eval.board.start, turn, goal)
    }

    /// Writes the lemmas that prove that `hero` wins a question.
    pub fn answer(
        &mut self,
        (state, turn): (State<W>, Turn),
        question: Question,
        hero: Player,
    ) -> Result<(), Halt> {
        let upper = hero == self.worker.eval.rules.minimiser();
        let bound = (question.k + i32::from(!upper)).clamp(0, INF.into()) as u8;
        self.line(state, turn, Goal { hero, upper, bound }, 0).map(drop)
    }
}
