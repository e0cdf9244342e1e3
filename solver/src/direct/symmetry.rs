//! Moves that lead to copies of one position, which have one value.
//!
//! Relabelling costs as much as hundreds of nodes, so it is done only above a move that cost many more.

use ahash::AHashSet;
use mbd_core::{Bits, Player, Position};

use super::leaves::Survey;
use super::sets::{self, PerVertex};
use crate::hypergraph::relabel::Relabeller;
use crate::hypergraph::with_board;

/// The logarithm of that cost.
pub(super) const SYMMETRIC_FROM: u8 = 13;

/// For each vertex, the main search's key of the position after the mover claims it.
pub(crate) struct Orbits<const W: usize>(PerVertex<u128, W>);

impl<const W: usize> Orbits<W> {
    /// Gives nothing for over 256 sets.
    pub fn of(sets: &[Bits<W>], mover: Player) -> Option<Self> {
        if sets.len() > 256 {
            return None;
        }
        let vertices = sets::span(sets);
        let position = Position::new(vertices.last()? + 1, sets.iter().copied()).ok()?;
        let mut keys = PerVertex::new(0);
        with_board!(&position, |board| {
            let mut relabeller = Relabeller::new();
            for vertex in vertices {
                let after = match mover {
                    Player::Dominator => board.hit(board.start, vertex),
                    // All the moves that end the game are alike.
                    Player::Staller if sets.contains(&Bits::one(vertex)) => continue,
                    Player::Staller => board.block(board.start, vertex),
                };
                let parts = board.parts(after).map(|part| relabeller.key(board, part));
                keys[vertex] = parts.fold(0, u128::wrapping_add);
            }
        });
        Some(Self(keys))
    }

    /// The heaviest of the `moves` in each orbit that has none of the `failed`.
    pub(super) fn distinct(
        &self,
        survey: &Survey<W>,
        mut moves: Bits<W>,
        failed: Bits<W>,
    ) -> Bits<W> {
        let (mut seen, mut kept) = (AHashSet::from_iter(failed.map(|it| self.0[it])), Bits::EMPTY);
        while !moves.is_empty() {
            let vertex = survey.heaviest(moves);
            moves -= Bits::one(vertex);
            kept |= Bits::one(vertex).when(seen.insert(self.0[vertex]));
        }
        kept
    }

    pub fn orbit(&self, vertex: usize, among: Bits<W>) -> Bits<W> {
        among.filter(|&other| self.0[other] == self.0[vertex]).collect()
    }
}
