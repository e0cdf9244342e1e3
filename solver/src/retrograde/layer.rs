//! The layout of a layer, and how one is filled from the layer below.
//!
//! A layer has a *block* for each orbit of free sets, named by the orbit's least mask. A block has
//! a cell for each way to share out the taken vertices: bit `j` of a cell's index is set where
//! Dominator has the `j`-th of them. One claim leads from all cells of a block into a single block
//! below, and only permutes the bits of the index. So symmetry costs nothing per cell, and the
//! files are written in order and read a block at a time.

use std::path::Path;

use mbd_core::{Control, Error, Player, Rules};
use mbd_storage::Scratch;
use rayon::prelude::*;

use super::game::{self, Cell, End};
use super::scratch_error;
use super::set_system::{Mask, SetSystem, members, rank};
use super::symmetry::Group;

/// Cells are filled in runs whose indexes differ only in the low byte.
const RUN_BITS: usize = 8;
const RUN: usize = 1 << RUN_BITS;
/// The cells that a thread fills between two looks at the stop flag.
const TASK: usize = 64 * RUN;

/// The values of all positions with the same number of free vertices.
pub(super) struct Layer<const W: usize> {
    /// The free set of each block, in rising order.
    blocks: Vec<Mask>,
    cells: Scratch,
}

impl<const W: usize> Layer<W> {
    pub fn cells(&self) -> &[Cell<W>] {
        self.cells.as_chunks().0
    }
}

/// What every layer of one run shares.
pub(super) struct Induction<'a> {
    pub board: &'a SetSystem,
    pub group: &'a Group,
    pub rules: Rules,
    pub scratch: &'a Path,
    pub control: &'a Control,
}

/// Where the claim of one vertex leads from each cell of a block.
struct Claim<'a, const W: usize> {
    /// The block below.
    cells: &'a [Cell<W>],
    /// The bit of its index that the claimed vertex has.
    claimed: usize,
    /// The bit of its index that each bit of ours becomes.
    bits: Vec<usize>,
    /// What each low byte of our index becomes.
    low: Vec<usize>,
}

/// One of the board's sets, as a block sees it.
struct SetInBlock {
    /// The bits of the index that its taken vertices have.
    bits: usize,
    /// Whether none of its vertices is free.
    closed: bool,
}

impl Induction<'_> {
    /// The layer with `free` free vertices, or `None` if the run is stopped first.
    pub fn layer<const W: usize>(
        &self,
        free: usize,
        below: Option<&Layer<W>>,
    ) -> Result<Option<Layer<W>>, Error> {
        let masks = self.board.subsets(free).take_while(|_| !self.control.is_stopped());
        let blocks: Vec<Mask> = masks.filter(|&mask| self.group.is_least(mask)).collect();
        if self.control.is_stopped() {
            return Ok(None);
        }
        let size = 1 << (self.board.order - free);
        let cells =
            Scratch::unless(|| self.control.is_stopped(), self.scratch, blocks.len() * size * W);
        let Some(mut cells) = cells.map_err(scratch_error)? else { return Ok(None) };
        let filled = (cells.as_chunks_mut::<W>().0.par_chunks_mut(size).zip(&blocks))
            .try_for_each(|(block, &free)| self.fill_block(free, below, block));
        Ok(filled.map(|()| Layer { blocks, cells }))
    }

    /// For each orbit of the layer's taken sets, its least mask, and the cell where `player` has it all.
    pub fn openings<const W: usize>(
        &self,
        layer: &Layer<W>,
        player: Player,
    ) -> Vec<(Mask, Cell<W>)> {
        let cells = layer.cells();
        let size = cells.len() / layer.blocks.len();
        let index = if player == Player::Dominator { size - 1 } else { 0 };
        let opening = |(&free, block): (&Mask, &[Cell<W>])| {
            (self.group.least(self.board.all() & !free).0, block[index])
        };
        layer.blocks.iter().zip(cells.chunks(size)).map(opening).collect()
    }

    fn fill_block<const W: usize>(
        &self,
        free: Mask,
        below: Option<&Layer<W>>,
        block: &mut [Cell<W>],
    ) -> Option<()> {
        let claims = below.map_or_else(Vec::new, |below| self.claims(free, below));
        let view = |&set: &Mask| SetInBlock {
            bits: members(set & !free).map(|vertex| 1 << rank(!free, vertex)).sum(),
            closed: set & free == 0,
        };
        let sets: Vec<SetInBlock> = self.board.sets.iter().map(view).collect();
        block.par_chunks_mut(TASK).enumerate().try_for_each(|(task, cells)| {
            for (index, run) in cells.chunks_mut(RUN).enumerate() {
                fill_run(self.rules, &claims, &sets, task * TASK + index * RUN, run);
            }
            self.control.add_nodes(cells.len() as u64);
            (!self.control.is_stopped()).then_some(())
        })
    }

    fn claims<'a, const W: usize>(&self, free: Mask, below: &'a Layer<W>) -> Vec<Claim<'a, W>> {
        let taken = self.board.all() & !free;
        let size = 2 << taken.count_ones();
        let claim = |vertex: usize| {
            let (least, map) = self.group.least(free & !(1 << vertex));
            let block = below.blocks.binary_search(&least).expect("every orbit has a block");
            let bit = |vertex: usize| 1 << rank(!least, map[vertex]);
            let bits: Vec<usize> = members(taken).map(bit).collect();
            let mut low = Vec::with_capacity(RUN);
            low.push(0);
            for bit in bits.iter().take(RUN_BITS) {
                let half = low.len();
                low.extend_from_within(..);
                low[half..].iter_mut().for_each(|index| *index |= bit);
            }
            let cells = &below.cells()[block * size..][..size];
            Claim { cells, claimed: bit(vertex), bits, low }
        };
        members(free).map(claim).collect()
    }
}

/// Fills the cells of a block from index `start`, a multiple of [`RUN`].
fn fill_run<const W: usize>(
    rules: Rules,
    claims: &[Claim<'_, W>],
    sets: &[SetInBlock],
    start: usize,
    run: &mut [Cell<W>],
) {
    let mut best = [game::untried::<W>(); RUN];
    let mut after = [[[0; W]; RUN]; 2];
    for claim in claims {
        let high: usize = members(start as Mask).map(|bit| claim.bits[bit]).sum();
        // Gathering first leaves a loop over plain arrays, which the compiler vectorises.
        for (after, base) in after.iter_mut().zip([high | claim.claimed, high]) {
            let cells = &claim.cells[base..];
            after.iter_mut().zip(&claim.low).for_each(|(cell, &low)| *cell = cells[low]);
        }
        for ((best, &his), &hers) in best.iter_mut().zip(&after[0]).zip(&after[1]) {
            game::try_claim(rules, best, his, hers);
        }
    }
    let (mut set_left, mut set_taken) = ([false; RUN], [false; RUN]);
    for set in sets.iter().filter(|set| set.bits & start == 0) {
        for low in 0..RUN {
            let missed = (set.bits & low) as u8 == 0;
            set_left[low] |= missed;
            set_taken[low] |= missed & set.closed;
        }
    }
    for (low, cell) in run.iter_mut().enumerate() {
        *cell = game::settle(rules, End::of(set_left[low], set_taken[low]), best[low]);
    }
}
