//! Turns a theorem's proof into a version 1 certificate for one n.
//!
//! Nothing that a checker accepts rests on it, and what it makes
//! has to be checked like any other certificate.

mod draft;

use std::collections::HashMap;
use std::io::{self, Read};

use mbd_certificate::theorem::Theorem;
use mbd_certificate::{Bias, Bound, Claim, Line, Proof, Rule, Vertices, each_use};
use mbd_checker::Rejection;
use mbd_checker::parts::{Room, Value, pairs};
use mbd_core::Skip;

use crate::Induction;
use crate::induction::instance::{Board, NoBoard, Side, Source};
use draft::Draft;

/// Why there is no certificate for that n.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnrollError {
    /// The input does not prove its theorems.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// A theorem says nothing of that n.
    #[error("{0}")]
    Outside(String),
    /// A theorem gives only bounds at that n, and a claim needs a value.
    #[error("{0}, and a version 1 certificate states a value")]
    OnlyBounds(String),
    /// The graph or the proof is past a limit of version 1.
    #[error("this is past the limits of a version 1 certificate: {0}")]
    TooLarge(String),
    /// The caller has asked to stop.
    #[error("unrolling was stopped")]
    Stopped,
    /// A line could not be taken.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl From<NoBoard> for UnrollError {
    fn from(why: NoBoard) -> Self {
        match why {
            NoBoard::Outside(why) => Self::Outside(why),
            NoBoard::TooLarge(why) => Self::TooLarge(why),
            NoBoard::Rejected(why) => Self::Rejected(why),
        }
    }
}

/// Checks a certificate of theorems, and gives `emit` the lines of one of single values, with one
/// claim for each of its theorems, about the graph at `n`. It holds only the lemmas that they need.
///
/// `stopped` is asked between lines, shapes and cases. Every error but [`UnrollError::Stopped`],
/// [`UnrollError::Output`] and a proof that is too large comes before the first line.
pub fn unroll(
    input: impl Read,
    n: u32,
    mut stopped: impl FnMut() -> bool,
    mut emit: impl FnMut(&Line) -> io::Result<()>,
) -> Result<(), UnrollError> {
    let mut has_stopped = false;
    let induction = Induction::check_polling(input, &mut || {
        has_stopped = stopped();
        if has_stopped { Err(Rejection::new("stopped")) } else { Ok(()) }
    });
    if has_stopped {
        return Err(UnrollError::Stopped);
    }
    let induction = induction?;
    let plans = induction.theorems().iter().map(|theorem| plan(&induction, theorem, n));
    let plans = plans.collect::<Result<Vec<_>, _>>()?;
    let (stopped, emit, numbers) = (&mut stopped, &mut emit, HashMap::new());
    let mut lemmas = Lemmas { induction: &induction, stopped, emit, numbers, written: 0 };
    for (mut claim, sides) in plans {
        for (side, proof) in sides.iter().zip([&mut claim.upper, &mut claim.lower]) {
            if let Some(side) = side {
                let (instance, laid) = side.instance();
                let lemma = lemmas.write(Draft::of_instance(&induction, &instance)?)?;
                *proof = vec![Rule::Use(vec![(lemma, list(laid))])];
            }
        }
        lemmas.emit(&Line::Claim(Box::new(claim)))?;
    }
    Ok(())
}

/// The lemmas of an unrolled proof: one for each instance that occurs, after those that it uses.
struct Lemmas<'a> {
    induction: &'a Induction,
    stopped: &'a mut dyn FnMut() -> bool,
    emit: &'a mut dyn FnMut(&Line) -> io::Result<()>,
    numbers: HashMap<Source, u64>,
    written: u64,
}

impl Lemmas<'_> {
    fn emit(&mut self, line: &Line) -> Result<(), UnrollError> {
        line.within_limits().map_err(|why| UnrollError::TooLarge(why.to_string()))?;
        Ok((self.emit)(line)?)
    }

    /// Writes a case's lemma after all that it needs, and returns its number.
    fn write(&mut self, case: Draft) -> Result<u64, UnrollError> {
        // Each draft waits for the one above it. The rule of progress leaves no circle.
        let mut stack = vec![(None, case, Vec::new())];
        while let Some((source, mut draft, mut numbers)) = stack.pop() {
            if (self.stopped)() {
                return Err(UnrollError::Stopped);
            }
            let rest = draft.sources[numbers.len()..].iter();
            numbers.extend(rest.map_while(|source| self.numbers.get(source).copied()));
            if let Some(next) = draft.sources.get(numbers.len()).cloned() {
                let above = Draft::new(self.induction, &next)?;
                stack.extend([(source, draft, numbers), (Some(next), above, Vec::new())]);
                continue;
            }
            each_use(&mut draft.lemma.proof, &mut |place| *place = numbers[*place as usize]);
            self.emit(&Line::Lemma(draft.lemma))?;
            self.numbers.extend(source.map(|source| (source, self.written)));
            self.written += 1;
        }
        Ok(self.written - 1)
    }
}

/// A theorem's claim at n with empty proofs, and the cases for its upper and its lower bound.
fn plan(
    induction: &Induction,
    theorem: &Theorem,
    n: u32,
) -> Result<(Claim, [Option<Side>; 2]), UnrollError> {
    let board = Board::new(induction, theorem, n, Room::CLAIM)?;
    let [minimiser, maximiser] = board.heroes();
    let (lower, upper) = (board.bound(maximiser), board.bound(minimiser));
    if lower != upper {
        let gives = format!("gives only bounds at n = {n}, {lower} and {upper}");
        return Err(UnrollError::OnlyBounds(format!(
            "the theorem about {} {gives}",
            theorem.graph
        )));
    }
    let graph = &board.member.graph;
    let [dominator, staller, dominated] = board.member.marks.clone().map(list);
    let edges = pairs(graph.vertices.len()).filter(|&(a, b)| graph.joins(a, b));
    let claim = Claim {
        graph: board.name(),
        edges: Some(edges.map(|(a, b)| list([a, b])).collect()),
        labels: graph.vertices.iter().map(|vertex| vertex.label.clone()).collect(),
        sets: None,
        game: theorem.game,
        count: induction.motif.count,
        bias: Bias::default(),
        dominator,
        staller,
        dominated,
        skip: Skip::None,
        first: theorem.first,
        value: as_bound(lower),
        upper: Proof::new(),
        lower: Proof::new(),
    };
    Ok((claim, [board.side(minimiser)?, board.side(maximiser)?]))
}

fn list(vertices: impl IntoIterator<Item = impl Into<usize>>) -> Vertices {
    Vertices(vertices.into_iter().map(|v| v.into() as u8).collect())
}

/// Only a lower bound can be past the greatest that is written, and it stays true when lowered.
pub(crate) fn as_bound(value: Value) -> Bound {
    match value {
        Value::Finite(moves) => Bound::Finite(moves.try_into().unwrap_or(u16::MAX)),
        Value::Infinite => Bound::Infinite,
    }
}
