//! Writing certificates: a second pass that treats the table as hints.
//!
//! For each bound it finds a rule whose premises the table vouches for, and searches again where the
//! table has forgotten. Nothing here is trusted: a wrong hint ends in a step that a checker rejects.

mod adopt;
mod derive;
mod lemmas;
mod uses;

use mbd_certificate::{Lemma, Proof, Rule as Step};
use parking_lot::Mutex;

pub(crate) use self::adopt::adopt;
pub use self::lemmas::Lemmas;
use super::{Question, Setting, Task, Turn, Worker};
use crate::board::{Board, State, with_board};
use crate::pruning::forced;
use crate::range::{INF, Range};
use crate::{Control, Error, Player, Position, Value};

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
struct Aim {
    hero: Player,
    /// The hero is the minimiser, so that the bound is an upper one.
    upper: bool,
    bound: u8,
}

impl Aim {
    /// The hero's end of a range.
    fn end(self, range: Range) -> u8 {
        if self.upper { range.upper } else { range.lower }
    }

    fn met_by(self, bound: u8) -> bool {
        if self.upper { bound <= self.bound } else { bound >= self.bound }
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
        Question { k: i32::from(self.bound) - i32::from(!self.upper), goal: self.hero }
    }
}

/// Why no proof came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    Stopped,
    Untrue,
}

type Sink<'a> = Mutex<&'a mut (dyn FnMut(Lemma) + Send)>;

/// One thread's share of the pass.
struct Prover<'p, 'w, 's, const W: usize> {
    worker: &'p mut Worker<'w, W>,
    lemmas: &'p Lemmas,
    sink: &'p Sink<'s>,
}

/// Proves a value on every thread of the current pool.
pub(crate) fn prove(
    position: &Position,
    first: Player,
    value: Value,
    setting: Setting,
    lemmas: &Lemmas,
    control: &Control,
    sink: &mut (dyn FnMut(Lemma) + Send),
) -> Result<Option<Proofs>, Error> {
    let (turn, sink) = (Turn::first(first, setting.rules), Mutex::new(sink));
    let minimiser = setting.rules.minimiser();
    let bound = match value {
        Value::Finite(moves) => {
            u8::try_from(moves).ok().filter(|&moves| moves < INF).ok_or(Error::Contradiction)?
        }
        Value::Infinite => INF,
    };
    let results =
        with_board!(position, |board| Worker::broadcast(board, setting, control, |worker| {
            let mut prover = Prover { worker, lemmas, sink: &sink };
            let mut half = |hero| {
                prover.proof(board.start, turn, Aim { hero, upper: hero == minimiser, bound })
            };
            Ok(Proofs { upper: half(minimiser)?, lower: half(minimiser.opponent())? })
        }));
    first_of(results)
}

/// Writes the lemmas that prove a decided task's answer. Returns `None` if it is stopped first.
pub(crate) fn prove_task(
    position: &Position,
    task: &Task,
    setting: Setting,
    lemmas: &Lemmas,
    control: &Control,
    sink: &mut (dyn FnMut(Lemma) + Send),
) -> Result<Option<()>, Error> {
    let (sink, minimiser) = (Mutex::new(sink), setting.rules.minimiser());
    first_of(with_board!(position, |board| Worker::broadcast(board, setting, control, |worker| {
        let ((mut node, question), (state, turn)) =
            task.node(worker).zip(task.place(board)).ok_or(Halt::Untrue)?;
        worker.decide(&mut node, question, u64::MAX);
        let hero = question.winner(minimiser, node.total()).ok_or(Halt::Stopped)?;
        let bound = (question.k + i32::from(hero != minimiser)).clamp(0, INF.into()) as u8;
        Prover { worker, lemmas, sink: &sink }
            .proof(state, turn, Aim { hero, upper: hero == minimiser, bound })
            .map(drop)
    })))
}

/// The result of the thread that finished, if one did.
fn first_of<T>(results: Vec<Result<T, Halt>>) -> Result<Option<T>, Error> {
    if results.iter().any(|result| result.as_ref().err() == Some(&Halt::Untrue)) {
        return Err(Error::Contradiction);
    }
    Ok(results.into_iter().find_map(Result::ok))
}

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// A short proof for any position: its forced moves, and then lemmas.
    fn proof(&mut self, state: State<W>, turn: Turn, aim: Aim) -> Result<Proof, Halt> {
        let threats = forced::threats(self.worker.board, state, state.open);
        if aim.is_met(Range::UNKNOWN) {
            return Ok(Proof::new());
        }
        let Some(mut threats) = threats.filter(|_| !state.open.is_empty()) else {
            let value = self.worker.probe(state, turn).total();
            return if aim.is_met(value) { Ok(Proof::new()) } else { Err(Halt::Untrue) };
        };
        if let Some(vertex) = threats.next().map(|vertex| vertex as u8) {
            if (turn.mover, aim.hero) == (Player::Staller, Player::Dominator) {
                return self.on_sight(state, turn, aim).map(|step| vec![step]).ok_or(Halt::Untrue);
            }
            let step = if turn.mover == Player::Dominator {
                Step::Forced(vertex)
            } else {
                Step::Move(vertex)
            };
            return Ok([step]
                .into_iter()
                .chain(self.proof_after(state, turn, Some(vertex), aim)?)
                .collect());
        }
        let forgiven = Turn { owed: false, ..turn };
        if turn.owed
            && aim.hero == Player::Staller
            && aim.is_met(self.worker.probe(state, forgiven).total())
        {
            return Ok(vec![Step::Forgive, Step::Use(self.uses(state, forgiven, aim)?)]);
        }
        Ok(vec![Step::Use(self.uses(state, turn, aim)?)])
    }

    fn proof_after(
        &mut self,
        state: State<W>,
        turn: Turn,
        action: Option<u8>,
        aim: Aim,
    ) -> Result<Proof, Halt> {
        let (after, next, cost) = self.worker.play(state, turn, action);
        self.proof(after, next, aim.less(cost)?)
    }
}
