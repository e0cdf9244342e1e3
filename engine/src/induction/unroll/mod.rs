//! Turns a theorem's proof into a version 1 certificate for one n.
//!
//! Nothing that a checker accepts rests on it, and what it makes
//! has to be checked like any other certificate.

mod draft;
mod lemmas;

use std::io::{self, Read};

use mbd_certificate::theorem::Theorem;
use mbd_certificate::{Bias, Bound, Claim, Line, Proof, Rule, Vertices};
use mbd_checker::Rejection;
use mbd_checker::parts::{Room, Value, pairs};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::Skip;

use crate::Induction;
use crate::induction::instance::{Board, NoBoard, Side};
use draft::Draft;
use lemmas::Lemmas;

/// Why there is no certificate for that n.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnrollError {
    /// The input does not prove its theorems.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// A theorem says nothing of that n.
    #[error("the theorem about {family} is for n >= {from}, and says nothing of n = {n}")]
    Outside {
        /// The theorem's family.
        family: String,
        /// Its least n.
        from: u16,
        /// The n that was asked for.
        n: u32,
    },
    /// A theorem gives only bounds at that n, and a claim needs a value.
    #[error(
        "the theorem about {family} gives only bounds at n = {n}, {lower} and {upper}, \
         and a version 1 certificate states a value"
    )]
    OnlyBounds {
        /// The theorem's family.
        family: String,
        /// The n that was asked for.
        n: u32,
        /// The lower bound there.
        lower: String,
        /// The upper bound there.
        upper: String,
    },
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
            NoBoard::Outside { family, from, n } => Self::Outside { family, from, n },
            NoBoard::TooLarge(why) => Self::TooLarge(why),
            NoBoard::Rejected(why) => Self::Rejected(why),
        }
    }
}

/// Checks a version 2 certificate, and gives `emit` the lines of a version 1 certificate with one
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
    let mut lemmas = Lemmas::new(&induction, &mut stopped, &mut emit);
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

/// A theorem's claim at n with empty proofs, and the cases for Dominator and for Staller.
fn plan(
    induction: &Induction,
    theorem: &Theorem,
    n: u32,
) -> Result<(Claim, [Option<Side>; 2]), UnrollError> {
    let board = Board::new(induction, theorem, n, Room::CLAIM)?;
    if board.bound(Staller) != board.bound(Dominator) {
        let [lower, upper] = [Staller, Dominator].map(|hero| board.bound(hero).to_string());
        return Err(UnrollError::OnlyBounds { family: theorem.graph.clone(), n, lower, upper });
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
        value: as_bound(board.bound(Staller)),
        upper: Proof::new(),
        lower: Proof::new(),
    };
    Ok((claim, [board.side(Dominator)?, board.side(Staller)?]))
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
